//! The inputs of a run: a folder's files, or a generator's seeds.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cpw_judge::CaseFolder;

use crate::files::short;
use crate::workspace::{Seeds, entry_names};

pub struct Input {
    pub name: String,
    /// `None` for a seed, which is the name.
    pub file: Option<PathBuf>,
}

pub fn of_seeds(seeds: Seeds) -> Vec<Input> {
    let input = |seed: u64| Input {
        name: seed.to_string(),
        file: None,
    };
    seeds.range().map(input).collect()
}

/// With `seeds`, only the files that are named after one, as `0007.txt` is.
pub fn in_folder(folder: &Path, seeds: Option<Seeds>) -> Result<Vec<Input>> {
    let folder = short(folder);
    let cases = CaseFolder::read(folder)?.cases.into_iter();
    let mut files: Vec<_> = cases.map(|case| (case.name, case.input)).collect();
    // Inside AtCoder's `in`, nothing in a file's name says that it is an input.
    if files.is_empty() {
        for entry in entry_names(folder)? {
            if let Some((name, kind)) = entry.rsplit_once('.')
                && kind.eq_ignore_ascii_case("txt")
                && !name.eq_ignore_ascii_case("readme")
            {
                files.push((name.to_owned(), folder.join(&entry)));
            }
        }
        files.sort_by_cached_key(|(name, _)| (name.len(), name.clone()));
    }
    ensure!(
        !files.is_empty(),
        "no inputs in {}\nan input is a file such as 0000.txt or 1.in; a generator can make them instead",
        folder.display()
    );
    if let Some(seeds) = seeds {
        files.retain(|(name, _)| name.parse().is_ok_and(|seed| seeds.range().contains(&seed)));
        ensure!(
            files.len() >= seeds.range().count(),
            "{} has inputs for only {} of the seeds {seeds}\nmake the others, or ask for fewer",
            folder.display(),
            files.len()
        );
    }
    let input = |(name, file)| Input {
        name,
        file: Some(file),
    };
    Ok(files.into_iter().map(input).collect())
}
