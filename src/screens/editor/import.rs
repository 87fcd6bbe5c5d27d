//! Taking in a PNG that is dropped on the window, or named by its path.

use super::Editor;
use super::dialog::{Prompt, Question};
use super::files::Answer;
use super::pages::Page;
use super::ui::Outcome;
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{Bitmap, Sprite};
use crate::platform::disk::{self, Limit};
use crate::screens::Context;
use crate::world::TILE;
use std::path::Path;

/// It is scaled down, so it may be far larger than a sprite's own file.
const LIMIT: Limit = Limit::mebibytes(32, "a picture to take in");

impl Editor {
    pub fn drop_file(&mut self, name: &str, bytes: &[u8], context: &mut Context) {
        if self.trial.is_some() || self.question.is_some() {
            return;
        }
        self.end_stroke(context);
        self.prompt = None;
        if let Err(reason) = self.take_in(name, bytes) {
            context.warn(format!("{name} was not taken in: {reason}."));
        }
        self.refresh(context);
    }

    pub(super) fn ask_for_file(&mut self) {
        let help = "Its path. You can also drop the file on the window.";
        self.ask(Prompt::new("A PNG to take in", help, String::new()), |editor, typed| {
            let path = disk::typed_path(typed);
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            editor.take_in(&name, &disk::read(path, LIMIT)?)
        });
    }

    fn take_in(&mut self, file: &str, png: &[u8]) -> Outcome {
        LIMIT.check(png.len())?;
        let bitmap = Bitmap::decode_large(png)?;
        let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let replaced = self.designer.as_ref().and_then(|designer| Sprite::named(&designer.name));
        let longest = replaced.unwrap_or(Sprite::own(0)).longest_side() as usize;
        if bitmap.height.max(bitmap.width / bitmap.frames) <= longest {
            return self.place_picture(&name, &Drawing::of(&bitmap));
        }
        let scaled =
            |side| Answer::TakeIn { name: name.clone(), drawing: Drawing::fitted(&bitmap, side) };
        let mut answers = vec![("Scale it down to a tile", scaled(TILE as usize))];
        if longest > TILE as usize {
            answers.push(("Scale it down to a boss's size", scaled(longest)));
        }
        answers.push(("Leave it", Answer::Cancel));
        let (width, height) = (bitmap.width, bitmap.height);
        let text = format!(
            "{file} is {width} by {height} pixels, and this sprite can be {longest} by {longest} at most. The file itself stays as it is."
        );
        self.question = Some(Question::new(&text, answers));
        Ok(())
    }

    /// It replaces the picture being drawn; or else becomes that of the enemy or tower on show; or
    /// else joins the pack's pictures.
    pub(super) fn place_picture(&mut self, wanted: &str, drawing: &Drawing) -> Outcome {
        self.popup = None;
        if let Some(name) = self.designer.as_ref().map(|designer| designer.name.clone()) {
            return self.put_drawing(&name, drawing);
        }
        if let Some(setting) = self.portrait_setting() {
            return self.give_picture(&setting, wanted, drawing).map(|_| ());
        }
        let name = self.storage.unused_picture(&self.draft, wanted);
        self.put_drawing(&name, drawing)?;
        self.open(Page::Pictures);
        self.design(&name)
    }
}
