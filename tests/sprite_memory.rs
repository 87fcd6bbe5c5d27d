//! The real binary reads a sprite in little memory, whatever the file unpacks to.
#![cfg(target_os = "linux")]

mod common;

use std::process::Command;

/// Returns about 900 KB of zlib data that expands to 140 MB: one zero, and then "repeat that 258
/// times" many times, in deflate's fixed code. Really compressing so much would take too long.
fn packed_zeros() -> Vec<u8> {
    let bits = format!("110{}{}0000000", "00110000", "1100010100000".repeat(550_000));
    let mut bytes = vec![0x78, 0x01];
    for group in bits.as_bytes().chunks(8) {
        bytes.push((0..).zip(group).map(|(place, bit)| (bit - b'0') << place).sum());
    }
    bytes
}

/// `check` accepts a sprite with a huge colour profile or comment, in 64 MB of address space.
#[test]
fn a_huge_profile_is_not_unpacked() {
    for kind in [b"iCCP", b"zTXt"] {
        let mut file = Vec::new();
        let mut writer = png::Encoder::new(&mut file, 20, 20).write_header().unwrap();
        let chunk = [b"name\0\0", &packed_zeros()[..]].concat();
        writer.write_chunk(png::chunk::ChunkType(*kind), &chunk).unwrap();
        writer.write_image_data(&[0; 400]).unwrap();
        writer.finish().unwrap();

        let sandbox = common::Sandbox::new();
        sandbox.write_level("a.txt", "WE");
        std::fs::create_dir(sandbox.0.join("resources")).unwrap();
        std::fs::write(sandbox.0.join("resources/gremlin.png"), file).unwrap();
        let output = Command::new("sh")
            .args(["-c", "ulimit -v 65536 && exec \"$0\" check a.txt"])
            .arg(env!("CARGO_BIN_EXE_gremlins"))
            .current_dir(&sandbox.0)
            .output()
            .unwrap();
        assert!(output.stdout.ends_with(b" 0 warnings\n"), "{output:?}");
    }
}
