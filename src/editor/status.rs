//! The lines of text at the bottom: where the author is, whether the pack is valid, and a hint.

use super::bar::{NEXT_PAGE_KEY, PLAY_KEY, SOLVE_KEY};
use super::command::Command;
use super::document::Document;
use super::level_view::LevelView;
use super::map::MapEditor;
use super::search::RouteFinder;
use crate::draw::colours::{self, ACCENT, BAD, GOOD, QUIET, TEXT};
use crate::draw::{self, HUD, LINE_HEIGHT, Line, MAP, Rect, Style, TOP_ROW};
use crate::pack::Problem;
use crate::screen::Action;
use crate::text::{counted, shortened};
use crate::ui::{Device, Ui, UiEvent, UiKey};

pub(super) const REPORT_KEY: UiKey = UiKey::Function(9);
const COLUMNS: usize = 88;
const REPORT_KEY_COLUMNS: usize = 9;
const STATUS_LINES: Rect = HUD.below(31);
const WATCH_KEY: UiKey = UiKey::Function(10);
const WATCH_BUTTON: Rect = Rect::new(4, MAP.height - 20, 160, 20);
const HINT_PANEL: Rect = Rect::new(0, 621, MAP.width, 39);

pub(super) fn style_of(problem: &Problem) -> Style {
    Style::plain(if problem.is_error() { colours::RED } else { colours::GOLD })
}

pub(super) fn level_and_file(document: &Document) -> String {
    let draft = &document.draft;
    format!("Level {}/{} {}", draft.level + 1, draft.level_count(), draft.layout())
}

pub(super) fn lay_out(
    ui: &mut Ui,
    document: &Document,
    map: Option<&MapEditor>,
    solver: &RouteFinder,
) {
    let star = if document.view.has_unsaved_work { "*" } else { "" };
    let (verdict, style) = verdict(document, solver);
    let mut line = Line::at(ui.canvas, HUD.at(8, 31));
    line.text(&(shortened(&level_and_file(document), 27) + star), TEXT).gap();
    if let Some(cursor) = map.map(MapEditor::cursor) {
        line.text(&format!("{:>2},{:<2}", cursor.column(), cursor.row()), QUIET).gap();
    }
    line.text(&verdict, style);
    let level = format!("{}/{}{star}", document.draft.level + 1, document.draft.level_count());
    ui.layout.meters = vec![("Level", level), ("Check", verdict.clone())];
    ui.region(STATUS_LINES, "Messages").value(verdict).key(REPORT_KEY).sends(Command::Report);

    if map.is_some() {
        // A phone always lists this button, so that its other buttons do not move.
        let watch = ui
            .item(solver.route().map(|_| WATCH_BUTTON), "Watch the win")
            .key(WATCH_KEY)
            .shows_key()
            .hint("See how the solver wins.");
        match solver.route() {
            Some(route) => watch.sends(Action::WatchSolution(route.recording.clone())),
            None => watch.disabled_if(true, "Use Solve first.").add(),
        }
    }

    // The map has no hint panel, so a control's hint takes the place of the advice there.
    let (advice, style) = match control_hint(ui).filter(|_| map.is_some()) {
        Some(hint) => (hint, TEXT),
        None => advice(&document.view, map, solver, ui.device),
    };
    let mut columns = COLUMNS;
    if !ui.device.is_touch {
        let back = if map.is_some() { "leave" } else { "back" };
        let keys = [
            (NEXT_PAGE_KEY, "page"),
            (PLAY_KEY, "play"),
            (SOLVE_KEY, "solve"),
            (UiKey::Escape, back),
        ];
        let keys = keys.map(|(key, action)| (key.label(), action));
        ui.describe_keys(&keys);
        Line::at(ui.canvas, HUD.at(418, 31)).keys(&keys);
        let has_problems = document.check.problems().is_some_and(|all| !all.is_empty());
        if advice.chars().count() > COLUMNS || has_problems {
            columns -= REPORT_KEY_COLUMNS;
            Line::at(ui.canvas, HUD.at(650, 45)).keys(&[(REPORT_KEY.label(), "read")]);
        }
    }
    ui.canvas.text(&shortened(&advice, columns), HUD.at(8, 45), style);
    ui.layout.status = advice;
}

/// The pack is "Valid" only if `gremlins check` would find nothing in any of its levels.
fn verdict(document: &Document, solver: &RouteFinder) -> (String, Style) {
    let problems = &document.view.problems;
    match (solver, problems.first(), document.check.problems()) {
        (RouteFinder::Searching(search), ..) => (format!("Solving: {}%", search.percent()), ACCENT),
        (RouteFinder::Found(route), ..) => {
            (format!("Won in {}", draw::clock_time(route.time)), GOOD)
        }
        (_, Some(first), _) => (counted(problems.len(), "problem"), style_of(first)),
        (_, None, None) => ("Checking…".into(), QUIET),
        (_, None, Some(elsewhere)) => match elsewhere.iter().max_by_key(|each| each.is_error()) {
            Some(worst) => (format!("{} elsewhere", elsewhere.len()), style_of(worst)),
            None => ("Valid".into(), GOOD),
        },
    }
}

/// Returns what the solver has found, or else the first problem, or what is under the cursor, or
/// how to use the tool.
pub(super) fn advice(
    view: &LevelView,
    map: Option<&MapEditor>,
    solver: &RouteFinder,
    device: &Device,
) -> (String, Style) {
    if let Some(route) = solver.route().filter(|_| map.is_some()) {
        return (route.summary.clone(), GOOD);
    }
    match (view.problems.first(), map.and_then(|map| map.explain_cursor(view)), map) {
        (Some(problem), about_cursor, _) if problem.is_error() || about_cursor.is_none() => {
            (problem.message.clone(), style_of(problem))
        }
        (_, Some(about_cursor), _) => (about_cursor, QUIET),
        (_, None, Some(map)) => (map.explain_tool(device), QUIET),
        _ if device.is_touch => ("Tap a button.".into(), QUIET),
        _ => ("Click a button, or move with the arrows and press Enter.".into(), QUIET),
    }
}

/// The hint of the highlighted control, after the name of its key if it has one.
fn control_hint(ui: &Ui) -> Option<String> {
    let hint = ui.hint()?;
    let control = ui.highlighted()?;
    let key = match control.keys.first().filter(|_| !ui.device.is_touch) {
        Some(UiEvent::KeyDown(key)) => key.label(),
        Some(UiEvent::Shortcut(letter)) if letter.is_uppercase() => format!("Ctrl+Shift+{letter}"),
        Some(UiEvent::Shortcut(letter)) => format!("Ctrl+{}", letter.to_uppercase()),
        _ => return Some(hint),
    };
    Some(format!("{key} {}: {hint}", control.label))
}

/// The two lines under a page or a popup. Call it after declaring their controls.
pub(super) fn hint_panel(ui: &mut Ui) {
    let hint = control_hint(ui).unwrap_or_default();
    let mut lines = draw::wrapped(&hint, COLUMNS);
    lines.truncate(2);
    ui.canvas.rectangle(HINT_PANEL, colours::INK);
    draw::paragraph(ui.canvas, &lines, HINT_PANEL.at(8, 4), TEXT);
    if !hint.is_empty() {
        ui.layout.status = hint;
    }
}

/// This warning has a place of its own, so that no notice can hide it.
pub(super) fn spare_copy_warning(ui: &mut Ui, document: &Document) {
    let Some(reason) = &document.spare_copy_failure else { return };
    let warning =
        format!("A crash would lose unsaved work, as no spare copy can be kept: {reason}.");
    let lines = draw::wrapped(&warning, COLUMNS);
    let area = Rect::new(0, TOP_ROW.height + 4, MAP.width, lines.len() as i32 * LINE_HEIGHT + 2);
    draw::panel(ui.canvas, area);
    draw::paragraph(ui.canvas, &lines, area.at(8, 3), BAD);
    ui.layout.status = warning;
}
