//! The menu that Esc shows over the paused game.

mod campaigns;
mod help;
mod levels;
mod options;
mod packs;
mod pages;
mod sharing;
mod siege;

use super::editor::{Prompt, Reply};
use super::list::{List, Nudge};
use super::{Action, Button, Context, Mouse, Play, UiEvent};
use crate::draft::OwnPack;
use crate::draw::colours::{self, ACCENT, QUIET};
use crate::draw::{self, Canvas, Part, Picture, Rect, Style};
use crate::game::Game;
use crate::save::LevelId;
use crate::sound::Sound;
use crate::sprite::Sprite;
use crate::text::{counted, sentence, shortened};
use crate::world::{Direction, Point};
use help::Help;
use packs::Chore;
use pages::{Choice, Page};

const PANEL: Rect = Rect::new(70, 60, 580, 540);
const ROWS: Rect = Rect::new(PANEL.x + 24, PANEL.y + 104, PANEL.width - 48, 360);
/// On a siege's result page, the stars and figures stand above the rows.
const RESULT: Rect = Rect { y: ROWS.y - 16, height: 196, ..ROWS };
const ROWS_UNDER_RESULT: Rect = Rect { y: ROWS.y + 180, height: ROWS.height - 180, ..ROWS };
const HINT_COLUMNS: usize = 66;

pub(crate) struct Menu {
    /// The title page, and those opened from it.
    stack: Vec<(Page, List)>,
    help: Option<Help>,
    renaming: Option<(OwnPack, Prompt)>,
}

impl Menu {
    fn of(pages: impl IntoIterator<Item = Page>, play: &Play) -> Self {
        let stack = pages.into_iter().map(|page| opened(page, play)).collect();
        Self { stack, help: None, renaming: None }
    }

    pub fn new(play: &Play) -> Self {
        Self::of([Page::Title], play)
    }

    pub fn of_heroes(play: &Play) -> Self {
        Self::of([Page::Heroes], play)
    }

    pub fn of_result(play: &Play) -> Self {
        Self::of([Page::Title, Page::Result], play)
    }

    pub fn of_saved_game(saved: &Game, play: &Play) -> Self {
        Self::of([Page::SavedGame(Box::new(saved.clone()))], play)
    }

    pub fn is_on_options(&self) -> bool {
        matches!(self.stack.last(), Some((Page::Options, _)))
    }

    pub fn handle(&mut self, event: UiEvent, play: &Play, context: &mut Context) -> Option<Action> {
        if let Some((pack, mut prompt)) = self.renaming.take() {
            match prompt.handle(event) {
                Some(Reply::Accept) => self.tend(&pack, Chore::Rename, &prompt.text, play, context),
                Some(Reply::Cancel) => {}
                None => self.renaming = Some((pack, prompt)),
            }
            return None;
        }
        if matches!(event, UiEvent::KeyDown(Button::Escape) | UiEvent::MouseDown(Mouse::Right, _)) {
            return self.back();
        }
        if let Some(help) = &mut self.help {
            let is_closed = help.handle(event);
            return if is_closed { self.back() } else { None };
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

    fn choose(
        &mut self,
        choice: Choice,
        nudge: Nudge,
        play: &Play,
        context: &mut Context,
    ) -> Option<Action> {
        match choice {
            Choice::Do(action) => return Some(action),
            Choice::Back => return self.back(),
            Choice::Open(open) => self.stack.push(opened(open(play, context), play)),
            Choice::Look(pack) => self.stack.push(opened(Page::Pack(pack), play)),
            Choice::Tend(pack, Chore::Rename) => {
                let prompt = Prompt::new("The pack's name", "", pack.name.clone());
                self.renaming = Some((pack, prompt));
            }
            Choice::Tend(pack, chore) => self.tend(&pack, chore, "", play, context),
            Choice::Help => {
                let bindings = play.bindings(context.save.options().rewind);
                self.help = Some(Help::new(play.game(), &bindings));
            }
            Choice::Study(index) => context.switch_study(&play.source, play.game().pack(), index),
            Choice::Set(setting) => {
                context.change(options::adjusted(setting, nudge, context.save.options()))
            }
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
    ) {
        match packs::tend(pack, chore, name, context) {
            Ok(news) => context.say(news),
            Err(reason) => return context.warn(sentence(reason)),
        }
        self.stack.retain(|(page, _)| !matches!(page, Page::Editor(_) | Page::Pack(_)));
        self.stack.push(opened(packs::page(play, context), play));
    }

    fn back(&mut self) -> Option<Action> {
        if self.help.take().is_none() {
            // Backing out must not be the choice that loses a game.
            if let Some((Page::SavedGame(_), _)) = self.stack.pop() {
                return Some(Action::GoOn);
            }
        }
        self.stack.is_empty().then_some(Action::Resume)
    }

    pub fn draw(&self, canvas: &mut dyn Canvas, play: &Play, context: &Context) {
        draw::dim_map(canvas);
        if let Some(help) = &self.help {
            return help.draw(canvas);
        }
        let Some((page, list)) = self.stack.last() else { return };
        draw::panel(canvas, PANEL);
        canvas.describe(Part::Words(page.heading(play).unwrap_or_default()));
        match page.heading(play) {
            Some(heading) => canvas.centred_text(
                &shortened(heading, 23),
                PANEL.at(PANEL.width / 2, 32),
                ACCENT.scaled(3),
            ),
            None => logo(canvas),
        }
        match (page, &play.debrief) {
            (Page::Result, Some(debrief)) => {
                let best_wave = context.save.best_wave(LevelId::of(&debrief.world.level));
                debrief.draw_result(canvas, RESULT, best_wave);
            }
            (Page::SavedGame(saved), _) => {
                draw::thumbnail::of_world(canvas, saved.world(), ROWS.at(ROWS.width / 2, 90), 8)
            }
            (Page::Research, _) => {
                let free = context.research(&play.source, play.game().pack()).free_stars;
                let words = format!(
                    "{} free · choose one again to take it back",
                    counted(free as usize, "star")
                );
                canvas.centred_text(&words, PANEL.at(PANEL.width / 2, 80), colours::TEXT);
            }
            _ => {}
        }
        let rows = page.rows(play, context);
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
        draw::paragraph(
            canvas,
            &lines,
            Point::new(ROWS.x, ROWS.y + ROWS.height + 10),
            colours::TEXT,
        );
        let keys = "↑↓ select · Enter choose · Esc back";
        canvas.centred_text(keys, PANEL.at(PANEL.width / 2, PANEL.height - 22), QUIET);
        if let Some((_, prompt)) = &self.renaming {
            prompt.draw(canvas);
        }
    }
}

fn opened(page: Page, play: &Play) -> (Page, List) {
    let mut list = List::new(if let Page::Result = page { ROWS_UNDER_RESULT } else { ROWS }, 2);
    list.select(page.first_selection(play));
    (page, list)
}

fn logo(canvas: &mut dyn Canvas) {
    let middle = PANEL.at(PANEL.width / 2, 20);
    canvas.centred_text(
        "GREMLINS",
        middle + Point::new(4, 4),
        Style::plain(colours::INK).scaled(5),
    );
    canvas.centred_text("GREMLINS", middle, Style::plain(colours::GREEN).scaled(5));
    canvas.sprite(Picture::of(Sprite::WizardRight).scaled(3), PANEL.at(60, 42));
    canvas.sprite(
        Picture::of(Sprite::Gremlin).scaled(3).facing(Direction::Left),
        PANEL.at(PANEL.width - 80, 42),
    );
}
