//! The runs that are kept. Each is a numbered folder, with its record in `run.json`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};
use cpw_judge::Verdict;
use serde::{Deserialize, Serialize, Serializer};

use crate::files;
use crate::terminal;
use crate::workspace::{Objective, entry_names};

const RECORD: &str = "run.json";
const LABELS_LISTED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Score(pub f64);

impl Serialize for Score {
    /// A whole score has no `.0`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

/// One case of one run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub name: String,
    /// The input's digest. Scores are compared only where it is the same.
    pub input: String,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub time_ms: f64,
    pub memory_kib: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
}

impl Entry {
    pub fn key(&self) -> (&str, &str) {
        (&self.name, &self.input)
    }
}

#[derive(Debug, Deserialize, Serialize)]
pub struct Run {
    /// The name of its folder.
    #[serde(skip_deserializing)]
    pub number: u64,
    pub label: String,
    /// Seconds since 1970.
    pub started: u64,
    pub objective: Objective,
    /// How many cases it was to have. It has fewer if it was stopped.
    pub planned: usize,
    pub bundle: Option<KeptBundle>,
    pub cases: Vec<Entry>,
}

/// What `submit` needs to know of a run's bundle.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct KeptBundle {
    pub edition: u16,
    pub is_other_code: bool,
}

impl Run {
    pub fn scores(&self) -> impl Iterator<Item = f64> {
        self.cases.iter().filter_map(|case| Some(case.score?.0))
    }

    /// Of the cases that have a score.
    pub fn mean(&self) -> Option<f64> {
        let count = self.scores().count();
        (count > 0).then(|| self.scores().sum::<f64>() / count as f64)
    }

    pub fn failures(&self) -> impl Iterator<Item = &Entry> {
        self.cases.iter().filter(|case| case.score.is_none())
    }

    /// The cases that say something of the solution, as one on which the referee broke does not.
    pub fn by_key(&self) -> HashMap<(&str, &str), &Entry> {
        let telling = (self.cases.iter()).filter(|case| case.verdict != Verdict::JuryFailed);
        telling.map(|case| (case.key(), case)).collect()
    }
}

pub struct History {
    folder: PathBuf,
    /// Oldest first.
    pub runs: Vec<Run>,
}

impl History {
    /// A run whose record is damaged is left out, with a warning.
    pub fn load(out: &Path) -> Result<Self> {
        let mut history = Self {
            folder: out.join("runs"),
            runs: Vec::new(),
        };
        for number in history.numbers()? {
            let path = history.folder_of(number).join(RECORD);
            // A run has none until it ends.
            if path.exists() {
                let text = files::read_text(&path);
                match text.and_then(|text| Ok(serde_json::from_str(&text)?)) {
                    Ok(run) => history.runs.push(Run { number, ..run }),
                    Err(error) => terminal::warning(format!(
                        "run {number} is left out: {}: {error:#}",
                        files::short(&path).display()
                    )),
                }
            }
        }
        Ok(history)
    }

    fn numbers(&self) -> Result<Vec<u64>> {
        let names = entry_names(&self.folder)?;
        let mut numbers: Vec<u32> = names.iter().flat_map(|name| name.parse()).collect();
        numbers.sort_unstable();
        Ok(numbers.into_iter().map(u64::from).collect())
    }

    pub fn folder_of(&self, number: u64) -> PathBuf {
        self.folder.join(number.to_string())
    }

    pub fn bundle_of(&self, number: u64) -> PathBuf {
        self.folder_of(number).join("bundle.rs")
    }

    /// Makes the next run's folder, and gives its number. Runs that start together get one each.
    pub fn begin(&self) -> Result<u64> {
        let failure = || format!("cannot make a folder in {}", self.folder.display());
        fs::create_dir_all(&self.folder).with_context(failure)?;
        let mut number = self.numbers()?.last().map_or(1, |last| last + 1);
        loop {
            match fs::create_dir(self.folder_of(number)) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
                made => return made.map(|()| number).with_context(failure),
            }
        }
    }

    pub fn add(&mut self, run: Run) -> Result<()> {
        let path = self.folder_of(run.number).join(RECORD);
        files::replace(&path, serde_json::to_vec(&run)?)?;
        self.runs.push(run);
        Ok(())
    }

    /// The same as the free function, with an error that says what there is.
    pub fn find(&self, typed: &str) -> Result<&Run> {
        if let Some(run) = find(&self.runs, typed) {
            return Ok(run);
        }
        let folder = files::short(&self.folder).display();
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
pub fn find<'r>(runs: &'r [Run], typed: &str) -> Option<&'r Run> {
    (runs.iter().rfind(|run| run.label == typed))
        .or_else(|| runs.iter().find(|run| typed.parse() == Ok(run.number)))
        .or(runs.last().filter(|_| typed == "last"))
}
