//! Reports for people: a line for each problem, then what is needed to mend each failure.

use std::collections::HashMap;
use std::time::Duration;

use anstyle::Style;
use cpw_judge::{Case, Difference, Found, Judgement, MIB, Speaker, Verdict};

use super::report::{Report, Results, subtask};
use crate::files::short;
use crate::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG, counted, safe};

const FAILURES_IN_FULL: usize = 3;
const FAILURES_LISTED: usize = 20;
const FOLDERS_OF_ONE: usize = 5;
const LINE_CHARS: usize = 160;

/// How much of a report to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The failures, and the evidence for the first few.
    Brief,
    /// Every case, with all the evidence that was kept.
    Full,
}

impl Report {
    /// Text for `say!` or `say_err!`, with no final newline.
    pub fn display(&self, detail: Detail) -> String {
        let name = format!("{STRONG}{}{STRONG:#}", safe(&self.name));
        match &self.results {
            Results::Broken(_) => format!("{name}  {BAD}not judged{BAD:#}"),
            Results::NotCompiled { message, .. } => {
                format!(
                    "{name}  {BAD}CE{BAD:#}  does not compile\n{}",
                    message.trim_end()
                )
            }
            Results::Judged(judged) if judged.is_empty() => {
                format!("{name}  {FAINT}no cases yet, skipped{FAINT:#}")
            }
            Results::Judged(judged) => {
                let all: Vec<_> = judged.iter().map(|(_, judgement)| judgement).collect();
                let mut lines = vec![format!("{name}  {}", tally(&all))];
                lines.extend(self.subtask_lines());
                list_cases(&mut lines, judged, detail);
                lines.join("\n")
            }
        }
    }

    /// A line for each, unless there is only one, or one for each case.
    fn subtask_lines(&self) -> Vec<String> {
        let mut subtasks: Vec<(&str, Vec<&Judgement>)> = Vec::new();
        let mut places = HashMap::new();
        for (case, judgement) in self.judged() {
            let name = subtask(&self.subtasks, case);
            let place = *places.entry(name).or_insert(subtasks.len());
            if place == subtasks.len() {
                subtasks.push((name, Vec::new()));
            }
            subtasks[place].1.push(judgement);
        }
        // Olympiads keep each case in a folder of its own.
        let is_layout = subtasks.len() == self.judged().len() && subtasks.len() > FOLDERS_OF_ONE;
        if subtasks.len() < 2 || is_layout {
            return Vec::new();
        }
        let width = subtasks.iter().map(|(name, _)| name.chars().count()).max();
        let line = |(name, judgements): &(&str, Vec<_>)| {
            let name = safe(if name.is_empty() { "." } else { name });
            format!("  {name:0$}  {1}", width.unwrap_or(0), tally(judgements))
        };
        subtasks.iter().map(line).collect()
    }
}

fn tally(judgements: &[&Judgement]) -> String {
    let count = |verdict| {
        judgements
            .iter()
            .filter(|one| one.verdict == verdict)
            .count()
    };
    let (passed, ran) = (count(Verdict::Accepted), count(Verdict::Ran));
    let decided = judgements.len() - ran;
    let mut parts = Vec::new();
    if decided > 0 {
        let style = if passed == decided { GOOD } else { BAD };
        parts.push(format!("{style}{passed}/{decided} passed{style:#}"));
    }
    if ran > 0 {
        parts.push(format!("{CAUTION}{ran} ran unchecked{CAUTION:#}"));
    }
    let usages = || judgements.iter().map(|judgement| judgement.usage);
    let slowest = usages().map(|usage| usage.time).max().unwrap_or_default();
    let peak = usages().map(|usage| usage.memory).max().unwrap_or_default();
    parts.push(format!("slowest {}  peak {}", time(slowest), memory(peak)));
    parts.join("  ")
}

fn list_cases(lines: &mut Vec<String>, judged: &[(Case, Judgement)], detail: Detail) {
    // Cases that only ran have a share of their own, so that they never crowd out a failure.
    let (mut seen, mut remarks) = ([0, 0], 0);
    for (case, judgement) in judged {
        let verdict = judgement.verdict;
        let rank = &mut seen[usize::from(verdict == Verdict::Ran)];
        *rank += usize::from(verdict != Verdict::Accepted);
        let is_within =
            |most| detail == Detail::Full || (verdict != Verdict::Accepted && *rank <= most);
        let has_remark = verdict == Verdict::Accepted && !judgement.reason.is_empty();
        remarks += usize::from(has_remark);
        if !(is_within(FAILURES_LISTED) || has_remark && remarks <= FAILURES_IN_FULL) {
            continue;
        }
        let mut line = format!("  {}  {}", badge(verdict), safe(&case.name));
        if detail == Detail::Full {
            let usage = judgement.usage;
            line += &format!(
                "  {FAINT}{}  {}{FAINT:#}",
                time(usage.time),
                memory(usage.memory)
            );
        }
        if let Some(reason) = judgement.reason.lines().next() {
            line += &format!("  {}", clipped(reason));
        }
        lines.push(line);
        if verdict != Verdict::Accepted && (is_within(FAILURES_IN_FULL) || verdict == Verdict::Ran)
        {
            lines.extend(field(
                "input",
                [clipped(&short(&case.input).to_string_lossy())],
            ));
            lines.extend(evidence(judgement, detail));
        } else if verdict == Verdict::Accepted {
            lines.extend(evidence(judgement, detail));
        }
    }
    let unlisted: usize = seen
        .iter()
        .map(|count: &usize| count.saturating_sub(FAILURES_LISTED))
        .sum();
    if detail == Detail::Brief && unlisted > 0 {
        lines.push(format!(
            "  and {unlisted} more; `--verbose` lists all, `--only CASE` shows one"
        ));
    }
}

/// A verdict's code in its colour.
pub fn badge(verdict: Verdict) -> String {
    let style: Style = match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Ran | Verdict::JuryFailed => CAUTION,
        _ => BAD,
    };
    format!("{style}{verdict}{style:#}")
}

/// The indented lines that go below a verdict and the first line of its reason.
pub fn evidence(judgement: &Judgement, detail: Detail) -> Vec<String> {
    let most = if detail == Detail::Full { 200 } else { 12 };
    let mut lines = Vec::new();
    let rest_of_reason = judgement
        .reason
        .split_once('\n')
        .map_or("", |(_, rest)| rest);
    lines.extend(field("message", abridged(rest_of_reason, most)));
    if let Some(difference) = &judgement.difference {
        let or_nothing = |line: &str| match line {
            "" => format!("{FAINT}(nothing){FAINT:#}"),
            line => clipped(line),
        };
        lines.extend(field("expected", [or_nothing(&difference.expected_line)]));
        lines.extend(field("got", [or_nothing(&difference.got_line)]));
        lines.extend(field("hint", hint(difference).map(str::to_owned)));
    }
    if judgement.difference.is_none() || detail == Detail::Full {
        lines.extend(field("output", abridged(&judgement.output.text(), most)));
    }
    lines.extend(field("dialogue", dialogue(judgement)));
    let stderr = judgement.stderr.text();
    let is_news = |line: &&str| !line.starts_with("note: run with `RUST_BACKTRACE=1`");
    let stderr: Vec<_> = stderr.lines().filter(is_news).collect();
    lines.extend(field(
        "stderr",
        abridged(stderr.join("\n").trim_matches('\n'), most),
    ));
    lines
}

fn dialogue(judgement: &Judgement) -> Vec<String> {
    let mut lines = Vec::new();
    let mut last = 0;
    for remark in judgement.dialogue.remarks() {
        if remark.number > last + 1 {
            lines.push(gap((remark.number - last - 1) as usize));
        }
        last = remark.number;
        let speaker = match remark.speaker {
            Speaker::Solution => "solution  ",
            Speaker::Interactor => "interactor",
        };
        lines.push(format!(
            "{FAINT}{speaker} >{FAINT:#} {}",
            clipped(&remark.text())
        ));
    }
    lines
}

/// A setting that would have let the two words match.
fn hint(difference: &Difference) -> Option<&'static str> {
    let (Found::Word(expected), Found::Word(got)) = (&difference.expected, &difference.got) else {
        return None;
    };
    if expected.eq_ignore_ascii_case(got) {
        return Some("if letter case is free, put `ignore_case = true` in problem.toml");
    }
    let (a, b): (f64, f64) = (expected.parse().ok()?, got.parse().ok()?);
    let has_fraction = expected.contains('.') || got.contains('.');
    (has_fraction && (a - b).abs() <= 1e-6 * a.abs().max(1.0)).then_some(
        "if a small error is allowed, put one such as `tolerance = 1e-6` in problem.toml",
    )
}

pub fn field(
    label: &str,
    values: impl IntoIterator<Item = String>,
) -> impl Iterator<Item = String> {
    values.into_iter().enumerate().map(move |(index, value)| {
        let label = if index == 0 { label } else { "" };
        format!("      {FAINT}{label:10}{FAINT:#}{value}")
    })
}

/// The first and the last lines of `text`, `most` in all.
pub fn abridged(text: &str, most: usize) -> Vec<String> {
    let mut lines: Vec<_> = text.lines().map(clipped).collect();
    if lines.len() > most + 1 {
        lines.splice(
            most / 2..lines.len() - most / 2,
            [format!("{FAINT}…{FAINT:#}")],
        );
    }
    lines
}

fn gap(lines: usize) -> String {
    format!("{FAINT}… {} …{FAINT:#}", counted(lines, "more line"))
}

pub fn clipped(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARS) {
        Some((end, _)) => format!("{}…", safe(&line[..end])),
        None => safe(line).to_string(),
    }
}

pub fn time(duration: Duration) -> String {
    match duration.as_micros().div_ceil(1000) {
        millis @ ..1000 => format!("{millis} ms"),
        _ => format!("{:.2} s", duration.as_secs_f64()),
    }
}

pub fn memory(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f64 / MIB as f64)
}
