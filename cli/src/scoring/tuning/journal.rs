//! A search's rounds and finished runs, one JSON line each, from which it can be resumed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cpw_tune::Round;
use serde::{Deserialize, Serialize};

use super::super::record::Entry;
use crate::files::short;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Line {
    Round(Round),
    /// A run of the latest round, by its index there.
    Run(usize, Entry),
    GoesByClock(bool),
}

/// A round, and those of its runs that have finished.
pub type Begun = (Round, BTreeMap<usize, Entry>);

pub struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    /// Keeps other commands out while it lives.
    pub fn open(path: &Path, starts_afresh: bool) -> Result<Self> {
        let path = short(path).to_owned();
        let open = || {
            fs::create_dir_all(path.with_file_name(""))?;
            File::options()
                .create(true)
                .read(true)
                .append(true)
                .open(&path)
        };
        let failure = || format!("cannot write {}", path.display());
        let file = open().with_context(failure)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("this search is already running\nwait for it, or start another with `--label`");
        }
        if starts_afresh {
            // Windows does not let a handle that appends shorten its file.
            File::create(&path).with_context(failure)?;
        }
        Ok(Self { file, path })
    }

    /// Calls `on_round` for each round but the last, which it gives, with whether the solution goes
    /// by the clock. A line that a crash cut short is skipped.
    pub fn replay(
        &self,
        mut on_round: impl FnMut(Begun, Option<bool>) -> Result<()>,
    ) -> Result<(Option<Begun>, Option<bool>)> {
        let (mut latest, mut goes_by_clock): (Option<Begun>, _) = (None, None);
        for line in BufReader::new(&self.file).split(b'\n') {
            let line = line.with_context(|| format!("cannot read {}", self.path.display()))?;
            match (serde_json::from_slice(&line), &mut latest) {
                (Ok(Line::Round(round)), _) => {
                    if let Some(ended) = latest.replace((round, BTreeMap::new())) {
                        on_round(ended, goes_by_clock)?;
                    }
                }
                (Ok(Line::Run(index, entry)), Some((_, entries))) => {
                    drop(entries.insert(index, entry))
                }
                (Ok(Line::GoesByClock(found)), _) => goes_by_clock = Some(found),
                _ => {}
            }
        }
        Ok((latest, goes_by_clock))
    }

    /// The first line break ends a line that a crash cut short.
    pub fn add(&self, line: &Line) -> Result<()> {
        let line = format!("\n{}", serde_json::to_string(line)?);
        (&self.file)
            .write_all(line.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}
