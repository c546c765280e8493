//! What is stored of a run, in its `run.json`.

use std::collections::BTreeMap;

use cpw_judge::Verdict;
use cpw_tune::Objective;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::bundling::CodeCheck;

/// A run is starved if at least one case in this many is.
const STARVED_ONE_IN: usize = 10;

/// A score, or a figure that a solution printed.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Number(pub f64);

impl Serialize for Number {
    /// A whole number has no `.0`.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

/// The digests of an input's name and text. Scores are compared only where both are the same.
pub type Key = [u64; 2];

/// One case of one run.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Entry {
    pub name: String,
    /// The input's digest.
    pub input: String,
    pub verdict: Verdict,
    pub score: Option<Number>,
    /// CPU time.
    pub time_ms: f64,
    #[serde(default)]
    pub wall_ms: f64,
    pub memory_kib: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    /// Whether it earned its score while spending much of its time waiting for a core.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub starved: bool,
    /// What the solution printed on stderr as `NAME = 5`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub figures: BTreeMap<String, Number>,
    /// The machine that ran it, as `--on` named it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
    /// The kind of picture that is kept of its output.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Picture {
    Html,
    Svg,
}

impl Picture {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Svg => "svg",
        }
    }
}

impl Entry {
    pub fn key(&self) -> Key {
        [&self.name, &self.input].map(|text| xxh3_64(text.as_bytes()))
    }

    pub fn score(&self) -> Option<f64> {
        self.score.map(|score| score.0)
    }

    /// A case on which the scorer or the tester broke says nothing of the solution.
    pub fn is_judged(&self) -> bool {
        self.verdict != Verdict::JuryFailed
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
    /// Whether `--objective` chose it. Otherwise the run follows the problem's, if that changes.
    #[serde(default)]
    pub overrides_objective: bool,
    /// The digest of the scorer or the tester. The first release did not record it.
    #[serde(default)]
    pub referee: Option<String>,
    /// How many cases it was to have. It has fewer if it was stopped.
    pub planned: usize,
    pub bundle: Option<KeptBundle>,
    #[serde(default)]
    pub params: BTreeMap<String, Value>,
    pub cases: Vec<Entry>,
}

/// What `submit` needs to know of a run's bundle.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct KeptBundle {
    pub edition: u16,
    /// The first release recorded only `is_other_code`.
    pub code: Option<CodeCheck>,
    #[serde(default, skip_serializing)]
    pub is_other_code: bool,
    pub digest: Option<String>,
}

impl Run {
    pub fn failures(&self) -> impl Iterator<Item = &Entry> {
        self.cases.iter().filter(|case| case.score.is_none())
    }
}

/// Of the cases that have a score.
pub fn mean(scores: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    let scores = scores.into_iter().flatten();
    let (count, sum) = scores.fold((0, 0.0), |(count, sum), score| (count + 1, sum + score));
    (count > 0).then(|| sum / f64::from(count))
}

/// Whether so many cases waited for a core that their scores are not to be trusted.
pub fn is_starved(cases: &[Entry]) -> bool {
    let starved = cases.iter().filter(|case| case.starved).count();
    starved > 0 && starved * STARVED_ONE_IN >= cases.len()
}

/// It is stored, so it must be the same in every release.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    format!("{:016x}", xxh3_64(bytes.as_ref()))
}
