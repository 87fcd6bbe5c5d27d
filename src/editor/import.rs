//! Importing a PNG that is dropped on the window, or named by its path.

use super::command::{Command, Outcome, ask, edit_then, prompt};
use super::designer::Designer;
use super::document::Document;
use super::pages::{Selection, items};
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{Bitmap, Sprite};
use crate::draw::Rect;
use crate::pack::source::Bytes;
use crate::platform::disk::{self, Limit};
use crate::screen::{Action, Question, SystemRequest};
use crate::ui::Ui;
use crate::world::TILE;
use std::path::Path;

/// An imported picture is scaled down, so its file may be far larger than a sprite's.
const LIMIT: Limit = Limit::mebibytes(32, "a picture to import");

/// The message for a PNG file that was dropped on the window or chosen.
#[derive(Clone)]
pub(crate) struct DroppedPicture {
    pub name: String,
    pub bytes: Bytes,
}

/// The desktop asks for a path. The web page has no paths, so it opens its file chooser.
pub(super) fn button(ui: &mut Ui, area: Rect) {
    let (hint, command) = if ui.device.is_web_page {
        ("Choose a PNG.", Command::Do(Action::Request(SystemRequest::ChoosePicture)))
    } else {
        let help = "Its path. You can also drop the file on the window.";
        let command = prompt(["A PNG to import", help, ""], None, import_path);
        ("Type the path of a PNG, or drop one on the window.", command)
    };
    ui.button(area, "From a file…").hint(hint).sends(command);
}

fn import_path(typed: String) -> Command {
    edit_then(move |_| {
        let path = disk::typed_path(&typed);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Command::Import(DroppedPicture { name, bytes: disk::read(path, LIMIT)?.into() }))
    })
}

/// Returns the command that places the picture, or that first asks whether to scale it down.
pub(super) fn read(file: &DroppedPicture, designer: &Option<Designer>) -> Result<Command, String> {
    LIMIT.check(file.bytes.len())?;
    let bitmap = Bitmap::decode_large(&file.bytes)?;
    let name = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
    let longest = designer.as_ref().map_or(Sprite::own(0).longest_side(), Designer::longest_side);
    let longest = longest as usize;
    if bitmap.height.max(bitmap.width / bitmap.frames) <= longest {
        return Ok(Command::PlacePicture(name.into(), Drawing::of(&bitmap)));
    }
    let scaled = |side| Command::PlacePicture(name.to_string(), Drawing::fitted(&bitmap, side));
    let text = format!(
        "{} is {} by {} pixels, and this sprite can be {longest} by {longest} at most. The file itself stays as it is.",
        file.name, bitmap.width, bitmap.height
    );
    let mut question = Question::new(text).answer("Scale it down to a tile", scaled(TILE as usize));
    if longest > TILE as usize {
        question = question.answer("Scale it down to a boss's size", scaled(longest));
    }
    Ok(ask(question.or_close("Leave it")))
}

/// The picture replaces the one in the designer, or else that of the selected enemy or tower.
/// Otherwise it is added to the pack, and opens in the designer.
pub(super) fn place(
    wanted_name: &str,
    drawing: &Drawing,
    document: &mut Document,
    designer: &Option<Designer>,
    selection: &Selection,
) -> Outcome {
    if let Some(designer) = designer {
        document.put_drawing(&designer.name, drawing)?;
    } else if let Some(setting) = items::picture_setting(document, selection) {
        document.give_picture(&setting, wanted_name, drawing)?;
    } else {
        let name = document.storage.unused_picture(&document.draft, wanted_name);
        document.put_drawing(&name, drawing)?;
        return Ok(Some(Command::Design(name)));
    }
    Ok(None)
}
