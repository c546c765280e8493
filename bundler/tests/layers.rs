//! Within each of the bundler's crates, the top-level modules import each other one way only.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

fn text_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| text_of(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn no_modules_import_each_other() {
    for krate in ["src", "ir/src", "transform/src"] {
        let mut edges = BTreeSet::new();
        for entry in fs::read_dir(krate).unwrap() {
            let path = entry.unwrap().path();
            let user = path.file_stem().unwrap().to_str().unwrap().to_owned();
            for line in text_of(&path).lines() {
                let imported = line.strip_prefix("use crate::").unwrap_or_default();
                let heads = imported
                    .split("::")
                    .next()
                    .unwrap()
                    .split(|c: char| !c.is_alphabetic() && c != '_');
                edges.extend(
                    heads
                        .filter(|used| !["", &user].contains(used))
                        .map(|used| (user.clone(), used.to_owned())),
                );
            }
        }
        assert!(edges.len() > 5, "{krate}: {edges:?}");
        // Imports of a module that imports nothing lie on no circle.
        loop {
            let (users, before) = (
                BTreeSet::from_iter(edges.iter().map(|edge| edge.0.clone())),
                edges.len(),
            );
            edges.retain(|(_, used)| users.contains(used));
            if edges.len() == before {
                break;
            }
        }
        assert!(edges.is_empty(), "{krate}: {edges:?}");
    }
}
