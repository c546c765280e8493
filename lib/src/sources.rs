//! This crate's own text, from which `cpw init` makes a workspace's editable `lib`.

use include_dir::{include_dir, Dir, DirEntry};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");
static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

/// Every file of a copy that builds on its own: its path, with `/`, and its text.
///
/// ```
/// assert!(cplib::sources::files().iter().any(|(path, _)| path == "src/io/mod.rs"));
/// ```
pub fn files() -> Vec<(String, &'static str)> {
    let mut files = vec![("Cargo.toml".to_owned(), MANIFEST)];
    let mut folders = vec![("src", &SOURCES), ("examples", &EXAMPLES)];
    while let Some((root, folder)) = folders.pop() {
        for entry in folder.entries() {
            let path = format!("{root}/{}", entry.path().display());
            match entry {
                DirEntry::Dir(inner) => folders.push((root, inner)),
                DirEntry::File(file) if path.ends_with(".rs") => {
                    files.push((path, file.contents_utf8().expect("Rust source is UTF-8")));
                }
                DirEntry::File(_) => {}
            }
        }
    }
    files
}

/// Not the crate's own manifest, which inherits from a workspace and is rewritten by packaging.
const MANIFEST: &str = concat!(
    "[package]\nname = \"cplib\"\nversion = \"",
    env!("CARGO_PKG_VERSION"),
    "\"\nlicense = \"",
    env!("CARGO_PKG_LICENSE"),
    "\"\nedition = \"2021\"\nrust-version = \"",
    env!("CARGO_PKG_RUST_VERSION"),
    "\"\npublish = false
# The examples are here to be read and copied. This keeps the editor from checking them all.
autoexamples = false

[dependencies]
ac-library-rs = { version = \"0.2\", optional = true }
include_dir = { version = \"0.7\", optional = true }

[features]
# Lets cplib read, write and compute with that crate's modular integers.
ac-library-rs = [\"dep:ac-library-rs\"]
# Set by `cpw test`, `run` and `stress`, and never in a bundle.
local = []
# Hands out this crate's own sources, for `cpw init`.
sources = [\"dep:include_dir\"]
"
);
