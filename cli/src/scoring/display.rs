//! The results of a run, for people.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::compare::{Bests, Duel, Finding};
use super::history::{Entry, Run};
use crate::judging::{badge, clipped, memory, time};
use crate::progress::Progress;
use crate::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG, safe};
use crate::workspace::Objective;

const FAILURES_LISTED: usize = 10;
const RUNS_LISTED: usize = 8;
const BAR: usize = 20;

/// A progress bar, and what to call for each case that ends.
pub fn progress(total: usize) -> (Progress, impl Fn(&Entry) + Sync) {
    let tally = Arc::new(Mutex::new((0, 0, 0.0)));
    let shown = tally.clone();
    let line = Progress::showing(move || {
        let (scored, failed, sum): (usize, usize, f64) = *shown.lock().unwrap();
        let (done, mean) = (scored + failed, sum / scored.max(1) as f64);
        let bar = "#".repeat(BAR * done / total);
        format!(
            "[{bar:.<BAR$}] {done}/{total}  {failed} failed  mean {:<16}",
            number(mean)
        )
    });
    (line, move |case: &Entry| {
        let (scored, failed, sum) = &mut *tally.lock().unwrap();
        *(if case.score.is_some() { scored } else { failed }) += 1;
        *sum += case.score.map_or(0.0, |score| score.0);
    })
}

pub fn summary(name: &str, run: &Run) -> String {
    let (scored, played) = (run.scores().count(), run.cases.len());
    let style = if scored == played { GOOD } else { BAD };
    let slowest = (run.cases.iter().map(|case| case.time_ms)).fold(0.0, f64::max);
    let peak = run.cases.iter().map(|case| case.memory_kib).max();
    let mut lines = vec![format!(
        "{STRONG}{name}{STRONG:#}  {style}{scored}/{played} scored{style:#}  slowest {}  peak {}",
        time(Duration::from_secs_f64(slowest / 1000.0)),
        memory(peak.unwrap_or_default() * 1024),
    )];
    if played < run.planned {
        lines[0] += &format!(
            "  {CAUTION}stopped, with {} to go{CAUTION:#}",
            run.planned - played
        );
    }
    for case in run.failures().take(FAILURES_LISTED) {
        let (name, reason) = (safe(&case.name), clipped(&case.message));
        lines.push(format!("  {}  {name}  {reason}", badge(case.verdict)));
    }
    if let Some(more @ 1..) = (played - scored).checked_sub(FAILURES_LISTED) {
        lines.push(format!("  and {more} more"));
    }
    lines.join("\n")
}

/// The latest runs and the best, of those that have had all the inputs of `run`.
pub fn standings(runs: &[Run], run: &Run, bests: &Bests) -> String {
    let leader = bests.leader(runs, run).map(|leader| leader.number);
    let rows = (runs.iter().rev())
        .filter_map(|other| Some((other, bests.standing(other, run)?)))
        .enumerate()
        .filter(|(age, (other, _))| *age < RUNS_LISTED || Some(other.number) == leader);
    let rows: Vec<_> = rows.map(|(_, row)| row).collect();
    let widths = rows.iter().map(|(other, _)| other.label.chars().count());
    let width = widths.max().unwrap_or_default().clamp(5, 30);
    let sense = match run.objective {
        Objective::Max => "higher",
        Objective::Min => "lower",
    };
    let mut lines = vec![format!(
        "{FAINT}  run  {:width$}  {:>16}  relative  ({sense} is better){FAINT:#}",
        "label", "mean"
    )];
    for (other, standing) in rows.into_iter().rev() {
        let own = other.by_key();
        let shared = run.cases.iter().filter_map(|case| own.get(&case.key()));
        let (scores, failed): (Vec<_>, Vec<_>) = shared.map(|c| c.score).partition(Option::is_some);
        let sum: f64 = scores.iter().flatten().map(|score| score.0).sum();
        let mut line = format!(
            "  {:>3}  {:width$.width$}  {:>16}  {:>7.2}%",
            other.number,
            safe(&other.label),
            number(sum / scores.len() as f64),
            100.0 * standing
        );
        if !failed.is_empty() {
            line += &format!("  {BAD}{} failed{BAD:#}", failed.len());
        }
        if Some(other.number) == leader && !scores.is_empty() {
            line += &format!("  {GOOD}best{GOOD:#}");
        }
        lines.push(line);
    }
    lines.join("\n")
}

pub fn duel(duel: &Duel) -> String {
    let label = safe(&duel.label);
    let Some(gain) = duel.gain else {
        return format!(
            "  {CAUTION}no input in common with {label}{CAUTION:#}; has the generator changed?"
        );
    };
    let finding = match duel.verdict {
        Finding::Better => format!("{GOOD}better{GOOD:#} than"),
        Finding::Worse => format!("{BAD}worse{BAD:#} than"),
        Finding::Noise => format!("{CAUTION}within noise{CAUTION:#} of"),
    };
    let percent = |share: f64| format!("{:+.2}%", 100.0 * share);
    let interval = match duel.interval.map(|bounds| bounds.map(percent)) {
        Some([low, high]) => format!("95% interval {low} to {high}"),
        None => "one case gives no interval".to_owned(),
    };
    format!(
        "  {finding} {label}: {} ({interval}); {} won, {} lost, {} tied",
        percent(gain),
        duel.wins,
        duel.losses,
        duel.ties,
    )
}

/// With its digits in groups of three.
fn number(value: f64) -> String {
    let text = format!("{:.2}", value.abs());
    let Some((whole, fraction)) = text.split_once('.') else {
        return "-".to_owned();
    };
    let groups = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}{}.{fraction}", Vec::from_iter(groups).join(","))
}
