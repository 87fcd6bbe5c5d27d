//! The game and its web page exchange text through `tell` and `ask`. The JavaScript side is in
//! `resources/web/exchange.js`.
#![allow(unsafe_code)]

pub(crate) const NO_ROOM: &str = "the browser's storage is full or switched off";

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Returns whether the page accepted the text.
    fn page_tell(topic: *const u8, topic_length: usize, text: *const u8, length: usize) -> bool;
    /// Returns the answer's length in bytes, or -1 for none.
    fn page_ask(topic: *const u8, topic_length: usize) -> isize;
    fn page_copy_answer(buffer: *mut u8);
}

/// Sends text to the page. This can fail only when the page is asked to store something.
pub(crate) fn tell(topic: &str, text: &str) -> Result<(), String> {
    // SAFETY: the page reads just these bytes, and only during the call.
    let is_taken = unsafe { page_tell(topic.as_ptr(), topic.len(), text.as_ptr(), text.len()) };
    if is_taken { Ok(()) } else { Err(NO_ROOM.into()) }
}

pub(crate) fn ask(topic: &str) -> Option<Vec<u8>> {
    // SAFETY: the page reads just the topic, and writes exactly as many bytes as it announced.
    unsafe {
        let mut answer = vec![0; usize::try_from(page_ask(topic.as_ptr(), topic.len())).ok()?];
        page_copy_answer(answer.as_mut_ptr());
        Some(answer)
    }
}

pub(crate) fn ask_text(topic: &str) -> Option<String> {
    String::from_utf8(ask(topic)?).ok()
}

/// The loader checks this against the version that `page.js` gives its plugin.
#[unsafe(no_mangle)]
extern "C" fn gremlins_crate_version() -> u32 {
    1
}
