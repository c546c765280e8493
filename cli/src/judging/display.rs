//! Reports for people: a line for each problem, then what is needed to mend each failure.

use std::collections::HashMap;
use std::time::Duration;

use anstyle::Style;
use cpw_judge::{Case, Difference, Excerpt, Found, Judgement, MIB, Speaker, Verdict};
use cpw_subcase::{Part, Unread};

use super::packages::{Points, Scoreboard};
use super::report::{Report, Results, subtask};
use crate::files::short;
use crate::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG, counted, safe};

pub const FAILURES_IN_FULL: usize = 3;
const FAILURES_LISTED: usize = 20;
const FOLDERS_OF_ONE: usize = 5;
const COLUMN_CHARS: usize = 36;
const LINE_CHARS: usize = 160;

/// How much of a report to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The failures, and the evidence for the first few.
    Brief,
    /// Every case, with all the evidence that was kept.
    Full,
}

impl Detail {
    /// How many lines of one text are shown.
    fn lines(self) -> usize {
        match self {
            Self::Brief => 12,
            Self::Full => 200,
        }
    }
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
                let scoreboard = self.scoreboard();
                let mut lines = vec![format!("{name}  {}", tally(&all, scoreboard.total))];
                lines.extend(self.subtask_lines(&scoreboard));
                list_cases(&mut lines, self, detail);
                lines.extend(other_answers_hint(self));
                lines.join("\n")
            }
        }
    }

    /// A line for each, unless there is only one, or one for each case.
    fn subtask_lines(&self, scoreboard: &Scoreboard) -> Vec<String> {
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
        let is_layout = subtasks.len() == self.judged().len()
            && subtasks.len() > FOLDERS_OF_ONE
            && scoreboard.subtasks.is_empty();
        if subtasks.len() < 2 || is_layout {
            return Vec::new();
        }
        let width = subtasks.iter().map(|(name, _)| name.chars().count()).max();
        let line = |(name, judgements): &(&str, Vec<_>)| {
            let tally = tally(judgements, scoreboard.subtasks.get(*name).copied());
            let name = safe(if name.is_empty() { "." } else { name });
            format!("  {name:0$}  {tally}", width.unwrap_or(0))
        };
        subtasks.iter().map(line).collect()
    }
}

fn tally(judgements: &[&Judgement], points: Option<Points>) -> String {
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
    parts.extend(points.map(|points| points.to_string()));
    let usages = || judgements.iter().map(|judgement| judgement.usage);
    let slowest = usages().map(|usage| usage.time).max().unwrap_or_default();
    let peak = usages().map(|usage| usage.memory).max().unwrap_or_default();
    parts.push(format!("slowest {}  peak {}", time(slowest), memory(peak)));
    parts.join("  ")
}

fn list_cases(lines: &mut Vec<String>, report: &Report, detail: Detail) {
    // Cases that only ran have a share of their own, so that they never crowd out a failure.
    let (mut seen, mut remarks) = ([0, 0], 0);
    for (case, judgement) in report.judged() {
        let diagnosis = report.diagnoses.get(&case.name);
        let unread = diagnosis.and_then(|found| found.unread.as_ref());
        let verdict = judgement.verdict;
        let rank = &mut seen[usize::from(verdict == Verdict::Ran)];
        *rank += usize::from(verdict != Verdict::Accepted);
        let is_within =
            |most| detail == Detail::Full || (verdict != Verdict::Accepted && *rank <= most);
        let has_remark =
            verdict == Verdict::Accepted && (!judgement.reason.is_empty() || unread.is_some());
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
            let part = diagnosis.and_then(|found| found.part.as_ref());
            let answer = case.answer.as_ref().filter(|_| verdict == Verdict::Ran);
            if let Some(part) = part {
                lines.extend(sub_case(part, judgement, unread.is_some(), detail));
                lines.extend(field("save it", save_command(report, case)));
            } else if let Some(answer) = answer.and_then(|path| Excerpt::of_file(path).ok()) {
                lines.extend(side_by_side(
                    &answer.text(),
                    &judgement.output.text(),
                    detail,
                ));
                lines.extend(stderr_lines("stderr", &judgement.stderr.text(), detail));
            } else {
                lines.extend(evidence(judgement, detail));
            }
        } else if verdict == Verdict::Accepted {
            lines.extend(evidence(judgement, detail));
        }
        lines.extend(field("unread", unread.map(unread_line)));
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
    let most = detail.lines();
    let mut lines = message(judgement, detail);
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
    lines.extend(stderr_lines("stderr", &judgement.stderr.text(), detail));
    lines
}

/// The lines of the reason after its first.
fn message(judgement: &Judgement, detail: Detail) -> Vec<String> {
    let (_, rest) = judgement.reason.split_once('\n').unwrap_or_default();
    field("message", abridged(rest, detail.lines())).collect()
}

fn stderr_lines(label: &str, stderr: &str, detail: Detail) -> Vec<String> {
    let is_news = |line: &&str| !line.starts_with("note: run with `RUST_BACKTRACE=1`");
    let stderr = Vec::from_iter(stderr.lines().filter(is_news)).join("\n");
    field(label, abridged(stderr.trim_matches('\n'), detail.lines())).collect()
}

/// Stands in for the evidence of a whole case.
fn sub_case(part: &Part, judgement: &Judgement, leaves_input: bool, detail: Detail) -> Vec<String> {
    let finding = match (part.fails_alone(), leaves_input) {
        (true, _) => "fails alone too",
        (false, true) => "passes alone: an earlier one has left its input unread",
        (false, false) => "passes alone: state has leaked from an earlier one",
    };
    let (number, count) = (part.number, part.count);
    let mut shown = vec![format!(
        "{STRONG}{number}{STRONG:#} of {count}, which {finding}"
    )];
    let text = String::from_utf8_lossy;
    let input = text(&part.alone.input);
    let (_count, input) = input.split_once('\n').unwrap_or_default();
    shown.extend(abridged(input.trim_matches('\n'), detail.lines()));

    let mut lines = message(judgement, detail);
    lines.extend(field("sub-case", shown));
    let (expected, actual) = (part.alone.expected.as_deref().map(text), text(&part.actual));
    let pairs = expected
        .iter()
        .flat_map(|text| text.lines())
        .zip(actual.lines());
    let alike = pairs.take_while(|(a, b)| a.trim() == b.trim()).count();
    // Of a long answer, the lines around the first difference matter.
    let from_difference = |text: &str| match alike.saturating_sub(detail.lines() / 3) {
        _ if text.is_empty() => vec![format!("{FAINT}(nothing){FAINT:#}")],
        skipped @ 2.. => {
            let rest = Vec::from_iter(text.lines().skip(skipped)).join("\n");
            [vec![gap(skipped)], abridged(&rest, detail.lines())].concat()
        }
        _ => abridged(text, detail.lines()),
    };
    lines.extend(field(
        "expected",
        expected.iter().flat_map(|text| from_difference(text)),
    ));
    if judgement.fault.is_none() || !actual.is_empty() {
        lines.extend(field("got", from_difference(&actual)));
    }
    let hint = judgement.difference.as_deref().and_then(hint);
    lines.extend(field("hint", hint.map(str::to_owned)));
    lines.extend(stderr_lines("stderr", &part.stderr, detail));
    if detail == Detail::Full {
        lines.extend(field(
            "all out",
            abridged(&judgement.output.text(), detail.lines()),
        ));
        lines.extend(stderr_lines("all err", &judgement.stderr.text(), detail));
    }
    lines
}

fn save_command(report: &Report, case: &Case) -> Option<String> {
    let (problem, case) = (report.problem.as_ref()?, shlex::try_quote(&case.name).ok()?);
    Some(format!("just case {problem} --part {}", safe(case)))
}

fn unread_line(&Unread { line, tokens }: &Unread) -> String {
    let tokens = counted(tokens, "token");
    format!(
        "{CAUTION}{tokens} of the input{CAUTION:#}, from line {line} on; does it return too early?"
    )
}

fn other_answers_hint(report: &Report) -> Option<String> {
    let how = match &report.problem {
        _ if !report.may_have_other_answers => return None,
        Some(name) => format!("`just test {name} --compare any --remember` sets compare = \"any\""),
        None => "add `--compare any`".to_owned(),
    };
    Some(format!("  if the statement allows several answers, {how}"))
}

/// The sample's answer and the output in two columns, or one below the other if a line is long.
fn side_by_side(answer: &str, output: &str, detail: Detail) -> Vec<String> {
    let answer = answer.trim_start_matches('\u{feff}');
    let [left, right] = [answer, output].map(|text| abridged(text.trim_end(), 2 * detail.lines()));
    let chars = |line: &String| {
        anstream::adapter::strip_str(line)
            .to_string()
            .chars()
            .count()
    };
    let width = left
        .iter()
        .map(chars)
        .max()
        .unwrap_or(0)
        .max("sample".len());
    if width > COLUMN_CHARS {
        return field("sample", left)
            .chain(field("output", right))
            .collect();
    }
    let row = |index: usize| {
        let [left, right] =
            [&left, &right].map(|lines| lines.get(index).cloned().unwrap_or_default());
        let padding = " ".repeat(width - chars(&left));
        format!("{left}{padding}  {FAINT}│{FAINT:#} {right}")
    };
    let heading = format!("{FAINT}{:width$}  │ output{FAINT:#}", "sample");
    let rows = (0..left.len().max(right.len())).map(row);
    field("answers", [heading].into_iter().chain(rows)).collect()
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
