//! `problem.toml`: where a problem comes from, its limits, and how its answers are compared.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use cpw_judge::{Limits, MIB, Rules};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::heuristic::{Objective, Seeds};
use crate::files;

/// MiB.
pub const MEMORY_LIMITS: RangeInclusive<u64> = 1..=1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub title: Option<String>,
    pub contest: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    /// Seconds.
    #[serde(deserialize_with = "time_limit")]
    pub time_limit: Option<f64>,
    /// MiB.
    #[serde(deserialize_with = "memory_limit")]
    pub memory_limit: Option<u64>,
    pub compare: Option<Compare>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ignore_case: bool,
    #[serde(deserialize_with = "tolerance")]
    pub tolerance: Option<f64>,
    /// See [`Self::has_exact_integers`].
    pub exact_integers: Option<bool>,
    /// A folder, suite or package to judge on, besides the cases beside `problem.toml`. It is
    /// written relative to that file; `load` resolves it, and the other paths too.
    pub cases: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub protocol: Option<Protocol>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interactive: bool,
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    pub objective: Option<Objective>,
    pub scorer: Option<PathBuf>,
    pub tester: Option<PathBuf>,
    /// The folder of inputs that `score` takes.
    pub inputs: Option<PathBuf>,
    #[serde(skip_serializing)]
    pub seeds: Option<Seeds>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub allow_zero: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    Tokens,
    #[serde(alias = "exact")]
    #[value(alias = "exact")]
    Lines,
    // Several answers are right, and there is no checker to tell which.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl From<Protocol> for cpw_judge::Protocol {
    fn from(protocol: Protocol) -> Self {
        match protocol {
            Protocol::Testlib => Self::Testlib,
            Protocol::Kattis => Self::Kattis,
        }
    }
}

impl Settings {
    pub const FILE_NAME: &str = "problem.toml";
    /// What `listen` sets when the samples' answers are decimals.
    pub const GUESSED_TOLERANCE: f64 = 1e-6;

    /// The settings in a folder of cases; the defaults if it has no `problem.toml`.
    pub fn load(cases_dir: &Path) -> Result<Self> {
        let path = cases_dir.join(Self::FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let mut settings = Self::parse(&files::read_text(&path)?)
            .map_err(|error| anyhow!("{}, {error}", path.display()))?;
        for path in [
            &mut settings.cases,
            &mut settings.checker,
            &mut settings.interactor,
            &mut settings.scorer,
            &mut settings.tester,
            &mut settings.inputs,
        ] {
            *path = path.take().map(|path| cases_dir.join(path));
        }
        Ok(settings)
    }

    /// The settings of the first of `folders` that has any.
    pub fn of_first<'f>(mut folders: impl Iterator<Item = &'f PathBuf>) -> Result<Self> {
        let found = folders.find(|folder| folder.join(Self::FILE_NAME).exists());
        found.map_or_else(|| Ok(Self::default()), |folder| Self::load(folder))
    }

    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        Limits {
            time: self.time_limit.map_or(usual.time, Duration::from_secs_f64),
            memory: self.memory_limit.map_or(usual.memory, |mib| mib * MIB),
            ..usual
        }
    }

    pub fn chooses_comparison(&self) -> bool {
        self.compare.is_some() || self.ignore_case || self.tolerance.is_some()
    }

    /// Whether `listen` wrote these. It gives every problem a title, which a user has no need of.
    pub fn is_imported(&self) -> bool {
        self.title.is_some()
    }

    /// Whether the tolerance leaves the answer's integers alone. By default a guessed one does,
    /// since no statement has said that a count or an index may be off.
    pub fn has_exact_integers(&self) -> bool {
        let is_guessed = self.is_imported() && self.tolerance == Some(Self::GUESSED_TOLERANCE);
        self.exact_integers.unwrap_or(is_guessed)
    }

    /// How a solution is run, with nothing on how its output is judged.
    pub fn plain_rules(&self) -> Rules {
        Rules {
            limits: self.limits(),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..Rules::default()
        }
    }

    /// The files that the program reads and writes in place of the standard streams.
    pub fn file_names(&self) -> [Option<&str>; 2] {
        [&self.input_file, &self.output_file].map(Option::as_deref)
    }

    pub fn parse(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| anyhow!(located(text, &error)))
    }
}

/// A mistake in a TOML file, with its line.
pub fn located(text: &str, error: &toml::de::Error) -> String {
    let offset = error.span().map_or(0, |span| span.start);
    let index = text.bytes().take(offset).filter(|&b| b == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    format!("line {}: {}\n{line}", index + 1, explain(error.message()))
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`" to lead with the likely key.
fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown field")
        && let Some(key) = quoted.next()
        && let Some(meant) = super::nearest(key, quoted)
    {
        return format!("unknown key `{key}`; did you mean `{meant}`?");
    }
    message.replacen("unknown field", "unknown key", 1)
}

fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    holds: impl Fn(&T) -> bool,
    rule: &str,
) -> Result<Option<T>, D::Error> {
    match T::deserialize(deserializer) {
        Ok(value) if holds(&value) => Ok(Some(value)),
        _ => Err(D::Error::custom(rule)),
    }
}

fn time_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let rule = "`time_limit` is a number of seconds, above 0 and at most 86400, such as 2.5";
    checked(deserializer, is_time_limit, rule)
}

pub fn is_time_limit(seconds: &f64) -> bool {
    *seconds > 0.0 && *seconds <= 86_400.0
}

fn memory_limit<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    let rule = "`memory_limit` is a whole number of MiB, from 1 to 1048576, such as 256";
    checked(deserializer, |mib| MEMORY_LIMITS.contains(mib), rule)
}

fn tolerance<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<f64>, D::Error> {
    let rule = "`tolerance` is a number, 0 or more and below 1, such as 1e-6";
    checked(deserializer, |error| (0.0..1.0).contains(error), rule)
}

fn file_name<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let rule = "this key takes a file's name with no folder, such as \"input.txt\"";
    checked(deserializer, |name: &String| is_file_name(name), rule)
}

/// Whether `name` stays inside the folder that it is joined to, on every system.
pub fn is_file_name(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || matches!(c, '/' | '\\' | ':');
    !matches!(name, "" | "." | "..") && name.len() <= 255 && !name.contains(is_special)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_names_its_line_and_key() {
        for (text, expected) in [
            (
                "judge = 'cses'\r\n\r\ntime_limt = 2",
                "line 3: unknown key `time_limt`; did you mean `time_limit`?",
            ),
            ("Tolerance = 1", "did you mean `tolerance`?"),
            ("\ntime_limit = '2s'", "line 2: `time_limit` is a number"),
            ("time_limit = nan", "`time_limit` is a number"),
            ("memory_limit = 0", "`memory_limit` is a whole number"),
            ("tolerance = -1", "`tolerance` is a number"),
            ("tolerance = 1e6", "below 1"),
            ("input_file = '../x'", "no folder"),
            ("compare = 'word'", "`tokens`"),
        ] {
            let error = Settings::parse(text).unwrap_err().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }

    #[test]
    fn whole_seconds_are_a_time_limit() {
        assert_eq!(
            Settings::parse("time_limit = 2").unwrap().time_limit,
            Some(2.0)
        );
    }
}
