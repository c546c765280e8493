//! The values that the settings and flags of a scored problem take.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_SEEDS: u64 = 100_000;

/// Whether higher or lower scores are better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    #[serde(alias = "Max", alias = "MAX")]
    Max,
    #[serde(alias = "Min", alias = "MIN")]
    Min,
}

/// Written as a Rust range is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Seeds {
    start: u64,
    end: u64,
}

impl Seeds {
    pub const USUAL: Self = Self { start: 0, end: 100 };

    pub fn range(self) -> Range<u64> {
        self.start..self.end
    }
}

impl FromStr for Seeds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let ends = text
            .split_once("..")
            .and_then(|(start, end)| Some((start.trim().parse().ok()?, end.trim().parse().ok()?)));
        match ends {
            Some((start, end)) if start < end && end - start <= MAX_SEEDS => {
                Ok(Self { start, end })
            }
            _ => Err(format!(
                "give 1 to {MAX_SEEDS} seeds as A..B, where B is not included, such as 0..100"
            )),
        }
    }
}

impl TryFrom<String> for Seeds {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.range())
    }
}
