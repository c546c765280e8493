//! The problems of yosupo06/library-checker-problems, read as its `generate.py` reads them.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use cpw_judge::{Cancelled, Case, CaseFolder, Limits};
use serde::Deserialize;
use toml::{Table, Value};

use super::generate::case_in;
use super::package::{Gap, Generation, Input, Package};
use super::yaml::expect_one_of;
use crate::codecs::sha256;
use crate::files::{self, short};
use crate::programs::is_python;
use crate::workspace::{Settings, is_file_name, located};
use crate::{interrupt, sources};

/// MiB, for every problem of that site.
const MEMORY: u64 = 1024;
/// Some of its checkers take over 10 s on a right answer, and `generate.py` sets them no limit.
const CHECKER_TIME: Duration = Duration::from_secs(60);
const MAX_CASES: usize = 10_000;
/// `generate.py` compiles C++17, and some generators compile in no later standard. The site takes
/// solutions in C++23.
const CPP_STANDARDS: &[&str] = &["gnu++17", "gnu++2b"];
const KEYS: &str = "timelimit tests solutions params checker verifier title forum";

/// The SHA-256 of each input and answer, by the file's name.
type Hashes = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Info {
    timelimit: f64,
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

pub fn read(root: &Path, cancelled: Cancelled) -> Result<Option<Package>> {
    let text = files::read_text(&root.join("info.toml"))?;
    let mistake = |error| anyhow!(located(&text, &error));
    let keys: Table = toml::from_str(&text).map_err(mistake)?;
    let has = |path| root.join(path).is_file();
    let has_key = ["timelimit", "tests", "solutions"]
        .iter()
        .any(|key| keys.contains_key(*key));
    if !(has_key || has("sol/correct.cpp") || has("checker.cpp") || has("hash.json")) {
        return Ok(None);
    }
    keys.keys()
        .try_for_each(|key| expect_one_of("key", key, KEYS))?;
    let info: Info = toml::from_str(&text).map_err(mistake)?;
    let real = root.canonicalize()?;
    let hashes: Hashes = match has("hash.json") {
        true => serde_json::from_str(&files::read_text(&root.join("hash.json"))?)
            .context("cannot read hash.json")?,
        false => Hashes::new(),
    };
    // Only a package that was put together by hand may do without a checker.
    let needs_checker = info.checker.is_some() || has("hash.json") || has("verifier.cpp");
    let checker = root.join(info.checker.unwrap_or("checker.cpp".into()));
    ensure!(
        checker.exists() || !needs_checker,
        "its checker {} is missing",
        checker.display()
    );

    let mut package = Package {
        settings: Settings {
            time_limit: Some(info.timelimit),
            memory_limit: Some(MEMORY),
            checker: Some(checker).filter(|checker| checker.exists()),
            ..Settings::default()
        },
        jury_limits: Some(Limits {
            time: CHECKER_TIME,
            ..Limits::default().for_helper()
        }),
        ..Package::default()
    };
    let common = real
        .ancestors()
        .map(|above| above.join("common"))
        .find(|folder| folder.is_dir());
    package.additions.headers = write_params(&info.params)?
        .into_iter()
        .chain(common)
        .collect();
    package.additions.cpp_standards = Some(CPP_STANDARDS);
    package.submissions.grader_of = graders(&info.solutions, &real);

    let inputs = inputs(&info.tests, &real, &hashes)?;
    if inputs.is_empty() {
        ensure!(root.join("in").is_dir(), "it lists no `[[tests]]`");
        let is_of_cases = |folder: &Path| folder.ends_with("in") || folder.ends_with("out");
        package.cases = CaseFolder::read_within(root, &is_of_cases)?.cases;
    }
    (package.cases).extend(inputs.iter().map(|input| case_in(root, &input.case)));
    Case::sort(&mut package.cases);
    let is_stored = |case: &Case| {
        case.input.is_file() && case.answer.as_ref().is_some_and(|file| file.is_file())
    };
    let is_whole = package.cases.iter().all(is_stored);
    if is_whole && match_hashes(&package.cases, &hashes, &real, cancelled)? {
        return Ok(Some(package));
    }
    let solution = real.join("sol").join("correct.cpp");
    if solution.is_file() && !inputs.is_empty() {
        package.generation = Some(Generation {
            root: real,
            inputs,
            solution,
        });
    } else {
        ensure!(!is_whole, "its tests are not those that hash.json records");
        let reason = format!(
            "its files are not in `in` and `out`, and cannot be made without {}",
            short(&solution).display()
        );
        let missing = package.cases.extract_if(.., |case| !is_stored(case));
        package.gaps = Vec::from_iter(missing.map(|case| Gap {
            name: case.name,
            reason: reason.clone(),
        }));
    }
    Ok(Some(package))
}

/// Whether the stored cases are today's, and not those of an older checkout. A match is remembered.
fn match_hashes(
    cases: &[Case],
    hashes: &Hashes,
    root: &Path,
    cancelled: Cancelled,
) -> Result<bool> {
    if hashes.is_empty() {
        return Ok(true);
    }
    let files = || {
        cases
            .iter()
            .flat_map(|case| case.answer.iter().chain([&case.input]))
    };
    let origin = (sources::metadata_digest(files()), hashes);
    let checked = sources::cached_folder("hashed", root, origin, cancelled, |_| {
        for file in files() {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            ensure!(hashes.get(&*name) == Some(&sha256(file)?));
            interrupt::check(cancelled)?;
        }
        Ok(Vec::new())
    });
    interrupt::check(cancelled).map(|()| checked.is_ok())
}

/// Writes the header that the package's programs expect to be generated, and gives the folders in
/// which both `"params.h"` and `"../params.h"` lead to it.
fn write_params(params: &Table) -> Result<[PathBuf; 2]> {
    let mut header = String::new();
    for (name, value) in params {
        match value {
            Value::Integer(number) => writeln!(header, "#define {name} (long long){number}")?,
            Value::Float(number) => writeln!(header, "#define {name} {number:?}")?,
            Value::String(text) => writeln!(header, "#define {name} \"{text}\"")?,
            _ => anyhow::bail!("the parameter `{name}` must be a number or a string"),
        }
    }
    let folder = files::cache_folder("params", &header)?;
    let (path, below) = (folder.join("params.h"), folder.join("gen"));
    if files::read_text(&path).ok().as_ref() != Some(&header) {
        files::replace(&path, header)?;
    }
    std::fs::create_dir_all(&below)?;
    Ok([folder, below])
}

fn inputs(tests: &[Tests], root: &Path, hashes: &Hashes) -> Result<Vec<Input>> {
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
                _ if is_python(name.as_ref()) => (name.clone(), Some(Vec::new())),
                _ => (name.clone(), Some(vec![index.to_string()])),
            };
            inputs.push(Input {
                // A stored input is cleaned, which may change its hash.
                sha256: arguments
                    .as_ref()
                    .and(hashes.get(&format!("{case}.in")).cloned()),
                case,
                source: root.join("gen").join(file),
                arguments,
                file: None,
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
