//! The text of `cplib`. An installed `cpw` carries it. One that runs from a clone reads it there,
//! so that an edit of `lib` does not make cargo build `cpw` again.

use anyhow::Result;

use super::record::Files;

#[cfg(feature = "embedded-lib")]
pub fn files() -> Result<Files> {
    let embedded = cplib::sources::files().into_iter();
    Ok((embedded.map(|(path, text)| (path, text.into()))).collect())
}

#[cfg(not(feature = "embedded-lib"))]
pub use in_clone as files;

#[cfg(any(test, not(feature = "embedded-lib")))]
pub fn in_clone() -> Result<Files> {
    use crate::files::read_text;
    use crate::workspace::files_below;

    let lib = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("lib");
    // The copy has no workspace to inherit from, and no tests. Its examples are only for reading.
    let mut manifest: toml_edit::DocumentMut = read_text(&lib.join("Cargo.toml"))?.parse()?;
    manifest.retain(|table, _| matches!(table, "package" | "dependencies" | "features"));
    let package = &mut manifest["package"];
    package["version"] = env!("CARGO_PKG_VERSION").into();
    package["license"] = env!("CARGO_PKG_LICENSE").into();
    package["description"] = toml_edit::Item::None;
    package["publish"] = false.into();
    package["autoexamples"] = false.into();
    let mut files = Files::from([("Cargo.toml".into(), manifest.to_string())]);
    for folder in ["src", "examples"] {
        for path in files_below(&lib.join(folder))? {
            let path = format!("{folder}/{path}");
            if path.ends_with(".rs") {
                files.insert(path.clone(), read_text(&lib.join(path))?);
            }
        }
    }
    Ok(files)
}

#[cfg(all(test, feature = "embedded-lib"))]
mod tests {
    use super::*;

    #[test]
    fn the_clone_has_what_is_embedded() {
        let [mut read, mut embedded] = [in_clone(), files()].map(Result::unwrap);
        let [ours, theirs] = [&mut read, &mut embedded].map(|files| {
            files
                .remove("Cargo.toml")
                .unwrap()
                .parse::<toml::Table>()
                .unwrap()
        });
        assert_eq!(ours, theirs);
        assert!(read == embedded);
    }
}
