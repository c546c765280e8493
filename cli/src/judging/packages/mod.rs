//! Reads cases wherever they lie: in a folder, a zip file, a cargo-compete suite, or an online
//! judge's problem package.
//!
//! A package is judged in full or not at all. So each reader either honours a key or a file that
//! could change a verdict, or refuses it by name. What it cannot judge becomes a [`package::Gap`].

mod cargo_compete;
mod generate;
mod kattis;
mod library_checker;
mod package;
mod points;
mod polygon;
mod summary;
mod time_limit;
mod yaml;
mod zipped;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, CaseFolder};

pub use generate::generate;
pub use package::{Package, language_of, overlaid};
pub use points::{Group, Points, Scoreboard};
pub use summary::summary;
pub use time_limit::derive_time_limit;
pub use zipped::holds_other_files;

use crate::files::short;
use crate::workspace::entry_names;

/// Takes the package's root. Gives `None` if the file that marks the format belongs to another tool.
type Reader = fn(&Path, Cancelled) -> Result<Option<Package>>;

/// The file that marks each format, and its reader.
const FORMATS: [(&str, Reader); 4] = [
    ("problem.yaml", kattis::read),
    ("domjudge-problem.ini", kattis::read),
    ("info.toml", library_checker::read),
    ("problem.xml", polygon::read),
];

/// How far below a package's root a folder of its cases may lie.
const PART_DEPTH: usize = 8;

/// The cases at `path`, with the rules that come with them.
pub fn open(path: &Path, cancelled: Cancelled) -> Result<Package> {
    let in_file = || format!("cannot use {}", short(path).display());
    if zipped::is_zip(path) {
        let folder = zipped::unpacked(path, cancelled).with_context(in_file)?;
        return open_folder(&folder, cancelled);
    } else if cargo_compete::is_suite(path) {
        return cargo_compete::read(short(path), cancelled).with_context(in_file);
    }
    let package = open_folder(path, cancelled)?;
    if package.is_empty()
        && let [only] = &containers_in(path)[..]
    {
        return open(only, cancelled);
    }
    Ok(package)
}

/// The zip files and the suites that lie directly in `folder`.
pub fn containers_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = entry_names(folder).unwrap_or_default();
    paths.retain(|name| {
        let extension = name.rsplit('.').next().unwrap_or_default();
        (["zip", "kpp", "yml"].iter()).any(|known| known.eq_ignore_ascii_case(extension))
    });
    paths.sort();
    let paths = paths.iter().map(|name| folder.join(name));
    paths
        .filter(|path| zipped::is_zip(path) || cargo_compete::has_suite_type(path))
        .collect()
}

/// Whether `folder` has the file that marks a package.
pub fn is_marked(folder: &Path) -> bool {
    FORMATS.iter().any(|(file, _)| folder.join(file).is_file())
}

fn open_folder(folder: &Path, cancelled: Cancelled) -> Result<Package> {
    let package = match find(folder, cancelled)? {
        Some(package) => package,
        None => {
            let has = |name| folder.join(name).is_dir();
            ensure!(
                !(has("data") && (has("output_validator") || has("output_validators"))),
                "{} has a Kattis validator, but no problem.yaml to say how it is used",
                short(folder).display()
            );
            let CaseFolder { cases, orphans } = CaseFolder::read(short(folder))?;
            Package {
                cases,
                orphans,
                ..Package::default()
            }
        }
    };
    Ok(Package {
        folder: folder.into(),
        ..package
    })
}

/// The package that `folder` is, or that it holds some of the cases of.
fn find(folder: &Path, cancelled: Cancelled) -> Result<Option<Package>> {
    let Ok(real) = folder.canonicalize() else {
        return Ok(None);
    };
    // With a `..` in it, the folders that a path names are not those above its end.
    let named = std::path::absolute(folder).ok();
    let named = named.filter(|named| *named != real && folder.iter().all(|part| part != ".."));
    for full in named.iter().chain([&real]) {
        for root in full.ancestors().take(PART_DEPTH) {
            let part = full
                .strip_prefix(root)?
                .iter()
                .map(|name| name.to_string_lossy());
            let part = Vec::from_iter(part).join("/");
            for (marker, read) in FORMATS {
                let file = short(root).join(marker);
                if !(file.is_file() && may_hold_cases(marker, &part, root)) {
                    continue;
                }
                let in_file = || format!("cannot use {}", short(&root.join(marker)).display());
                if let Some(mut package) = read(short(root), cancelled).with_context(in_file)? {
                    package.check().with_context(in_file)?;
                    package.file = Some(short(&root.join(marker)).into());
                    package.is_authoritative = true;
                    package.narrow_to(&part);
                    return Ok(Some(package));
                }
            }
        }
    }
    Ok(None)
}

/// Whether `part`, a path from a package's `root`, is that root or a folder of its cases.
fn may_hold_cases(marker: &str, part: &str, root: &Path) -> bool {
    let top = part.split('/').next().unwrap_or_default();
    match marker {
        _ if part.is_empty() => true,
        "info.toml" => top == "in",
        "problem.xml" => top == "tests" || polygon::has_test_set(root, top),
        _ => top == "data",
    }
}
