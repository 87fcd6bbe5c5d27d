//! Makes the disk fail on purpose in tests. It affects only the calling thread.

use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    /// One change to a file fails, and those after it work.
    FailsOnce,
    /// All later changes fail, as if the program had been killed or the disk removed.
    Stops,
}

thread_local! {
    /// The planned fault, and how many changes succeed before it.
    static PLAN: Cell<Option<(Fault, u32)>> = const { Cell::new(None) };
}

pub(crate) fn plan(fault: Fault, changes_before: u32) {
    PLAN.set(Some((fault, changes_before)));
}

pub(crate) fn clear() {
    PLAN.set(None);
}

pub(crate) fn has_stopped() -> bool {
    PLAN.get() == Some((Fault::Stops, 0))
}

/// `disk` calls this before each change.
pub(crate) fn check() -> Result<(), String> {
    match PLAN.get() {
        None => return Ok(()),
        Some((fault, changes_before @ 1..)) => {
            plan(fault, changes_before - 1);
            return Ok(());
        }
        Some((Fault::FailsOnce, 0)) => clear(),
        Some((Fault::Stops, 0)) => {}
    }
    Err("no space left on device".into())
}
