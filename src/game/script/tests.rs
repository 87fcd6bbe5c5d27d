use super::*;
use Key::*;

impl Script {
    /// Returns the input for each tick in turn.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.acts()
            .filter_map(|act| if let ScriptAction::Tick(input) = act { Some(input) } else { None })
    }
}

fn inputs(source: &str) -> Vec<Input> {
    Script::parse("test", source).unwrap().inputs().collect()
}

/// Steps end at `;` or any line end; comments, blank steps and letter case do not matter.
#[test]
fn reads_steps() {
    let expected = [&[Right][..], &[Right], &[], &[Right, Down, Fire]].map(Input::holding);
    assert_eq!(inputs("2 right;; # left; 9\r\n\r1\n 1 RIGHT down\tfire;"), expected);
}

/// A step of no ticks is a tap, which the next tick sees once.
#[test]
fn a_step_of_zero_ticks_is_a_tap() {
    assert_eq!(inputs("0 fire; 2"), [&[Fire][..], &[]].map(Input::holding));
    assert_eq!(
        inputs("1 right; 0 right up; 2 right")[1..],
        [&[Right, Up][..], &[Right]].map(Input::holding)
    );
}

/// A key in two steps stays held, even in another order, unless a step between releases it.
#[test]
fn tells_a_held_key_from_a_new_press() {
    let fresh = |source| inputs(source)[1].new_presses(inputs(source)[0].held);
    assert_eq!(fresh("1 up; 1 up"), Keys::NONE);
    assert_eq!(fresh("1 up left; 1 left up"), Keys::NONE);
    assert_eq!(inputs("1 up left; 1 left up")[1], Input::holding(&[Left, Up]));
    assert_eq!(fresh("1 up; 0; 1 up"), Keys::NONE.with(Up));
}

/// A wrong word is an error with its line and column.
#[test]
fn a_wrong_word_has_a_position() {
    for (source, start) in [
        ("1 up\n2 left; 3 jump", "test:2:11: error: found `jump`"),
        ("right", "test:1:1: error: found `right`, expected a number"),
        ("-1", "test:1:1: error: found `-1`"),
        ("99999999999", "test:1:1: error: found `99999999999`"),
    ] {
        let error = Script::parse("test", source).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}

/// Every order prints as it was written. A malformed order gives its position and the right syntax.
#[test]
fn orders_are_steps() {
    let source = "build arrow 12 7; wave; 600; upgrade 1 2; repair 3 4; aim 20 9\nsell 5 6; target closest 7 8; research a,b; research";
    let script = Script::parse("test", source).unwrap();
    assert_eq!(script.lines().collect::<Vec<_>>().join("\n"), source);
    assert_eq!(script.ticks(), 600);
    for (source, expected) in [
        (
            "1; build arrow 1",
            "test:1:16: error: found `build arrow 1`, expected `build TOWER COLUMN ROW`",
        ),
        ("sell -1 2", "test:1:6: error: found `sell -1 2`, expected `sell COLUMN ROW`"),
        ("WAVE 3", "test:1:6: error: found `WAVE 3`, expected `wave`"),
        ("target best 1 2", "expected `target first|strongest|closest COLUMN ROW`"),
        ("biuld", "or an order: build, upgrade"),
    ] {
        let error = Script::parse("test", source).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

/// Every key can be held at once, and each has a word of its own.
#[test]
fn every_key_can_be_held_and_named() {
    assert!(Keys::from_iter(Key::ALL).oldest_first().eq(Key::ALL));
    for key in Key::ALL {
        assert_eq!(Key::named(key.name()), Some(key));
    }
}
