//! Keeps a counter-example as a case, so that `cpw test` guards against it from then on.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cpw_judge::{Case, CaseFolder};

use crate::files;

/// The input file of the case that holds a counter-example.
pub enum Saved {
    New(PathBuf),
    Already(PathBuf),
}

/// Overwrites nothing: if `name` is taken, a number is added to it.
pub fn save_case(folder: &Path, name: &str, text: &[u8], expected: Option<&[u8]>) -> Result<Saved> {
    let mut taken = HashSet::new();
    if folder.exists() {
        let CaseFolder { cases, orphans } = CaseFolder::read(folder)?;
        if let Some(case) = cases.iter().find(|case| holds(case, text, expected)) {
            return Ok(Saved::Already(case.input.clone()));
        }
        let paths = cases.into_iter().map(|case| case.input).chain(orphans);
        taken.extend(paths.filter_map(|path| Some(path.file_stem()?.to_ascii_lowercase())));
    }
    let names = (1..).map(|copy| match copy {
        1 => name.to_owned(),
        _ => format!("{name}-{copy}"),
    });
    for name in names.filter(|name| !taken.contains(std::ffi::OsStr::new(name))) {
        let [input, answer] = ["in", "out"].map(|kind| folder.join(format!("{name}.{kind}")));
        if !answer.exists() && files::create(&input, text)? {
            if let Some(expected) = expected {
                files::create(&answer, expected)?;
            }
            return Ok(Saved::New(input));
        }
    }
    unreachable!("the names never run out")
}

/// Whether `case` already has this input and answer, whatever its line ends.
fn holds(case: &Case, input: &[u8], expected: Option<&[u8]>) -> bool {
    let says = |path: &Path, text: &[u8]| {
        let could = fs::metadata(path).is_ok_and(|file| file.len() <= 2 * text.len() as u64 + 8);
        could
            && files::read_text(path).is_ok_and(|saved| {
                let text = String::from_utf8_lossy(text);
                saved.trim_end().lines().eq(text.trim_end().lines())
            })
    };
    says(&case.input, input)
        && match (&case.answer, expected) {
            (Some(answer), Some(expected)) => says(answer, expected),
            (_, expected) => expected.is_none(),
        }
}
