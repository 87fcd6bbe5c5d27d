//! The title screen that Esc shows, and the pages that it leads to.

mod campaigns;
mod help;
mod keys;
mod levels;
mod options;
mod packs;
mod pages;
mod posters;
mod result;
mod saved_games;
mod sharing;
mod siege;
mod title;

use super::context::Campaign;
use super::editor::{Prompt, Question, Reply};
use super::list::{self, List, Nudge, Row};
use super::rebinding::KeyChoices;
use super::{Action, Button, Context, Errand, Mouse, Play, UiEvent};
use crate::assets::sound::Sound;
use crate::draw::colours::{self, ACCENT, QUIET};
use crate::draw::{self, Canvas, Part, Picture, Rect, SCREEN};
use crate::pack::source::Source;
use crate::store::draft::OwnPack;
use crate::text::{counted, sentence, shortened};
use crate::world::Direction;
use help::Help;
use levels::Levels;
use packs::Chore;
use pages::{Choice, Page};
use saved_games::Sizes;

const PANEL: Rect = Rect::new(70, 14, 580, 632);
const ROWS: Rect = Rect::new(PANEL.x + 24, PANEL.y + 90, PANEL.width - 48, 468);
/// On a result page, the medals and figures stand above the rows.
const RESULT: Rect = Rect { y: ROWS.y - 6, height: 252, ..ROWS };
const ROWS_UNDER_RESULT: Rect = ROWS.below(252);
const HINT_COLUMNS: usize = 66;

pub(crate) struct Menu {
    /// The title page, and those opened from it.
    stack: Vec<(Page, List)>,
    help: Option<Help>,
    prompt: Option<(Typing, Box<Prompt>)>,
    question: Option<Question<Choice>>,
}

/// What a prompt asks for.
enum Typing {
    PackName(OwnPack),
    BackupPath,
}

impl Menu {
    fn of(pages: impl IntoIterator<Item = Page>, play: &Play, context: &Context) -> Self {
        let stack = pages.into_iter().map(|page| opened(page, play, context)).collect();
        Self { stack, help: None, prompt: None, question: None }
    }

    pub fn new(play: &Play, context: &Context) -> Self {
        Self::of([Page::Title], play, context)
    }

    pub fn of_heroes(play: &Play, context: &Context) -> Self {
        Self::of([Page::Title, Page::Heroes], play, context)
    }

    pub fn of_result(play: &Play, context: &Context) -> Self {
        Self::of([Page::Title, Page::Result], play, context)
    }

    pub fn is_on_title(&self) -> bool {
        self.help.is_none() && matches!(self.stack.last(), Some((Page::Title, _)))
    }

    pub fn fills_the_screen(&self) -> bool {
        self.is_on_title() || matches!(self.stack.last(), Some((Page::Levels(_), _)))
    }

    pub fn is_on_options(&self) -> bool {
        matches!(self.stack.last(), Some((Page::Options, _)))
    }

    pub fn handle(&mut self, event: UiEvent, play: &Play, context: &mut Context) -> Option<Action> {
        if self.prompt.is_some() {
            return self.handle_prompt(event, play, context);
        }
        if let Some(question) = &mut self.question {
            let choice = question.handle(event)?;
            self.question = None;
            return self.choose(choice, Nudge::Choose, play, context);
        }
        match (self.stack.last_mut(), event) {
            (Some((Page::Keys(awaited @ Some(_)), _)), _) => {
                take_key(awaited, event, context);
                return None;
            }
            (Some((Page::Result, _)), UiEvent::KeyDown(key)) if !is_for_lists(key) => {
                return play.handle_at_result(context.keys.translate(event));
            }
            _ => {}
        }
        if matches!(event, UiEvent::KeyDown(Button::Escape) | UiEvent::MouseDown(Mouse::Right, _)) {
            return self.back(context);
        }
        if let Some(help) = &mut self.help {
            let is_closed = help.handle(event);
            return if is_closed { self.back(context) } else { None };
        }
        let (page, list) = self.stack.last_mut()?;
        let before = list.selected;
        let chosen = list.handle(event, page.rows(play, context));
        if chosen.is_some() || list.selected != before {
            context.play(Sound::Click);
        }
        let (choice, nudge) = chosen?;
        self.choose(choice, nudge, play, context)
    }

    fn handle_prompt(
        &mut self,
        event: UiEvent,
        play: &Play,
        context: &mut Context,
    ) -> Option<Action> {
        let reply = self.prompt.as_mut()?.1.handle(event)?;
        let (typing, mut prompt) = self.prompt.take()?;
        match (reply, typing) {
            (Reply::Cancel, _) => None,
            (Reply::Accept, Typing::PackName(pack)) => {
                self.tend(&pack, Chore::Rename, &prompt.text, play, context)
            }
            (Reply::Accept, Typing::BackupPath) => match saved_games::open_backup(&prompt.text) {
                Ok(action) => Some(action),
                Err(reason) => {
                    prompt.error = Some(reason);
                    self.prompt = Some((Typing::BackupPath, prompt));
                    None
                }
            },
        }
    }

    fn choose(
        &mut self,
        choice: Choice,
        nudge: Nudge,
        play: &Play,
        context: &mut Context,
    ) -> Option<Action> {
        match choice {
            Choice::Do(action) => return Some(action),
            Choice::Back => return self.back(context),
            Choice::Nothing => context.play(Sound::Refuse),
            Choice::Pick(source) => return self.pick(source, play, context),
            Choice::Open(open) => self.stack.push(opened(open(play, context), play, context)),
            Choice::Look(pack) => self.stack.push(opened(Page::Pack(pack), play, context)),
            Choice::Rebind(usual) => self.stack.last_mut()?.0 = Page::Keys(Some(usual)),
            Choice::UsualKeys => context.choose_keys(KeyChoices::default()),
            Choice::Tend(pack, Chore::Rename) => {
                let prompt = Prompt::new("The pack's name", "", pack.name.clone());
                self.prompt = Some((Typing::PackName(pack), Box::new(prompt)));
            }
            Choice::Tend(pack, chore) => return self.tend(&pack, chore, "", play, context),
            Choice::Ask(text, answers) => self.question = Some(Question::new(&text, answers)),
            Choice::Confirm(text, choice) => {
                let answers = vec![("Yes, delete", *choice), ("No, keep it", Choice::Cancel)];
                self.question = Some(Question::new(text, answers).starting_on_last());
            }
            Choice::Cancel => {}
            Choice::DeleteGame(id) => context.delete_game(id),
            Choice::EmptyTrash => {
                saved_games::empty_trash(context);
                self.measure_storage(context);
            }
            Choice::ChooseBackup if !context.is_desktop => {
                return Some(Action::Send(Errand::Receive));
            }
            Choice::ChooseBackup => {
                let prompt = Prompt::new(
                    "The backup to import",
                    "Type or paste the path of its file.",
                    String::new(),
                );
                self.prompt = Some((Typing::BackupPath, Box::new(prompt)));
            }
            Choice::Help => {
                let bindings =
                    play.bindings(context.store.options().rewind).named_by(&context.keys);
                self.help = Some(Help::new(play.game(), &bindings));
            }
            Choice::ResearchItem(index) => {
                context.switch_study(&play.source, play.game().pack(), index)
            }
            Choice::Set(setting) => context.change(options::adjusted(setting, nudge)),
        }
        None
    }

    /// A game that has been played before offers its first level not yet won.
    fn pick(&mut self, source: Source, play: &Play, context: &Context) -> Option<Action> {
        let campaign = source.load().ok().map(|pack| Campaign::new(source.clone(), pack));
        match campaign.and_then(|campaign| Levels::on_picking(campaign, &context.store)) {
            Some(levels) => self.stack.push(opened(Page::Levels(levels), play, context)),
            None => return Some(Action::Start { source, level: 1, hero: None }),
        }
        None
    }

    /// And then shows the packs as they are now.
    fn tend(
        &mut self,
        pack: &OwnPack,
        chore: Chore,
        name: &str,
        play: &Play,
        context: &mut Context,
    ) -> Option<Action> {
        match packs::tend(pack, chore, name, context) {
            Ok(news) => context.say(news),
            Err(reason) => {
                context.warn(sentence(reason));
                return None;
            }
        }
        self.stack.retain(|(page, _)| !matches!(page, Page::Editor(_) | Page::Pack(_)));
        self.stack.push(opened(packs::page(play, context), play, context));
        (chore == Chore::Delete).then(|| Action::Forget(pack.source()))
    }

    fn back(&mut self, context: &Context) -> Option<Action> {
        if self.help.take().is_none() {
            self.stack.pop();
            self.measure_storage(context);
        }
        self.stack.is_empty().then_some(Action::Resume)
    }

    pub fn measure_storage(&mut self, context: &Context) {
        if let Some((Page::Storage(sizes), _)) = self.stack.last_mut() {
            *sizes = Sizes::of(context);
        }
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, play: &Play, context: &Context) {
        draw::dim_map(canvas);
        if let Some(help) = &self.help {
            return help.draw(canvas);
        }
        let Some((page, list)) = self.stack.last() else { return };
        let rows = page.rows(play, context);
        if self.fills_the_screen() {
            return draw_cards(canvas, page, list, &rows, context);
        }
        let heading = page.heading(play).unwrap_or_default();
        let debrief = play.debrief.as_ref().filter(|_| matches!(page, Page::Result));
        let style = debrief.map_or(ACCENT.scaled(3), |debrief| debrief.style());
        draw::panel(canvas, PANEL);
        canvas.describe(Part::Words(heading));
        canvas.centred_text(&shortened(heading, 23), PANEL.at(PANEL.width / 2, 22), style);
        let mut subtitle =
            |words: &str| canvas.centred_text(words, PANEL.at(PANEL.width / 2, 68), colours::TEXT);
        match (page, debrief) {
            (_, Some(debrief)) => {
                subtitle(&shortened(
                    debrief.game.world().level.name.as_deref().unwrap_or_default(),
                    66,
                ));
                debrief.draw_result(canvas, RESULT, &context.store);
            }
            (Page::SavedGames, _) if context.store.games().is_empty() => {
                subtitle("Games are saved here automatically as you play.")
            }
            (Page::Research, _) => {
                let free = context.research(&play.source, play.game().pack()).free_stars;
                let words = format!(
                    "{} free · choose one again to take it back",
                    counted(free as usize, "star")
                );
                subtitle(&words);
            }
            _ => {}
        }
        list.draw(canvas, &rows);
        if let Some(Choice::Do(Action::Start { hero: Some(hero), .. })) =
            rows.get(list.selected).map(|row| &row.meaning).filter(|_| matches!(page, Page::Heroes))
        {
            let portrait = Picture::of(draw::hero_sprite(*hero, Direction::Down)).scaled(9);
            canvas.sprite(portrait, ROWS.at(ROWS.width / 2 - 10, 220));
        }
        let hint = rows.get(list.selected).map_or("", |row| &row.hint);
        let mut lines = draw::wrapped(hint, HINT_COLUMNS);
        lines.truncate(2);
        draw::paragraph(canvas, &lines, ROWS.at(0, ROWS.height + 10), colours::TEXT);
        let keys = "↑↓ select · Enter choose · Esc back";
        canvas.centred_text(keys, PANEL.at(PANEL.width / 2, PANEL.height - 22), QUIET);
        if let Some((_, prompt)) = &self.prompt {
            prompt.draw(canvas);
        }
        if let Some(question) = &self.question {
            question.draw(canvas);
        }
    }
}

fn opened(page: Page, play: &Play, context: &Context) -> (Page, List) {
    let area = match page {
        Page::Title => SCREEN,
        Page::Levels(_) => levels::AREA,
        Page::Result => ROWS_UNDER_RESULT,
        _ => ROWS,
    };
    let mut list = List::new(area, 2);
    list.select(page.first_selection(play, context));
    (page, list)
}

fn is_for_lists(key: Button) -> bool {
    let moves = [Button::Home, Button::End, Button::PageUp, Button::PageDown];
    let answers = [Button::Enter, Button::Escape, Button::Character(' ')];
    key.direction().is_some() || moves.contains(&key) || answers.contains(&key)
}

/// The next key is the new one. Esc or a click leaves it as it is.
fn take_key(awaited: &mut Option<Button>, event: UiEvent, context: &mut Context) {
    match (event, *awaited) {
        (UiEvent::KeyDown(own), Some(usual)) => {
            let mut keys = context.keys.clone();
            let freed = keys.own(usual);
            keys.bind(usual, own);
            if keys != context.keys {
                context.say(format!("{} and {} have changed places.", own.label(), freed.label()));
            }
            context.choose_keys(keys);
        }
        (UiEvent::MouseDown(..) | UiEvent::RowPointed(_), _) => {}
        _ => return,
    }
    *awaited = None;
}

/// The title screen, or level select.
fn draw_cards(
    canvas: &mut dyn Canvas,
    page: &Page,
    list: &List,
    rows: &[Row<Choice>],
    context: &Context,
) {
    match page {
        Page::Levels(levels) => levels.draw_backdrop(canvas, &context.store),
        _ => title::draw_backdrop(canvas),
    }
    list::describe(canvas, rows);
    for (index, area) in list.places(rows) {
        let (row, is_selected) = (&rows[index], index == list.selected);
        match page {
            Page::Levels(levels) => {
                levels.draw_row(canvas, (index, row), area, is_selected, &context.store)
            }
            _ => title::draw_row(canvas, row, area, is_selected, context),
        }
    }
    let hint = rows.get(list.selected).map_or("", |row| &row.hint);
    canvas.centred_text(&shortened(hint, 88), SCREEN.at(SCREEN.width / 2, 666), colours::TEXT);
    let keys = "←↑↓→ select · Enter choose · Esc back";
    canvas.centred_text(keys, SCREEN.at(SCREEN.width / 2, 696), QUIET);
}
