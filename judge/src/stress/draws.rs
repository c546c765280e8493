//! A generator's random choices, in the text that `cplib::random` records and replays.

use std::fmt::Write as _;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The place in a generator's source that asked for a draw.
pub type Site = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    pub site: Site,
    /// In `0..=max`; lower is simpler.
    pub value: u64,
    pub max: u64,
}

/// Reads a record: one `SITE VALUE MAX` a line.
pub fn parse_record(record: &str) -> Option<Vec<Draw>> {
    let draw = |line: &str| {
        let mut numbers = line.split(' ').map(|word| word.parse().ok());
        Some(Draw {
            site: numbers.next()??,
            value: numbers.next()??,
            max: numbers.next()??,
        })
    };
    record.lines().map(draw).collect()
}

/// Writes a script: how many draws the generator may make, then one `SITE VALUE` a line.
pub fn script(draws: &[Draw], allowed: usize) -> String {
    let mut script = format!("{allowed}\n");
    for Draw { site, value, .. } in draws {
        writeln!(script, "{site} {value}").expect("a string grows");
    }
    script
}

/// An input, as far as the shrinker needs to know it, and the draws that made it.
#[derive(Clone, Debug)]
pub struct Sample {
    pub draws: Vec<Draw>,
    pub tokens: usize,
    pub fingerprint: u64,
}

impl Sample {
    pub fn new(input: &[u8], draws: Vec<Draw>) -> Self {
        Self {
            draws,
            tokens: count_tokens(input),
            fingerprint: fingerprint(input),
        }
    }

    /// Fewer tokens, else fewer draws, else lower draws first. No chain of these is endless.
    pub fn is_simpler_than(&self, other: &Self) -> bool {
        let size = |sample: &Self| (sample.tokens, sample.draws.len());
        let by_size = size(self).cmp(&size(other));
        by_size
            .then_with(|| self.values().cmp(other.values()))
            .is_lt()
    }

    fn values(&self) -> impl Iterator<Item = u64> {
        self.draws.iter().map(|draw| draw.value)
    }
}

pub fn count_tokens(input: &[u8]) -> usize {
    let tokens = input.split(u8::is_ascii_whitespace);
    tokens.filter(|token| !token.is_empty()).count()
}

pub fn fingerprint(data: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    data.hash(&mut hasher);
    hasher.finish()
}
