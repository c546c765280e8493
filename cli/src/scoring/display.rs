//! The results of a run, for people.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use cpw_tune::{Comparison, Finding, Objective};

use super::groups::Group;
use super::parameters::Values;
use super::record::{self, Entry, Run};
use super::standings::{Against, Mismatch, Standing};
use crate::judging::{badge, clipped, memory, time};
use crate::progress::Progress;
use crate::terminal::{BAD, CAUTION, FAINT, GOOD, STRONG, safe};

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
        format!(
            "{}  {failed} failed  mean {}",
            bar(done, total),
            number(Some(mean))
        )
    });
    (line, move |case: &Entry| {
        let (scored, failed, sum) = &mut *tally.lock().unwrap();
        *(if case.score.is_some() { scored } else { failed }) += 1;
        *sum += case.score().unwrap_or(0.0);
    })
}

pub fn bar(done: usize, total: usize) -> String {
    let bar = "#".repeat((BAR * done / total).min(BAR));
    format!("[{bar:.<BAR$}] {done}/{total}")
}

pub fn summary(name: &str, run: &Run) -> String {
    let (scored, finished) = (
        run.cases.iter().filter_map(Entry::score).count(),
        run.cases.len(),
    );
    let style = if scored == finished { GOOD } else { BAD };
    let slowest = (run.cases.iter().map(|case| case.time_ms)).fold(0.0, f64::max);
    let peak = run.cases.iter().map(|case| case.memory_kib).max();
    let mut lines = vec![format!(
        "{STRONG}{name}{STRONG:#}  {style}{scored}/{finished} scored{style:#}  slowest {}  peak {}",
        time(Duration::from_secs_f64(slowest / 1000.0)),
        memory(peak.unwrap_or_default() * 1024),
    )];
    if finished < run.planned {
        lines[0] += &format!(
            "  {CAUTION}stopped, with {} to go{CAUTION:#}",
            run.planned - finished
        );
    }
    for case in run.failures().take(FAILURES_LISTED) {
        let (name, reason) = (safe(&case.name), clipped(&case.message));
        lines.push(format!("  {}  {name}  {reason}", badge(case.verdict)));
    }
    if let Some(more @ 1..) = (finished - scored).checked_sub(FAILURES_LISTED) {
        lines.push(format!("  and {more} more"));
    }
    if record::is_starved(&run.cases) {
        let count = run.cases.iter().filter(|case| case.starved).count();
        lines.push(format!(
            "  {CAUTION}starved of CPU{CAUTION:#} in {count} of {finished} cases, so it is compared with no \
             other run; use fewer `--jobs`, or a quieter machine"
        ));
    }
    lines.join("\n")
}

/// The latest runs, and the one with the number `best`.
pub fn standings(standings: &[Standing], objective: Objective, best: Option<u64>) -> String {
    let is_best = |standing: &Standing| Some(standing.run.number) == best;
    let (older, latest) = standings.split_at(standings.len().saturating_sub(RUNS_LISTED));
    let rows = Vec::from_iter(older.iter().filter(|row| is_best(row)).chain(latest));
    let widths = rows.iter().map(|row| row.run.label.chars().count());
    let width = widths.max().unwrap_or_default().clamp(5, 30);
    let sense = match objective {
        Objective::Max => "higher",
        Objective::Min => "lower",
    };
    let mut lines = vec![format!(
        "{FAINT}  run  {:width$}  {:>16}  relative  ({sense} is better){FAINT:#}",
        "label", "mean"
    )];
    // A parameter that all these runs have alike tells nothing.
    let varies = |name: &String| {
        rows.iter()
            .any(|row| row.run.params.get(name) != rows[0].run.params.get(name))
    };
    for row in &rows {
        let mut line = format!(
            "  {:>3}  {:width$.width$}  {:>16}  {:>7.2}%",
            row.run.number,
            safe(&row.run.label),
            number(row.mean),
            100.0 * row.relative
        );
        if row.failed > 0 {
            line += &format!("  {BAD}{} failed{BAD:#}", row.failed);
        }
        if is_best(row) && row.mean.is_some() {
            line += &format!("  {GOOD}best{GOOD:#}");
        }
        for (name, value) in row.run.params.iter().filter(|(name, _)| varies(name)) {
            line += &format!("  {FAINT}{}={}{FAINT:#}", safe(name), safe(value));
        }
        lines.push(line);
    }
    lines.join("\n")
}

pub fn groups(figure: &str, groups: &[Group], cases: usize) -> String {
    let figure = safe(figure);
    if groups.is_empty() {
        return format!(
            "  {CAUTION}no groups{CAUTION:#}: the solution printed no `{figure} = 5` on stderr"
        );
    }
    let range = |group: &Group| match group.from == group.to {
        true => group.from.0.to_string(),
        false => format!("{} to {}", group.from.0, group.to.0),
    };
    let widths = groups.iter().map(|group| range(group).len());
    let width = widths.fold(figure.to_string().chars().count(), usize::max);
    let mut lines = vec![format!(
        "{FAINT}  {figure:width$}  cases  {:>16}  relative{FAINT:#}",
        "mean"
    )];
    for group in groups {
        let relative = group
            .relative
            .map_or("-".into(), |share| format!("{:.2}%", 100.0 * share));
        let mut line = format!(
            "  {:width$}  {:>5}  {:>16}  {relative:>8}",
            range(group),
            group.cases,
            number(group.mean)
        );
        if group.failed > 0 {
            line += &format!("  {BAD}{} failed{BAD:#}", group.failed);
        }
        lines.push(line);
    }
    if let silent @ 1.. = cases - groups.iter().map(|group| group.cases).sum::<usize>() {
        lines.push(format!(
            "  {CAUTION}{silent} printed no `{figure} = 5`{CAUTION:#}"
        ));
    }
    lines.join("\n")
}

pub fn against(against: &Against) -> String {
    let label = safe(&against.label).to_string();
    let why = match against.mismatch {
        Some(Mismatch::Starved) => "one of the two was starved of CPU",
        Some(Mismatch::Referee) => "it had another scorer",
        None => return comparison(&against.comparison, &label),
    };
    format!("  {CAUTION}not compared with {label}{CAUTION:#}: {why}")
}

pub fn comparison(comparison: &Comparison, rival: &str) -> String {
    let Comparison {
        wins, losses, ties, ..
    } = comparison;
    let Some(gain) = comparison.gain else {
        return format!(
            "  {CAUTION}no input in common with {rival}{CAUTION:#}; has the generator changed?"
        );
    };
    let finding = match comparison.verdict {
        Finding::Better => format!("{GOOD}better{GOOD:#} than"),
        Finding::Worse => format!("{BAD}worse{BAD:#} than"),
        Finding::Noise => format!("{CAUTION}within noise{CAUTION:#} of"),
    };
    let percent = |share: f64| format!("{:+.2}%", 100.0 * share);
    let interval = match comparison.interval.map(|bounds| bounds.map(percent)) {
        Some([low, high]) => format!("95% interval {low} to {high}"),
        None => "one case gives no interval".to_owned(),
    };
    format!(
        "  {finding} {rival}: {} ({interval}); {wins} won, {losses} lost, {ties} tied",
        percent(gain)
    )
}

/// With its digits in groups of three.
fn number(value: Option<f64>) -> String {
    let value = value.unwrap_or(f64::NAN);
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

/// For a run that stands in no table.
pub fn scores(cases: &[Entry]) -> String {
    format!(
        "  mean {}",
        number(record::mean(cases.iter().map(Entry::score)))
    )
}

pub fn values(values: &Values) -> String {
    let pairs = values.iter().map(|(name, value)| format!("{name}={value}"));
    Vec::from_iter(pairs).join(" ")
}
