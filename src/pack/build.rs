//! Cargo's build script. It lists the files of the packs in `resources/`, for `built_in.rs` to
//! compile in. So a new map or a new example game needs no line of Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const CAMPAIGNS: [&str; 6] = ["tower", "gold", "dungeon", "siege", "duel", "presets"];

fn main() -> io::Result<()> {
    let mut code = String::new();
    for name in CAMPAIGNS {
        let pack = pack_in(&Path::new("resources").join(name))?;
        code += &format!("const {}: BuiltIn = {pack};\n", name.to_uppercase());
    }
    println!("cargo::rerun-if-changed=resources/examples");
    code += "/// The example games, in the order of their names.\n";
    code += "pub(crate) static EXAMPLES: &[BuiltIn] = &[\n";
    for folder in entries(Path::new("resources/examples"))? {
        if folder.join("config.json").is_file() {
            code += &format!("{},\n", pack_in(&folder)?);
        }
    }
    code += "];\n";
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    fs::write(Path::new(&out).join("packs.rs"), code)
}

/// Returns the code for the `BuiltIn` that this folder holds.
fn pack_in(folder: &Path) -> io::Result<String> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let config = included(&folder.join("config.json"));
    let (mut maps, mut pictures) = (String::new(), String::new());
    for file in files_under(folder)? {
        let path = with_slashes(file.strip_prefix(folder).map_err(io::Error::other)?);
        let picture = path.strip_prefix("resources/").and_then(|path| path.strip_suffix(".png"));
        if let Some(picture) = picture {
            pictures += &format!("({picture:?}, {}), ", included(&file));
        } else if path.ends_with(".txt") {
            maps += &format!("({path:?}, {}), ", included(&file));
        }
    }
    let files = format!("config: {config}, maps: &[{maps}], pictures: &[{pictures}]");
    Ok(format!("BuiltIn {{ name: {name:?}, title: {name:?}, about: \"\", {files} }}"))
}

fn included(file: &Path) -> String {
    format!(
        "include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {:?}))",
        with_slashes(file)
    )
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in entries(folder)? {
        if path.is_dir() {
            files.extend(files_under(&path)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}

/// The entries are sorted, so that every build is the same. Hidden ones are left out.
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().to_string_lossy().starts_with('.') {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
