//! A pack with no disk under it.

use super::*;
use crate::assets::sprite::Sprite;
use crate::pack::single_level_config;
use crate::pack::source::{Files, MemoryPack, check_sprites};
use std::sync::Arc;

const RAT: &[u8] = include_bytes!("../../../resources/sprites/shots/bone.png");

/// One level with a rat, whose picture must be among `pictures`.
fn rat_pack(pictures: &[&str]) -> Source {
    let rat = r#"{"breeds": {"rat": {"sprite": "rat"}}, "legend": {"R": "rat"}, "#;
    let files = Files {
        config: single_level_config("a").replacen('{', rat, 1).as_bytes().into(),
        maps: [("a".into(), map(&["W EXR"]).as_bytes().into())].into(),
        pictures: Arc::new(pictures.iter().map(|&name| (name.to_owned(), RAT.into())).collect()),
    };
    Source::Memory(Arc::new(MemoryPack { name: "rats".into(), files, resources: None }))
}

/// A pack in memory is checked, drawn with its own sprite, and won.
#[test]
fn a_pack_in_memory_plays() {
    assert!(rat_pack(&[]).load().unwrap_err().summary().contains("rat.png"));
    let mut app = playing(scene(&["WE"]).game);
    app.act(Action::Start { source: rat_pack(&["rat"]), level: 1, hero: None });
    let art = app.art();
    assert_eq!(art.pictures.read(&art.own[0].name), Ok(Some(RAT.to_vec())));
    assert_eq!(check_sprites(&art), []);
    let is_rat = |sprite: Sprite| sprite.walking() == Sprite::own(0).walking();
    assert!(app.picture().sprites.iter().any(|(picture, _)| is_rat(picture.sprite)));
    assert_eq!(app.hold(UiKey::Arrow(Right), 30).game().state(), crate::game::State::Won);
}

/// It opens in the editor as a copy, which is saved with its pictures, and none outside its folder.
#[test]
fn a_pack_in_memory_is_saved_with_its_pictures() {
    let folder = TempFolder::new();
    let subject = EditTarget::Pack(rat_pack(&["rat", "../stray"]));
    let mut app = App::editing(subject, 1, scene(&["WE"]).game, context(&folder));
    assert!(app.has_text("Valid"));
    assert!(app.input(UiEvent::Shortcut('s')).has_text("Saved"));
    let copy = own_packs(&folder).remove(0);
    assert!(crate::Pack::load(&copy).is_ok());
    assert!(!copy.join("stray.png").exists());
    assert_eq!(std::fs::read(copy.join("resources/rat.png")).unwrap(), RAT);
}
