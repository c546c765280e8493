//! The result of a stress test, for people.

use cpw_judge::stress::{Breakage, CounterExample, Culprit, Shrinking, Stress};
use cpw_judge::{Case, Usage};

use super::setup::Setup;
use crate::files::short;
use crate::judging::{Detail, abridged, badge, clipped, evidence, field, memory, time};
use crate::terminal::{FAINT, GOOD, STRONG, counted, safe};
use crate::workspace::Saved;

const INPUT_LINES: usize = 30;
const ANSWER_LINES: usize = 12;

pub fn passed(label: &str, first_seed: u64, rounds: u64, most: Usage) -> String {
    let passed = format!("{} passed", counted(rounds as usize, "round"));
    let used = format!(
        "  slowest {}  peak {}",
        time(most.time),
        memory(most.memory)
    );
    let onward = first_seed.checked_add(rounds);
    let onward = onward.map(|seed| format!("  {FAINT}`--seed {seed}` goes on from here{FAINT:#}"));
    format!(
        "{STRONG}{label}{STRONG:#}  {GOOD}{passed}{GOOD:#}{}{}",
        if rounds > 0 { &used } else { "" },
        onward.unwrap_or_default()
    )
}

pub fn failed(label: &str, seed: u64, example: &CounterExample, shrinking: Shrinking) -> String {
    let judgement = &example.judgement;
    let reason = clipped(judgement.reason.lines().next().unwrap_or_default());
    let mut lines = vec![
        format!("{STRONG}{label}{STRONG:#}  fails on seed {seed}; `--seed {seed}` repeats it"),
        format!("  {}  {reason}", badge(judgement.verdict)),
    ];
    let shown = |bytes, most| abridged(&String::from_utf8_lossy(bytes), most);
    lines.extend(field("input", shown(&example.input, INPUT_LINES)));
    // A difference brings its own line of the answer.
    if let (Some(expected), None) = (&example.expected, &judgement.difference) {
        lines.extend(field("expected", shown(expected, ANSWER_LINES)));
    }
    lines.extend(evidence(judgement, Detail::Brief));
    if example.is_erratic {
        let hint = "this input also passes at times: look for a HashMap's order, or other chance";
        lines.extend(field("hint", [hint.to_owned()]));
    }
    lines.extend(field("shrunk", how_shrunk(shrinking, example.tokens())));
    lines.join("\n")
}

fn how_shrunk(shrinking: Shrinking, tokens: usize) -> Option<String> {
    let between = |from| format!("from {} to {tokens}", counted(from, "token"));
    let stopped = "stopped early; `--shrink-time SECONDS` allows longer";
    Some(match shrinking {
        Shrinking::NotAsked => return None,
        Shrinking::Done { from } if from == tokens => "no shorter input was found to fail".into(),
        Shrinking::Done { from } => between(from),
        Shrinking::Stopped { from } if from == tokens => stopped.to_owned(),
        Shrinking::Stopped { from } => format!("{}, and {stopped}", between(from)),
        Shrinking::NoDraws => "no: that takes a generator that uses cplib::random".into(),
        Shrinking::Unrepeatable => {
            "no: the generator gives this seed a new input each time, so it will not repeat".into()
        }
        Shrinking::NeedsItsSize => "no: smaller inputs end in time".into(),
    })
}

pub fn wrong_brute_force(case: &Case) -> String {
    format!(
        "the brute force gets {} wrong, and the solution gets it right\n\
         unless that input is too large for it, mend it, and remove the cases that it answered",
        safe(short(&case.input).display())
    )
}

pub fn saving(saved: &Saved) -> String {
    let path = |path| safe(short(path).display());
    let text = match saved {
        Saved::New(input) => path(input).to_string(),
        Saved::Already(input) => format!("before, as {}", path(input)),
    };
    field("saved", [text]).collect()
}

/// The message of the error that a broken side program is. It starts with who is to blame.
pub fn blame(setup: &Setup, stress: &Stress, seed: u64, breakage: &Breakage) -> String {
    let Breakage { reason, .. } = breakage;
    let (headline, advice) = match (breakage.culprit, &setup.brute) {
        (Culprit::Generator, _) => (
            format!("the generator broke on seed {seed}: {reason}"),
            format!(
                "mend {}, which gets the seed as its argument and prints one input",
                setup.generator.file().display()
            ),
        ),
        (Culprit::Brute, Some(brute)) => (
            format!("the brute force broke on seed {seed}: {reason}"),
            format!(
                "mend {}, or the generator if this input is invalid or too large",
                brute.file().display()
            ),
        ),
        _ if stress.brute.is_some() => (
            format!("on seed {seed}, {reason}"),
            "mend it, or the brute force if that gave it a bad answer".to_owned(),
        ),
        _ if stress.rules.interactor.is_none() => (
            format!("on seed {seed}, {reason}"),
            "if it reads the expected answer, it needs a brute force to give one".to_owned(),
        ),
        _ => (
            format!("on seed {seed}, {reason}"),
            "mend it, or the generator if this input is invalid".to_owned(),
        ),
    };
    let mut lines = vec![headline];
    let (input, stderr) = (breakage.input.text(), breakage.stderr.text());
    lines.extend(field("input", abridged(&input, INPUT_LINES)));
    lines.extend(field("stderr", abridged(stderr.trim(), ANSWER_LINES)));
    lines.push(advice);
    anstream::adapter::strip_str(&lines.join("\n")).to_string()
}
