//! The problems of yosupo06/library-checker-problems.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use cpw_judge::{Cancelled, Case};
use serde::Deserialize;
use toml::{Table, Value};

use super::generate::{self, Input};
use super::package::Package;
use crate::files;

use crate::workspace::{Settings, is_file_name, located};

/// MiB, for every problem on that judge.
const MEMORY: u64 = 1024;
const MAX_CASES: usize = 10_000;

#[derive(Deserialize)]
struct Info {
    timelimit: Option<f64>,
    checker: Option<PathBuf>,
    #[serde(default)]
    tests: Vec<Tests>,
    #[serde(default)]
    solutions: Vec<Solution>,
    #[serde(default)]
    params: Table,
}

/// The cases of one generator, or of one series of files such as `example_00.in`.
#[derive(Deserialize)]
struct Tests {
    name: String,
    number: u16,
}

#[derive(Deserialize)]
struct Solution {
    name: String,
    #[serde(default)]
    function: bool,
}

pub fn read(root: &Path, _: &Path, cancelled: Cancelled) -> Result<Option<Package>> {
    let text = files::read_text(&root.join("info.toml"))?;
    let info: Info = toml::from_str(&text).map_err(|error| anyhow!(located(&text, &error)))?;
    if info.timelimit.is_none() {
        return Ok(None);
    }
    let real = root.canonicalize()?;
    let cache = files::cache_folder("packages", &real)?;
    let common = real
        .ancestors()
        .map(|above| above.join("common"))
        .find(|folder| folder.is_dir());
    let headers: Vec<_> = write_params(&info.params, &cache)?
        .into_iter()
        .chain(common)
        .collect();

    let inputs = inputs(&info.tests, &real)?;
    let mut package = Package {
        settings: Settings {
            time_limit: info.timelimit,
            memory_limit: Some(MEMORY),
            checker: Some(root.join(info.checker.unwrap_or("checker.cpp".into())))
                .filter(|checker| checker.exists()),
            ..Settings::default()
        },
        graders: graders(&info.solutions, &real),
        headers,
        ..Package::default()
    };
    let is_whole = |case: Case| case.input.is_file() && case.answer.iter().all(|a| a.is_file());
    let solution = real.join("sol").join("correct.cpp");
    if inputs
        .iter()
        .all(|input| is_whole(generate::case_in(root, &input.case)))
        || !solution.is_file()
    {
        let found = cpw_judge::CaseFolder::read(root)?;
        let is_own = |case: &Case| case.input.starts_with(root.join("in"));
        package.cases = found.cases.into_iter().filter(is_own).collect();
    } else {
        package.cases = generate::cases(&cache, &inputs, &solution, &package, cancelled)?;
    }
    Ok(Some(package))
}

/// Writes the header that the package's programs expect to be generated, and gives the folders in
/// which both `"params.h"` and `"../params.h"` lead to it.
fn write_params(params: &Table, cache: &Path) -> Result<[PathBuf; 2]> {
    let mut header = String::new();
    for (name, value) in params {
        let cast = if matches!(value, Value::Integer(_)) {
            "(long long)"
        } else {
            ""
        };
        writeln!(header, "#define {name} {cast}{value}")?;
    }
    let (path, below) = (cache.join("params.h"), cache.join("in"));
    if files::read_text(&path).ok().as_ref() != Some(&header) {
        files::replace(&path, header)?;
    }
    std::fs::create_dir_all(&below)?;
    Ok([cache.into(), below])
}

fn inputs(tests: &[Tests], root: &Path) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for Tests { name, number } in tests {
        ensure!(
            is_file_name(name),
            "the test `{name}` must be a file's name with no folder"
        );
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        for index in 0..*number {
            let case = format!("{stem}_{index:02}");
            let (file, arguments) = match extension {
                "in" => (format!("{case}.in"), None),
                _ => (name.clone(), Some(vec![index.to_string()])),
            };
            let source = root.join("gen").join(file);
            inputs.push(Input {
                case,
                source,
                arguments,
            });
        }
        ensure!(
            inputs.len() <= MAX_CASES,
            "it has more than {MAX_CASES} cases"
        );
    }
    Ok(inputs)
}

fn graders(solutions: &[Solution], root: &Path) -> HashMap<PathBuf, PathBuf> {
    let grader = root.join("grader").join("grader.cpp");
    let functions = solutions.iter().filter(|solution| solution.function);
    functions
        .map(|solution| (root.join("sol").join(&solution.name), grader.clone()))
        .collect()
}
