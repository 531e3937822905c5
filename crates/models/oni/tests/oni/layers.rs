//! The crate's imports run one way.

use std::fs;
use std::path::Path;

/// Each folder of `src`, with the others that it may import.
const LAYERS: [(&str, &[&str]); 7] = [
    ("state", &[]),
    ("sim", &["state"]),
    ("explain", &["state", "sim"]),
    ("draw", &["state", "sim", "explain"]),
    ("io", &["state"]),
    ("world", &["state", "sim", "explain", "draw", "io"]),
    ("saves", &["state", "sim", "draw", "io", "world"]),
];

/// The first name of each path that starts at the crate's root, in a module `depth` below it.
fn imports(source: &str, depth: usize) -> Vec<&str> {
    let mut names = Vec::new();
    for root in ["crate::".to_owned(), "super::".repeat(depth)] {
        for path in source.split(root.as_str()).skip(1) {
            // A group such as `crate::{a, b}` gives an empty name, which no layer allows.
            names.extend(path.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        }
    }
    names
}

/// Returns the number of files that it checked.
fn check_folder(folder: &Path, depth: usize, allowed: &[&str]) -> usize {
    let mut files = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files += check_folder(&path, depth + 1, allowed);
            continue;
        }
        let depth = if path.ends_with("mod.rs") { depth } else { depth + 1 };
        for name in imports(&fs::read_to_string(&path).unwrap(), depth) {
            assert!(allowed.contains(&name), "{} imports \"{name}\"", path.display());
        }
        files += 1;
    }
    files
}

#[test]
fn no_layer_imports_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in fs::read_dir(src).unwrap() {
        let folder = entry.unwrap().path();
        if folder.is_dir() {
            let layer = LAYERS.iter().find(|(name, _)| folder.ends_with(name));
            let &(name, below) = layer.expect("every folder is one of the layers");
            assert!(check_folder(&folder, 1, &[&[name], below].concat()) > 0);
        }
    }
}

#[test]
fn both_spellings_of_a_path_from_the_root_are_found() {
    let source = "use super::Grid; use crate::sim::Oni; super::super::io::read(); crate::{a, b};";
    assert_eq!(imports(source, 2), ["sim", "", "io"]);
}
