//! Deflate, as if `PHRASES` had come just before. A short code then need not spell out the words
//! that every config has.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

/// Part of the format: with one byte of it changed, no code would open.
const PHRASES: &[u8] = include_bytes!("phrases.txt");
const BEST: i32 = 10;
/// A negative size of window asks for deflate with no header.
const NO_HEADER: i32 = -15;

pub(super) fn pack(contents: &[u8]) -> Vec<u8> {
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(BEST, NO_HEADER, 0));
    compress_to_output(&mut compressor, PHRASES, TDEFLFlush::Sync, |_| true);
    let mut packed = Vec::new();
    compress_to_output(&mut compressor, contents, TDEFLFlush::Finish, |bytes| {
        packed.extend(bytes);
        true
    });
    packed
}

/// Nothing, unless it comes to exactly `size` bytes. No more than that is ever unpacked.
pub(super) fn unpack(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    // A block that is stored as it is: a zero, its length, and its length inverted.
    let length = PHRASES.len() as u16;
    let stream =
        [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), PHRASES, packed].concat();
    let mut unpacked = decompress_to_vec_with_limit(&stream, PHRASES.len() + size).ok()?;
    Some(unpacked.split_off(PHRASES.len())).filter(|contents| contents.len() == size)
}
