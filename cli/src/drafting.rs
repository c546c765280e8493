//! Puts what the samples show into a template: the reading, sub-cases, and how answers are spelled.
//!
//! A template stays a program that compiles. It takes a draft in place of a line `input! {}`, or of
//! the shipped `input!` line if only the shipped answer or a `todo!` follows that.

use std::path::Path;

use anyhow::Result;
use cpw_judge::{Case, CaseFolder};
use cpw_shape::{Answer, MAX_SAMPLE_BYTES, Sample, Shape};

use crate::files;
use crate::workspace::Workspace;

const STOCK_READING: &str = "input! { n: usize, a: [i64; n] }";
const STOCK_ANSWER: &str = "outln!(a.iter().sum::<i64>());";
const ANSWER_VARIABLE: &str = "let answer = ";
const MAX_CASES: usize = 100;

/// The short cases in a folder. The statement's samples come first.
pub fn samples(folder: &Path) -> Result<Vec<Sample>> {
    let is_short = |path: &Path| {
        path.metadata()
            .is_ok_and(|file| file.len() <= MAX_SAMPLE_BYTES as u64)
    };
    let mut cases = if folder.exists() {
        CaseFolder::read(folder)?.cases
    } else {
        Vec::new()
    };
    cases.sort_by_key(|case| !case.name.contains("sample") && !case.name.contains("example"));
    let sample = |case: &Case| {
        let answer = case.answer.as_deref().filter(|path| is_short(path));
        Ok(Sample {
            input: files::read_text(&case.input)?,
            answer: answer.map(files::read_text).transpose()?,
        })
    };
    cases
        .iter()
        .filter(|case| is_short(&case.input))
        .take(MAX_CASES)
        .map(sample)
        .collect()
}

pub struct Draft {
    pub shape: Shape,
    answer: Answer,
}

impl Draft {
    pub fn of(workspace: &Workspace, samples: &[Sample]) -> Option<Self> {
        // The workspace's library is the user's to change, and may lack the call.
        let prelude = files::read_text(&workspace.root().join("lib/src/prelude.rs"));
        let answer = match Answer::of(samples) {
            Answer::Boolean(_) if prelude.is_ok_and(|text| !text.contains("bool_words")) => {
                Answer::Other
            }
            answer => answer,
        };
        Some(Self {
            shape: Shape::of_samples(samples)?,
            answer,
        })
    }

    /// For a program that writes its own answer.
    pub fn of_reading(shape: Shape) -> Self {
        Self {
            shape,
            answer: Answer::Other,
        }
    }

    /// `None` if the template has no place for a draft, or reads sub-cases and the input has none.
    pub fn fill(&self, template: &str) -> Option<String> {
        let template = match (self.shape.has_cases(), cpw_shape::reads_cases(template)) {
            (true, false) => with_cases(template)?,
            (false, true) => return None,
            _ => template.to_owned(),
        };
        let mut lines = Vec::from_iter(template.lines().map(str::to_owned));
        let place = place_for_reading(&lines)?;
        let indent = indent_of(&lines[place]).to_owned();
        let indented =
            |text: &str| Vec::from_iter(text.lines().map(|line| format!("{indent}{line}")));

        if lines
            .get(place + 1)
            .is_some_and(|line| line.trim() == STOCK_ANSWER)
        {
            lines.splice(place + 1..place + 2, indented(&self.answer_lines()));
        }
        let has_prelude = template.contains("prelude::*");
        let mut reading = self.shape.reading();
        if !has_prelude && template.contains("proconio") {
            for marker in ["Usize1", "Bytes", "Chars"]
                .into_iter()
                .filter(|marker| !template.contains(marker))
            {
                reading = reading.replace(marker, &format!("proconio::marker::{marker}"));
            }
        }
        lines.splice(place..=place, indented(&reading));
        if let Answer::Boolean([yes, no]) = &self.answer
            && has_prelude
            && [yes, no] != ["Yes", "No"]
        {
            let setup = lines
                .iter()
                .position(|line| line.trim() == "buffer_output!();");
            let (model, place) = setup.map_or((place, place), |setup| (setup, setup + 1));
            lines.insert(
                place,
                format!("{}bool_words({yes:?}, {no:?});", indent_of(&lines[model])),
            );
        }
        Some(lines.join("\n") + "\n")
    }

    fn answer_lines(&self) -> String {
        let (value, printed) = match self.answer {
            Answer::Boolean(_) => ("false", "answer"),
            Answer::Real => ("0.0", "fixed(answer, 10)"),
            Answer::Other => ("0", "answer"),
        };
        format!("{ANSWER_VARIABLE}{value};\noutln!({printed});")
    }
}

pub fn takes_draft(template: &str) -> bool {
    place_for_reading(&Vec::from_iter(template.lines())).is_some()
}

/// A quick test that is true of every filled template that nobody has edited.
pub fn may_be_filled(template: &str, source: &str) -> bool {
    let has_placeholder = |value| source.contains(&format!("{ANSWER_VARIABLE}{value};"));
    takes_draft(template)
        && (!template.contains(STOCK_ANSWER)
            || ["false", "0.0", "0"].into_iter().any(has_placeholder))
}

fn place_for_reading(lines: &[impl AsRef<str>]) -> Option<usize> {
    let line = |place: usize| lines.get(place).map_or("", |line| line.as_ref().trim());
    (0..lines.len()).find(|&place| {
        let is_unused = line(place + 1) == STOCK_ANSWER || line(place + 1).starts_with("todo!");
        line(place).replace(' ', "").trim_end_matches(';') == "input!{}"
            || (line(place) == STOCK_READING && is_unused)
    })
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

/// Moves `main` from its first `input!` on into a `solve` that runs for each sub-case. `None` if
/// `main` has no such line of its own, or the name is taken.
pub fn with_cases(template: &str) -> Option<String> {
    let lines = Vec::from_iter(template.lines());
    let main = lines
        .iter()
        .position(|line| line.trim_end() == "fn main() {")?;
    let end = main
        + lines[main..]
            .iter()
            .position(|line| line.trim_end() == "}")?;
    let indent = indent_of(lines[main + 1]);
    let is_reading = |line: &&str| {
        line.strip_prefix(indent)
            .is_some_and(|code| code.starts_with("input!"))
    };
    let reading = main + lines[main..end].iter().position(is_reading)?;
    // What moves could not use a variable that stays.
    let has_variables = lines[main..reading]
        .iter()
        .any(|line| line.trim_start().starts_with("let "));
    if has_variables || template.contains("fn solve") {
        return None;
    }
    let count = if template.contains("prelude::*") {
        ["", "read!(usize)"]
    } else {
        ["input! { cases: usize }", "cases"]
    };
    let repeat = [
        count[0],
        &format!("for _ in 0..{} {{", count[1]),
        &format!("{indent}solve();"),
        "}",
    ]
    .map(|line| format!("{indent}{line}"));
    let repeat = Vec::from_iter(
        repeat
            .iter()
            .map(String::as_str)
            .filter(|line| !line.trim().is_empty()),
    );
    let solve = [&["fn solve() {"], &lines[reading..=end], &[""]].concat();
    Some(
        [
            &lines[..main],
            &solve,
            &lines[main..reading],
            &repeat,
            &lines[end..],
        ]
        .concat()
        .join("\n")
            + "\n",
    )
}
