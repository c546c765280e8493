//! A package's output validators, and the comparison that stands in when it has none.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Comparison, Tolerance};

use super::problem::Problem;
use crate::programs::{Language, is_source};
use crate::workspace::entry_names;

/// Each must accept an output. None stands for the default validator.
pub fn find(root: &Path, problem: &Problem) -> Result<Vec<PathBuf>> {
    let [single, several] = ["output_validator", "output_validators"].map(|name| root.join(name));
    let is_called_for = ["custom", "interactive", "multi-pass"]
        .iter()
        .any(|kind| problem.is(kind));
    let validators = if single.is_dir() {
        vec![program_in(&single)?]
    } else {
        programs_in(&several)?
    };
    if validators.is_empty() {
        ensure!(
            !is_called_for,
            "it calls for a validator, and has no folder `output_validator` with one"
        );
    } else if problem.is_legacy() && !is_called_for && !single.is_dir() {
        ensure!(
            !problem.validation.0.is_empty(),
            "it has `output_validators`, but no key `validation`\n\
             `validation: custom` uses them, and `validation: default` does not"
        );
        return Ok(Vec::new());
    }
    ensure!(
        validators.len() < 2 || !(problem.is("interactive") || problem.is("multi-pass")),
        "{} holds several validators, and only one can lead the solution",
        several.display()
    );
    Ok(validators)
}

/// The folder itself is the program. In the 2023 drafts, it held the program's folder.
fn program_in(folder: &Path) -> Result<PathBuf> {
    let entries = entries(folder)?;
    let has_program = entries
        .iter()
        .any(|entry| is_source(entry) || is_script(entry));
    let inner: Vec<_> = entries.iter().filter(|entry| entry.is_dir()).collect();
    Ok(match (&entries[..], &inner[..]) {
        _ if has_program => folder.into(),
        ([only], _) => only.clone(),
        (_, [only]) => (*only).clone(),
        _ => bail!(
            "{} must hold one validator, in C, C++, Rust or Python, or with a `run` script",
            folder.display()
        ),
    })
}

/// Each file and each folder is a program, unless the files plainly belong together.
fn programs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = entries(folder)?;
    let is_header = |file: &PathBuf| {
        file.extension()
            .is_some_and(|end| ["h", "hpp", "hh"].iter().any(|known| end == *known))
    };
    if entries
        .iter()
        .any(|entry| is_script(entry) || entry.ends_with("__main__.py"))
    {
        return Ok(vec![folder.into()]);
    }
    let is_c_family =
        |file: &PathBuf| matches!(Language::of(file), Some(Language::C | Language::Cpp));
    // Sources are one program if one of them has no `main`.
    let has_main = |file: &PathBuf| {
        crate::files::read(file).is_ok_and(|text| text.windows(4).any(|word| word == b"main"))
    };
    let is_split = entries
        .iter()
        .any(|file| is_c_family(file) && !has_main(file));
    // A compiled program often lies beside its source.
    let sources = Vec::from_iter(
        entries
            .iter()
            .filter(|file| is_source(file))
            .map(|file| file.with_extension("")),
    );
    entries.retain(|entry| {
        entry.is_dir()
            || !(is_header(entry) || sources.contains(entry) || is_split && is_c_family(entry))
    });
    entries.extend(is_split.then(|| folder.into()));
    Ok(entries)
}

/// In order, without notes and caches.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut names = entry_names(folder)?;
    names.retain(|name| {
        let name = name.to_lowercase();
        let is_note = name.starts_with("readme") || name.ends_with(".md") || name.ends_with(".txt");
        !(is_note || name == "__pycache__" || name.ends_with('~'))
    });
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn is_script(file: &Path) -> bool {
    (file.ends_with("run") || file.ends_with("build")) && file.is_file()
}

/// How Kattis's default validator compares, given these flags.
pub fn default_comparison(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison {
        ignore_ascii_case: true,
        ..Comparison::default()
    };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut error = || {
            let number = flags.next().and_then(|text| text.parse().ok());
            let number = number.filter(|error| (0.0..f64::INFINITY).contains(error));
            number.with_context(|| {
                format!("the validator flag `{flag}` needs a number, such as 1e-6")
            })
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignore_ascii_case = false,
            "space_change_sensitive" => {
                (comparison.exact_lines, comparison.exact_end) = (true, true)
            }
            "float_absolute_tolerance" => {
                comparison.tolerance.get_or_insert_default().absolute = error()?
            }
            "float_relative_tolerance" => {
                comparison.tolerance.get_or_insert_default().relative = error()?
            }
            "float_tolerance" => comparison.tolerance = Some(Tolerance::either(error()?)),
            _ => bail!("Kattis's default validator has no flag `{flag}`"),
        }
    }
    Ok(comparison)
}
