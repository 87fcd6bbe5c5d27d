//! The pack that is being edited, with everything that is worked out from it.

use super::level_view::{LevelView, PictureCheck};
use super::pack_check::PackCheck;
use crate::assets::sprite::drawing::Drawing;
use crate::assets::sprite::{BUILT_IN, Bitmap, Sprite};
use crate::pack::json::Json;
use crate::pack::json_path::JsonPath;
use crate::screen::{RETRY_INTERVAL, Timer};
use crate::store::DataFolder;
use crate::store::draft::{Draft, Recovery, Setting, Storage};
use crate::ui::Device;
use std::time::Duration;

pub(super) struct Document {
    pub draft: Draft,
    pub storage: Storage,
    pub view: LevelView,
    pub check: PackCheck,
    pub pictures: PictureCheck,
    pub has_saved: bool,
    /// It keeps the spare copy of unsaved work. It is None if there is no data folder.
    pub recovery: Option<Recovery>,
    /// Why the spare copy could not be written. It is None again once a write works.
    pub spare_copy_failure: Option<String>,
    retry: Timer,
}

impl Document {
    pub fn new(draft: Draft, storage: Storage, folder: Option<&DataFolder>) -> Self {
        let mut pictures = PictureCheck::default();
        Self {
            view: LevelView::of(&draft, &storage, &mut pictures),
            check: PackCheck::of(storage.preview(&draft)),
            recovery: folder.map(|folder| Recovery::of(&storage, folder)),
            draft,
            storage,
            pictures,
            has_saved: false,
            spare_copy_failure: None,
            retry: Timer::default(),
        }
    }

    /// Catches up with changes to the draft. Returns the view from before them.
    pub fn refresh(&mut self) -> LevelView {
        self.check_if_changed();
        let view = LevelView::of(&self.draft, &self.storage, &mut self.pictures);
        std::mem::replace(&mut self.view, view)
    }

    pub fn check_if_changed(&mut self) {
        let pack = self.storage.preview(&self.draft);
        if !self.check.is_of(&pack) {
            self.check = PackCheck::of(pack);
            _ = self.keep_spare_copy();
        }
    }

    pub fn reload_pictures(&mut self) {
        self.storage.reload_changed_pictures(&mut self.draft);
        self.pictures = PictureCheck::default();
        self.check = PackCheck::of(self.storage.preview(&self.draft));
    }

    /// If the spare copy could not be written, this tries again once a second.
    pub fn retry_spare_copy(&mut self, elapsed: Duration) {
        if self.spare_copy_failure.is_some() && self.retry.is_due(elapsed, RETRY_INTERVAL) {
            _ = self.keep_spare_copy();
        }
    }

    pub fn keep_spare_copy(&mut self) -> Result<(), String> {
        let Some(recovery) = &mut self.recovery else { return Ok(()) };
        let result = recovery.keep(&self.draft, &self.storage);
        self.spare_copy_failure = result.clone().err();
        result
    }

    /// Leaves the pack's folder out of a message on the web page, where a path means nothing.
    pub fn readable(&self, message: &str, device: &Device) -> String {
        let folder = self.storage.folder().display().to_string();
        if device.is_web_page { message.replace(&folder, "") } else { message.into() }
    }

    pub fn json(&self) -> &Json {
        self.draft.json()
    }

    pub fn level_path(&self) -> JsonPath {
        JsonPath::of_level(self.draft.level)
    }

    pub fn level_name(&self, level: usize) -> String {
        let name = self.draft.levels()[level].get("name").map(Json::as_typed);
        name.unwrap_or_else(|| format!("Level {}", level + 1))
    }

    /// The picture with this name. For a built-in creature, that is its whole walk cycle.
    pub fn drawing(&self, name: &str) -> Result<Drawing, String> {
        let built_in = Sprite::named(name);
        let ours = built_in.or_else(|| crate::pack::sprite_by_short_name(name));
        let png = match (self.storage.preview(&self.draft).pictures().read(name)?, ours) {
            (Some(png), Some(sprite)) if png == BUILT_IN[sprite.index()].2 => {
                BUILT_IN[sprite.walking().index()].2.to_vec()
            }
            (Some(png), _) => png,
            (None, Some(sprite)) => BUILT_IN[sprite.walking().index()].2.to_vec(),
            (None, None) => return Err(format!("there is no picture called {name}")),
        };
        Ok(Drawing::of(&Bitmap::decode(&png, built_in.unwrap_or(Sprite::own(0)))?))
    }

    pub fn put_drawing(&mut self, name: &str, drawing: &Drawing) -> Result<(), String> {
        let png = drawing.bitmap().encode().map_err(|error| error.to_string())?;
        self.storage.put_picture(&mut self.draft, name, png.into());
        Ok(())
    }

    /// Adds a picture and makes it the setting's value, as one undo step. Returns its name.
    pub fn give_picture(
        &mut self,
        setting: &Setting,
        wanted_name: &str,
        drawing: &Drawing,
    ) -> Result<String, String> {
        let name = self.storage.unused_picture(&self.draft, wanted_name);
        let png = drawing.bitmap().encode().map_err(|error| error.to_string())?;
        self.draft.try_edit(|draft| {
            self.storage.put_picture(draft, &name, png.into());
            draft.set(setting, Some(Json::text(&name)))
        })?;
        Ok(name)
    }
}
