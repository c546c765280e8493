//! The Kattis problem package format: its legacy version, and those from 2023 on.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Cancelled, CaseFolder, Tolerance};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::package::{Pace, Package};
use crate::files;
use crate::programs::is_source;
use crate::workspace::{Protocol, Settings, entry_names, files_below, is_time_limit};

/// problemtools' defaults, in MiB.
const USUAL_MEMORY: u64 = 1024;
const USUAL_OUTPUT: u64 = 8;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Problem {
    problem_format_version: Option<Words>,
    #[serde(rename = "type")]
    kind: Option<Words>,
    validation: Option<Words>,
    validator_flags: Option<Words>,
    limits: Option<Limits>,
}

#[derive(Default, Deserialize)]
struct Limits {
    time_limit: Option<f64>,
    memory: Option<u64>,
    output: Option<u64>,
    validation_passes: Option<u32>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
}

#[derive(Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

/// The settings of a folder of cases, or of one case.
#[derive(Default, Deserialize)]
struct Group {
    #[serde(alias = "output_validator_args")]
    output_validator_flags: Option<Words>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "words, or a list of them")]
enum Words {
    Text(String),
    Number(serde_json::Number),
    List(Vec<Words>),
}

fn words(words: Option<Words>) -> Vec<String> {
    match words {
        None => Vec::new(),
        Some(Words::Text(text)) => text.split_whitespace().map(str::to_owned).collect(),
        Some(Words::Number(number)) => vec![number.to_string()],
        Some(Words::List(list)) => (list.into_iter())
            .flat_map(|word| match word {
                Words::Text(whole) => vec![whole],
                other => self::words(Some(other)),
            })
            .collect(),
    }
}

pub fn read(root: &Path, folder: &Path, _: Cancelled) -> Result<Option<Package>> {
    let data = root.join("data");
    if !data.is_dir() {
        return Ok(None);
    }
    let problem: Problem = yaml(&root.join("problem.yaml"))?;
    let limits = problem.limits.unwrap_or_default();
    let traits = [words(problem.kind), words(problem.validation)].concat();
    let is = |word: &str| traits.iter().any(|own| own.eq_ignore_ascii_case(word));
    ensure!(!is("submit-answer"), "it takes answers, not a program");
    let version = words(problem.problem_format_version);
    let is_legacy = version.iter().all(|name| name.starts_with("legacy"));
    // Later versions have no key for it.
    let has_validator = !is_legacy && root.join("output_validators").is_dir()
        || root.join("output_validator").is_dir();
    let is_custom = is("custom") || is("interactive") || has_validator;
    let validator = is_custom.then(|| validator(root)).transpose()?;
    let (interactor, checker) = match is("interactive") {
        true => (validator, None),
        false => (None, validator),
    };

    let CaseFolder {
        mut cases,
        mut orphans,
    } = CaseFolder::read(folder)?;
    if folder == root {
        let parts = ["sample", "secret"].map(|part| data.join(part));
        let is_data = |file: &Path| parts.iter().any(|part| file.starts_with(part));
        cases.retain(|case| is_data(&case.input));
        orphans.retain(|answer| is_data(answer));
    }
    let common = words(problem.validator_flags);
    let mut groups = HashMap::new();
    let mut validator_flags = HashMap::new();
    for case in &cases {
        let own = group_flags(root, &case.input, &mut groups)?;
        validator_flags.insert(case.name.clone(), [common.clone(), own].concat());
    }
    Ok(Some(Package {
        settings: Settings {
            time_limit: limits
                .time_limit
                .map_or_else(|| stated_time_limit(root), |t| Ok(Some(t)))?,
            memory_limit: Some(limits.memory.unwrap_or(USUAL_MEMORY)),
            protocol: Some(Protocol::Kattis),
            checker,
            interactor,
            ..Settings::default()
        },
        output_limit: Some(limits.output.unwrap_or(USUAL_OUTPUT)),
        passes: limits.validation_passes.or(is("multi-pass").then_some(2)),
        includes: Some(root.join("include")).filter(|folder| folder.is_dir()),
        pace: pace(root, &limits, is_legacy)?,
        cases,
        orphans,
        validator_flags,
        ..Package::default()
    }))
}

/// A file that is missing or empty sets nothing.
fn yaml<T: Default + DeserializeOwned>(path: &Path) -> Result<T> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let parsed: Option<T> = yaml_serde::from_str(&files::read_text(path)?)?;
    Ok(parsed.unwrap_or_default())
}

/// A legacy package has no key for it, so judges write it beside `problem.yaml`.
fn stated_time_limit(root: &Path) -> Result<Option<f64>> {
    for (file, key) in [(".timelimit", ""), ("domjudge-problem.ini", "timelimit")] {
        if root.join(file).is_file() {
            let text = files::read_text(&root.join(file))?;
            let mut values = text
                .lines()
                .filter_map(|line| line.trim().strip_prefix(key));
            if let Some(value) = values.find(|value| !value.is_empty()) {
                let seconds = value.trim_matches([' ', '=', '\'', '"']).parse();
                return seconds
                    .map(Some)
                    .with_context(|| format!("{file} has no number of seconds"));
            }
        }
    }
    Ok(None)
}

/// `None` if no accepted submission is in a language that can be run.
fn pace(root: &Path, limits: &Limits, is_legacy: bool) -> Result<Option<Pace>> {
    let newer = limits.time_multipliers.as_ref();
    let stated = newer
        .and_then(|all| all.ac_to_time_limit)
        .or(limits.time_multiplier);
    let multiplier = stated.unwrap_or(if is_legacy { 5.0 } else { 2.0 });
    let step = limits.time_resolution.unwrap_or(1.0);
    ensure!(
        (1.0..=1000.0).contains(&multiplier) && step >= 0.001 && is_time_limit(&step),
        "the time multiplier must be from 1 to 1000, and `time_resolution` from 0.001 to 86400"
    );
    let folder = root.join("submissions").join("accepted");
    let mut accepted = Vec::from_iter(entry_names(&folder)?.iter().map(|name| folder.join(name)));
    let has_source = |names: Vec<String>| names.iter().any(|name| is_source(Path::new(name)));
    accepted.retain(|path| is_source(path) || files_below(path).is_ok_and(has_source));
    Ok((!accepted.is_empty()).then(|| Pace {
        root: root.into(),
        accepted,
        multiplier,
        step: Duration::from_secs_f64(step),
    }))
}

/// The program in `output_validator`, or the one file or folder in `output_validators`.
fn validator(root: &Path) -> Result<PathBuf> {
    let folders = ["output_validator", "output_validators"].map(|name| root.join(name));
    let Some(folder) = folders.into_iter().find(|folder| folder.is_dir()) else {
        bail!("it calls for a validator, and has no folder `output_validator`");
    };
    let entries = Vec::from_iter(entry_names(&folder)?.iter().map(|name| folder.join(name)));
    let inner: Vec<_> = entries.iter().filter(|entry| entry.is_dir()).collect();
    let has_program = entries
        .iter()
        .any(|entry| is_source(entry) || entry.ends_with("run"));
    Ok(match (&entries[..], &inner[..]) {
        ([only], _) => only.clone(),
        _ if has_program => folder,
        (_, [only]) => (*only).clone(),
        _ => bail!("{} must hold one validator", folder.display()),
    })
}

/// The flags of the case itself, or else of the nearest folder above it that has any.
fn group_flags(
    root: &Path,
    input: &Path,
    known: &mut HashMap<PathBuf, Option<Vec<String>>>,
) -> Result<Vec<String>> {
    let above = input
        .ancestors()
        .skip(1)
        .take_while(|folder| *folder != root);
    let of_folders =
        above.flat_map(|folder| ["test_group.yaml", "testdata.yaml"].map(|name| folder.join(name)));
    for file in [input.with_extension("yaml")].into_iter().chain(of_folders) {
        if !known.contains_key(&file) {
            let group: Group = yaml(&file).with_context(|| file.display().to_string())?;
            known.insert(
                file.clone(),
                group.output_validator_flags.map(|flags| words(Some(flags))),
            );
        }
        if let Some(flags) = &known[&file] {
            return Ok(flags.clone());
        }
    }
    Ok(Vec::new())
}

/// How Kattis compares when a package brings no validator.
#[derive(Default)]
pub struct DefaultValidator {
    pub heeds_case: bool,
    pub heeds_space: bool,
    pub tolerance: Option<Tolerance>,
}

impl DefaultValidator {
    pub fn with(flags: &[String]) -> Result<Self> {
        let (mut validator, mut flags) = (Self::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut error = || {
                let number = flags.next().and_then(|text| text.parse().ok());
                let number = number.filter(|error| (0.0..f64::INFINITY).contains(error));
                number.with_context(|| {
                    format!("the validator flag `{flag}` needs a number, such as 1e-6")
                })
            };
            let old = validator.tolerance.unwrap_or_default();
            let (absolute, relative) = match flag.as_str() {
                "case_sensitive" | "space_change_sensitive" => {
                    validator.heeds_case |= flag == "case_sensitive";
                    validator.heeds_space |= flag == "space_change_sensitive";
                    continue;
                }
                "float_absolute_tolerance" => (error()?, old.relative),
                "float_relative_tolerance" => (old.absolute, error()?),
                "float_tolerance" => error().map(|error| (error, error))?,
                _ => bail!("Kattis's default validator has no flag `{flag}`"),
            };
            validator.tolerance = Some(Tolerance { absolute, relative });
        }
        Ok(validator)
    }
}
