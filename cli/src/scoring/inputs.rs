//! The inputs of a run: a folder's files, or a generator's seeds.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use cpw_judge::{Cancelled, CaseFolder, Limits, Program, Runner};

use crate::files::{self, short};
use crate::workspace::{Seeds, entry_names};

#[derive(Clone)]
pub struct Input {
    pub name: String,
    /// `None` for a seed, which is the name.
    pub file: Option<PathBuf>,
}

impl Input {
    pub fn of_seed(seed: u64) -> Self {
        Self {
            name: seed.to_string(),
            file: None,
        }
    }

    /// Keeps the generated `file` in `out`. One copy serves all runs, until the generator changes.
    pub fn keep_copy(&self, file: &Path, out: &Path) -> Result<PathBuf> {
        let (text, copy) = (
            files::read(file)?,
            out.join(format!("in/{}.txt", self.name)),
        );
        if fs::read(&copy).ok().as_ref() != Some(&text) {
            files::replace(&copy, &text)?;
        }
        Ok(copy)
    }
}

pub struct Generator {
    pub program: Program,
    pub limits: Limits,
}

impl Generator {
    pub fn write(
        &self,
        runner: &mut Runner,
        seed: &str,
        file: &Path,
        cancelled: Cancelled,
    ) -> Result<()> {
        let run = runner.run(
            &self.program.clone().arg(seed),
            None,
            file,
            &self.limits,
            cancelled,
        )?;
        let reason = match run.fault {
            Some(fault) => fault.to_string(),
            None if file.metadata()?.len() == 0 => "printed nothing".to_owned(),
            None => return Ok(()),
        };
        bail!(
            "the generator broke on seed {seed}: {reason}\n\
             it gets the seed as its argument, and prints one input\n\
             for a generator that fills a folder, as AtCoder's does, give `--cases DIR`"
        )
    }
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
