//! Other judges' problem packages, read as they are.

mod generate;
mod includes;
mod kattis;
mod library_checker;
mod pace;
mod package;
mod polygon;

use std::path::Path;

use anyhow::{Context, Result};
use cpw_judge::Cancelled;

pub use kattis::DefaultValidator;
pub use pace::time_limit;
pub use package::Package;

use crate::files::short;

/// Takes the package's root, and the folder in it whose cases are wanted. Gives `None` if the file
/// that marks the format belongs to some other tool.
type Reader = fn(&Path, &Path, Cancelled) -> Result<Option<Package>>;

/// The file that marks each format, and the folder that its cases are in.
const FORMATS: [(&str, &str, Reader); 3] = [
    ("problem.yaml", "data", kattis::read),
    ("info.toml", "in", library_checker::read),
    ("problem.xml", "tests", polygon::read),
];

/// The package that `folder` is, or holds some of the cases of.
pub fn find(folder: &Path, cancelled: Cancelled) -> Result<Option<Package>> {
    // With a `..` in it, the folders that a path names are not those above its end.
    let full = match folder.canonicalize() {
        Ok(real) if folder.iter().any(|part| part == "..") => real,
        _ => std::path::absolute(folder)?,
    };
    for root in full.ancestors() {
        for (file, cases, read) in FORMATS {
            let file = root.join(file);
            if (root == full || full.starts_with(root.join(cases))) && file.is_file() {
                let folder = short(root).join(full.strip_prefix(root)?);
                let file = short(&file).to_owned();
                let in_file = || format!("cannot use {}", file.display());
                if let Some(package) =
                    read(short(root), &folder, cancelled).with_context(in_file)?
                {
                    package.check().with_context(in_file)?;
                    return Ok(Some(Package { file, ..package }));
                }
            }
        }
    }
    Ok(None)
}
