//! The Kattis problem package format: its legacy version, and those from 2023 on.

mod data;
mod problem;
mod scoring;
mod submissions;
mod validators;

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpw_judge::{Cancelled, Case, Limits, MIB};

use super::package::{CaseRules, Derivation, Gap, Package};
use crate::workspace::{Protocol, Settings, is_time_limit};
use data::{Config, Folder};
use problem::Problem;

/// problemtools' defaults: MiB for a solution, and seconds and MiB for a validator.
const USUAL_MEMORY: u64 = 1024;
const USUAL_OUTPUT: u64 = 8;
const USUAL_VALIDATION_TIME: u64 = 60;
const USUAL_VALIDATION_MEMORY: u64 = 2048;

/// Kattis compiles C++23. Older packages have programs that only an older standard takes.
const CPP_STANDARDS: &[&str] = &["gnu++2b", "gnu++17", "gnu++14"];

pub fn read(root: &Path, _: Cancelled) -> Result<Option<Package>> {
    let Some(problem) = Problem::read(root)? else {
        return Ok(None);
    };
    let limits = &problem.limits;
    let mut validators = validators::find(root, &problem)?.into_iter();
    let first = validators.next();
    let is_interactive = problem.is("interactive");
    let has_validator = first.is_some();
    let mut package = Package {
        settings: Settings {
            time_limit: problem.time_limit(root)?,
            memory_limit: Some(limits.memory.unwrap_or(USUAL_MEMORY)),
            protocol: Some(Protocol::Kattis),
            checker: first.clone().filter(|_| !is_interactive),
            interactor: first.filter(|_| is_interactive),
            ..Settings::default()
        },
        further_checkers: validators.collect(),
        jury_limits: Some(Limits {
            time: Duration::from_secs(
                limits
                    .validation_time
                    .map_or(USUAL_VALIDATION_TIME, u64::from),
            ),
            memory: limits
                .validation_memory
                .map_or(0, u64::from)
                .max(USUAL_VALIDATION_MEMORY)
                * MIB,
            ..Limits::default()
        }),
        output_limit: Some(limits.output.unwrap_or(USUAL_OUTPUT)),
        passes: limits
            .validation_passes
            .or(problem.is("multi-pass").then_some(2)),
        ..Package::default()
    };
    package.additions.constants = problem.constants(root)?;
    package.additions.cpp_standards = Some(CPP_STANDARDS);
    package.submissions.languages = problem.languages();
    package.submissions.source_kib = limits.code;
    package.submissions.include = Some(root.join("include")).filter(|folder| folder.is_dir());

    let data = data::read(
        root,
        &package.additions.constants,
        is_interactive,
        &mut package.gaps,
    )?;
    let rules_of = |config: &Config, files: Option<&Path>| {
        let flags = [problem.validator_flags(), config.validator_flags()].concat();
        let has_folder = files.is_some() || problem.allow_file_writing == Some(true);
        anyhow::Ok(CaseRules {
            comparison: (!has_validator)
                .then(|| validators::default_comparison(&flags))
                .transpose()?,
            validator_flags: flags,
            arguments: config.arguments(),
            working_files: has_folder.then(|| files.map(Into::into).into_iter().collect()),
            ..CaseRules::default()
        })
    };
    let secret = data
        .subfolders()
        .find(|folder| folder.name == "data/secret");
    package.usual_rules = rules_of(&secret.unwrap_or(&data).config, None)?;
    for test in data.tests() {
        let rules = rules_of(&test.config, test.files.as_deref())?;
        package.case_rules.insert(test.case.name.clone(), rules);
        package.cases.push(test.case.clone());
    }
    Case::sort(&mut package.cases);
    if problem.is("scoring") {
        scoring::add(&mut package, &data, &problem)?;
    }
    note_unsupported(root, &data, &mut package.gaps);
    package.derivation = derivation(root, &problem, &package)?;
    Ok(Some(package))
}

/// The steps of Kattis's judging that are not taken here.
fn note_unsupported(root: &Path, data: &Folder, gaps: &mut Vec<Gap>) {
    let mut add = |name: &str, reason: &str| {
        let (name, reason) = (name.to_owned(), reason.to_owned());
        gaps.push(Gap { name, reason });
    };
    if root.join("static_validator").exists() {
        add(
            "static_validator",
            "cpw does not run a validator on a solution's source",
        );
    }
    if data
        .folders()
        .any(|folder| folder.config.grading.as_deref() == Some("custom"))
    {
        add(
            "graders",
            "cpw does not run the grader that `grading: custom` calls for",
        );
    }
}

/// `None` if no submission that must be in time is in a language that can be run.
fn derivation(root: &Path, problem: &Problem, package: &Package) -> Result<Option<Derivation>> {
    let multiplier = problem.limits.multiplier(problem.is_legacy());
    let step = problem.limits.time_resolution.unwrap_or(1.0);
    ensure!(
        (1.0..=1000.0).contains(&multiplier) && step >= 0.001 && is_time_limit(&step),
        "the time multiplier must be from 1 to 1000, and `time_resolution` from 0.001 to 86400"
    );
    if package.settings.time_limit.is_some() {
        return Ok(None);
    }
    let submissions = submissions::in_time(root, problem.is_legacy())?;
    Ok((!submissions.is_empty()).then(|| Derivation {
        submissions,
        cases: package.cases.clone(),
        multiplier,
        step: Duration::from_secs_f64(step),
    }))
}
