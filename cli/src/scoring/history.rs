//! The runs that are kept. Each is a numbered folder, with its record in `run.json`.
//!
//! Only a summary of each run stays in memory. Its scores go to a scratch file, from which the
//! comparisons read them one run at a time.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::record::{self, Entry, Key, Run};
use crate::workspace::entry_names;
use crate::{files, terminal};

const RECORD: &str = "run.json";
const LABELS_LISTED: usize = 10;
/// A key and a score.
const ROW_BYTES: usize = 24;

/// The folder `runs`.
pub struct Store(PathBuf);

impl Store {
    pub fn at(out: &Path) -> Self {
        Self(out.join("runs"))
    }

    fn numbers(&self) -> Result<Vec<u64>> {
        let names = entry_names(&self.0)?;
        let mut numbers: Vec<u32> = names.iter().flat_map(|name| name.parse()).collect();
        numbers.sort_unstable();
        Ok(numbers.into_iter().map(u64::from).collect())
    }

    pub fn folder_of(&self, number: u64) -> PathBuf {
        self.0.join(number.to_string())
    }

    pub fn bundle_of(&self, number: u64) -> PathBuf {
        self.folder_of(number).join("bundle.rs")
    }

    pub fn source_of(&self, number: u64) -> PathBuf {
        self.folder_of(number).join("solution.rs")
    }

    /// Makes the next run's folder, and gives its number. Runs that start together get one each.
    pub fn begin(&self) -> Result<u64> {
        let failure = || format!("cannot make a folder in {}", self.0.display());
        fs::create_dir_all(&self.0).with_context(failure)?;
        let mut number = self.numbers()?.last().map_or(1, |last| last + 1);
        loop {
            match fs::create_dir(self.folder_of(number)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                made => return made.map(|()| number).with_context(failure),
            }
        }
    }

    pub fn save(&self, run: &Run) -> Result<()> {
        let path = self.folder_of(run.number).join(RECORD);
        files::replace(&path, serde_json::to_vec(run)?)
    }

    pub fn read(&self, number: u64) -> Result<Run> {
        let path = self.folder_of(number).join(RECORD);
        let path = files::short(&path);
        let run = serde_json::from_str(&files::read_text(path)?);
        let run = run.with_context(|| path.display().to_string())?;
        Ok(Run { number, ..run })
    }

    pub fn latest(&self) -> Result<Option<Run>> {
        let mut numbers = self.numbers()?.into_iter().rev();
        Ok(numbers.find_map(|number| self.read(number).ok()))
    }
}

/// A run without its cases.
pub struct Summary {
    run: Run,
    pub finished: usize,
    pub judged: usize,
    pub scored: usize,
    pub mean: Option<f64>,
    pub slowest_ms: f64,
    pub is_starved: bool,
    /// Where its scores begin in the scratch file.
    offset: u64,
}

impl Deref for Summary {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

pub struct History {
    pub store: Store,
    /// Oldest first.
    pub runs: Vec<Summary>,
    scores: File,
}

impl History {
    /// A run whose record is damaged is left out, with a warning.
    pub fn load(out: &Path) -> Result<Self> {
        let mut history = Self {
            store: Store::at(out),
            runs: Vec::new(),
            scores: tempfile::tempfile().context("cannot make a scratch file")?,
        };
        for number in history.store.numbers()? {
            // A run has no record until it ends.
            if history.store.folder_of(number).join(RECORD).exists() {
                match history.store.read(number) {
                    Ok(run) => history.add(run).context("cannot write a scratch file")?,
                    Err(error) => terminal::warning(format!("run {number} is left out: {error:#}")),
                }
            }
        }
        Ok(history)
    }

    fn add(&mut self, mut run: Run) -> io::Result<()> {
        let cases = std::mem::take(&mut run.cases);
        let mut rows = Vec::new();
        for case in cases.iter().filter(|case| case.is_judged()) {
            let ([name, text], score) = (case.key(), case.score().unwrap_or(f64::NAN));
            rows.extend([name, text, score.to_bits()].map(u64::to_ne_bytes));
        }
        let (offset, rows) = (self.scores.stream_position()?, rows.as_flattened());
        self.scores.write_all(rows)?;
        self.runs.push(Summary {
            run,
            finished: cases.len(),
            judged: rows.len() / ROW_BYTES,
            scored: cases.iter().filter_map(Entry::score).count(),
            mean: record::mean(cases.iter().map(Entry::score)),
            slowest_ms: cases.iter().map(|case| case.time_ms).fold(0.0, f64::max),
            is_starved: record::is_starved(&cases),
            offset,
        });
        Ok(())
    }

    /// Of the cases that were [judged](Entry::is_judged), in order.
    pub fn scores(&self, run: &Summary) -> Result<Vec<(Key, Option<f64>)>> {
        let (mut file, mut bytes) = (&self.scores, vec![0; run.judged * ROW_BYTES]);
        (file.seek(SeekFrom::Start(run.offset)))
            .and_then(|_| file.read_exact(&mut bytes))
            .context("cannot read a scratch file")?;
        let rows = bytes.as_chunks().0.as_chunks().0.iter().map(|row| {
            let [name, text, score] = row.map(u64::from_ne_bytes);
            let score = Some(f64::from_bits(score)).filter(|score| !score.is_nan());
            ([name, text], score)
        });
        Ok(rows.collect())
    }

    /// The same as the free function, with an error that says what there is.
    pub fn find(&self, typed: &str) -> Result<&Summary> {
        if let Some(run) = find(&self.runs, typed) {
            return Ok(run);
        }
        let folder = files::short(&self.store.0).display();
        let labels = self.runs.iter().rev().map(|run| format!("`{}`", run.label));
        match Vec::from_iter(labels.take(LABELS_LISTED)).join(", ") {
            labels if labels.is_empty() => {
                bail!("no run named `{typed}`: {folder} has none yet\n`just score` makes the first")
            }
            labels => bail!("no run named `{typed}` in {folder}\nthe latest are {labels}"),
        }
    }
}

/// The latest run with this label, else the one with this number, or `last`.
pub fn find<'r>(runs: &'r [Summary], typed: &str) -> Option<&'r Summary> {
    (runs.iter().rfind(|run| run.label == typed))
        .or_else(|| runs.iter().find(|run| typed.parse() == Ok(run.number)))
        .or(runs.last().filter(|_| typed == "last"))
}
