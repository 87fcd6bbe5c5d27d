//! Deflate compression with `PHRASES` as a preset dictionary. This keeps codes short, because they
//! do not have to contain the words that every config has.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::decompress_to_vec_with_limit;

/// This file is part of the format. If one byte of it changes, old codes will not open.
const PHRASES: &[u8] = include_bytes!("phrases.txt");
const BEST_COMPRESSION: i32 = 10;
/// A negative window size asks for deflate with no header.
const NO_HEADER: i32 = -15;

pub(super) fn compress(contents: &[u8]) -> Vec<u8> {
    let mut compressor =
        CompressorOxide::new(create_comp_flags_from_zip_params(BEST_COMPRESSION, NO_HEADER, 0));
    compress_to_output(&mut compressor, PHRASES, TDEFLFlush::Sync, |_| true);
    let mut compressed = Vec::new();
    compress_to_output(&mut compressor, contents, TDEFLFlush::Finish, |bytes| {
        compressed.extend(bytes);
        true
    });
    compressed
}

/// Returns `None` unless the result is exactly `size` bytes. It never decompresses more than that.
pub(super) fn decompress(compressed: &[u8], size: usize) -> Option<Vec<u8>> {
    // Put `PHRASES` first, as an uncompressed block: a zero, the length, and the length inverted.
    let length = PHRASES.len() as u16;
    let stream =
        [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), PHRASES, compressed].concat();
    let mut decompressed = decompress_to_vec_with_limit(&stream, PHRASES.len() + size).ok()?;
    Some(decompressed.split_off(PHRASES.len())).filter(|contents| contents.len() == size)
}
