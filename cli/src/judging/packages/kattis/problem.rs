//! `problem.yaml`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::files;
use crate::judging::packages::yaml::{self, OtherKeys, Words, expect_one_of};
use crate::programs::Constants;

const KEYS: &str = "problem_format_version type validation validator_flags limits grading scoring \
    constants languages allow_file_writing name uuid version author credits source source_url \
    license rights_owner embargo_until keywords comment verified";
const LIMIT_KEYS: &str = "time_limit time_multiplier time_multipliers time_resolution memory output \
    code validation_passes validation_time validation_memory validation_output time_safety_margin \
    compilation_time compilation_memory generator_time visualizer_time";
const VERSIONS: &str = "legacy legacy-icpc 2023-07-draft 2023-07 2025-09-draft 2025-09 draft";
const KINDS: &str = "pass-fail scoring interactive multi-pass submit-answer default custom score";

/// Besides `data`, any of these tells a package from another tool's folder with a `problem.yaml`.
const FOLDERS: [&str; 6] = [
    "submissions",
    "problem_statement",
    "statement",
    "input_validators",
    "output_validator",
    "output_validators",
];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Problem {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kind: Words,
    pub validation: Words,
    validator_flags: Words,
    #[serde(deserialize_with = "or_default")]
    pub limits: Limits,
    #[serde(alias = "scoring", deserialize_with = "or_default")]
    pub grading: Grading,
    #[serde(deserialize_with = "or_default")]
    constants: BTreeMap<String, Value>,
    languages: Words,
    pub allow_file_writing: Option<bool>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Default, Deserialize)]
pub struct Limits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    pub time_resolution: Option<f64>,
    pub memory: Option<u64>,
    pub output: Option<u64>,
    pub code: Option<u64>,
    pub validation_passes: Option<u32>,
    pub validation_time: Option<u16>,
    pub validation_memory: Option<u32>,
    #[serde(flatten)]
    other: OtherKeys,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
    #[serde(flatten)]
    other: OtherKeys,
}

/// All but `objective` predate `testdata.yaml`, and hold for every group.
#[derive(Default, Deserialize)]
pub struct Grading {
    pub objective: Option<String>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub on_reject: Option<String>,
}

/// A key with nothing but comments below it is null.
fn or_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: Default + Deserialize<'de>,
{
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

impl Problem {
    /// `None` if `root` is no Kattis package. One of DOMjudge's may lack the file.
    pub fn read(root: &Path) -> Result<Option<Self>> {
        let file = root.join("problem.yaml");
        let text = file
            .is_file()
            .then(|| files::read_text(&file))
            .transpose()?;
        let parsed = yaml::parse::<Self>(&text.unwrap_or_default());
        if !root.join("data").is_dir() {
            let has_key = |problem: &Self| {
                problem.problem_format_version.is_some() || !problem.validation.0.is_empty()
            };
            let has_folder = FOLDERS.iter().any(|name| root.join(name).is_dir());
            ensure!(
                !(has_folder || parsed.as_ref().is_ok_and(has_key)),
                "it has no folder `data`, so its tests are missing or not yet generated"
            );
            return Ok(None);
        }
        let problem = parsed?;
        problem.other.check(KEYS)?;
        problem.limits.other.check(LIMIT_KEYS)?;
        if let Some(multipliers) = &problem.limits.time_multipliers {
            multipliers
                .other
                .check("ac_to_time_limit time_limit_to_tle")?;
        }
        if let Some(version) = &problem.problem_format_version {
            expect_one_of("`problem_format_version`", version, VERSIONS)?;
        }
        for word in problem.kinds() {
            expect_one_of("type of problem", &word.to_lowercase(), KINDS)?;
        }
        ensure!(
            !problem.is("submit-answer"),
            "a `submit-answer` problem takes answers, not a program"
        );
        Ok(Some(problem))
    }

    /// Whether `type` or `validation` has this word.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds().any(|word| word.eq_ignore_ascii_case(kind))
    }

    fn kinds(&self) -> impl Iterator<Item = &String> {
        self.kind.0.iter().chain(&self.validation.0)
    }

    pub fn is_legacy(&self) -> bool {
        (self.problem_format_version.as_ref()).is_none_or(|name| name.starts_with("legacy"))
    }

    pub fn validator_flags(&self) -> Vec<String> {
        self.validator_flags.0.clone()
    }

    pub fn languages(&self) -> Option<Vec<String>> {
        let names = &self.languages.0;
        (!names.is_empty() && names != &["all"]).then(|| names.clone())
    }

    /// A legacy package has no key for it, so judging systems write it beside `problem.yaml`.
    pub fn time_limit(&self, root: &Path) -> Result<Option<f64>> {
        let mut limit = self.limits.time_limit;
        for file in [".timelimit", "domjudge-problem.ini"] {
            if !root.join(file).is_file() {
                continue;
            }
            for line in files::read_text(&root.join(file))?
                .to_lowercase()
                .split(['\r', '\n'])
            {
                let bare = (file == ".timelimit").then_some(("timelimit", line));
                let (key, value) = bare.or(line.split_once('=')).unwrap_or_default();
                match (key.trim(), value.trim().trim_matches(['\'', '"'])) {
                    (_, "") => {}
                    ("timelimit", seconds) if limit.is_none() => {
                        let seconds = seconds.parse();
                        limit = Some(
                            seconds.with_context(|| format!("{file} has no number of seconds"))?,
                        );
                    }
                    (key @ ("special_run" | "special_compare" | "special_compare_args"), _) => {
                        ensure!(
                            self.is("custom"),
                            "`{key}` in {file} refers to a program that only its DOMjudge has"
                        );
                    }
                    _ => {}
                }
            }
        }
        Ok(limit)
    }

    /// A constant may be a map, whose keys are variants such as `{{name.tex}}`.
    pub fn constants(&self, root: &Path) -> Result<Constants> {
        let mut values = BTreeMap::new();
        for (name, constant) in &self.constants {
            let variants = match constant {
                Value::Object(variants) => {
                    Vec::from_iter(variants.iter().map(|(key, value)| (&**key, value)))
                }
                value => vec![("value", value)],
            };
            for (variant, value) in variants {
                let text = match value {
                    Value::String(text) => text.clone(),
                    Value::Number(number) => number.to_string(),
                    _ => bail!("the constant `{name}` must be a number or a string"),
                };
                if variant == "value" {
                    values.insert(name.clone(), text.clone());
                }
                values.insert(format!("{name}.{variant}"), text);
            }
        }
        let root = root.canonicalize()?;
        Ok(Constants { root, values })
    }
}

impl Limits {
    /// From the slowest accepted submission's time to the time limit.
    pub fn multiplier(&self, is_legacy: bool) -> f64 {
        let newer = self
            .time_multipliers
            .as_ref()
            .and_then(|all| all.ac_to_time_limit);
        (newer.or(self.time_multiplier)).unwrap_or(if is_legacy { 5.0 } else { 2.0 })
    }
}
