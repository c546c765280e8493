#![cfg(feature = "sources")]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn files_under(folder: &str, found: &mut BTreeSet<String>) {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            files_under(&path, found);
        } else if path.ends_with(".rs") {
            found.insert(path);
        }
    }
}

#[test]
fn every_source_file_is_handed_out() {
    let mut missing = BTreeSet::from(["Cargo.toml".to_owned()]);
    files_under("src", &mut missing);
    for (path, _) in cplib::sources::FILES {
        assert!(missing.remove(*path), "{path} is listed twice");
    }
    assert!(
        missing.is_empty(),
        "add {missing:?} to FILES in src/sources.rs"
    );
}
