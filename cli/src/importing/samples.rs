//! Stores a statement's samples among the cases that are there, and overwrites none.

use std::path::Path;

use anyhow::Result;
use cpw_shape::Sample;

use crate::files;

pub enum Added {
    Yes,
    Already,
    /// Half of it was there, and this file was not.
    Restored(String),
    WithAnotherAnswer(String),
}

/// Stores a sample as `sample-NUMBER`, or under the next number that is not another case's.
pub fn add(cases_dir: &Path, number: usize, sample: &Sample) -> Result<Added> {
    for case in (number..).map(|number| format!("sample-{number}")) {
        let [input, out, ans] = ["in", "out", "ans"].map(|e| cases_dir.join(format!("{case}.{e}")));
        let kept = [&out, &ans].into_iter().find(|answer| answer.exists());
        let is_statements = match (kept, &sample.answer) {
            (Some(kept), Some(answer)) => holds(kept, answer)?,
            _ => false,
        };
        if kept.is_some() && !is_statements && !input.exists() {
            continue;
        }
        let wrote_input = files::create(&input, &sample.input)?;
        if !wrote_input && !holds(&input, &sample.input)? {
            continue;
        }
        return Ok(match (kept, &sample.answer) {
            (Some(_), _) if wrote_input => Added::Restored(format!("{case}.in")),
            (Some(_), Some(_)) if !is_statements => Added::WithAnotherAnswer(case),
            (None, Some(answer)) if files::create(&out, answer)? && !wrote_input => {
                Added::Restored(format!("{case}.out"))
            }
            _ if wrote_input => Added::Yes,
            _ => Added::Already,
        });
    }
    unreachable!("the numbers never run out")
}

fn holds(path: &Path, text: &str) -> Result<bool> {
    let held = files::read(path)?;
    let held = String::from_utf8_lossy(&held);
    let held = held.trim_start_matches('\u{feff}');
    Ok(held.trim_end().lines().eq(text.trim_end().lines()))
}
