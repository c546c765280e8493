//! Judges again on each save, and bundles what passes.

mod focus;
mod old_bundles;
mod saves;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use cpw_builds::is_touched_since;
use cpw_judge::Cancelled;

use focus::Focus;
use old_bundles::OldBundles;
use saves::Saves;
pub use saves::Sensing;

use crate::judging::{Options, Report, Results};
use crate::outcome::Outcome;
use crate::terminal::{self, FAINT};
use crate::testing::Subject;
use crate::workspace::{Name, Workspace};
use crate::{bundling, interrupt, scoring, testing};

/// Lets the steps of one save finish. A slower save only restarts the run, so this can be short.
const SETTLING: Duration = Duration::from_millis(3);
/// How soon Ctrl-C is seen while nothing happens.
const IDLING: Duration = Duration::from_millis(50);

/// Runs until Ctrl-C. With no names, follows whichever solution was saved last.
pub fn watch(subject: Subject, options: &Options, sensing: Sensing) -> Result<Outcome> {
    interrupt::catch();
    let focus = Focus::new(subject, options)?;
    let state = Mutex::new(State {
        saves: Saves::watch(focus.roots(), sensing)?,
        focus,
        old_bundles: OldBundles::default(),
        is_due: true,
    });
    let cancelled = || interrupt::requested() || lock(&state).take_in(Duration::ZERO);
    say_err!("watching for saves {FAINT}(Ctrl-C ends){FAINT:#}");
    let (mut runs, mut is_restart) = (0, false);
    let mut prepared = HashSet::new();
    loop {
        let Some(subject) = lock(&state).next_run() else {
            return Ok(Outcome::Success);
        };
        // Numbered, so that the screen changes even when the verdicts do not.
        if !is_restart {
            runs += 1;
            say_err!("{FAINT}{:─<60}{FAINT:#}", format!("── run {runs} "));
        }
        let ended = judge_and_bundle(&subject, options, &state, &cancelled);
        is_restart = ended.as_ref().is_err_and(interrupt::is_cancellation);
        match ended {
            Err(error) if !is_restart => terminal::error(&error),
            _ => terminal::finish()?,
        }
        if is_restart || cancelled() {
            continue;
        }
        lock(&state).settle();
        // The problem's first bundle would wait for this.
        for (workspace, name) in to_bundle(&subject, options).flatten() {
            if !prepared.contains(name) {
                bundling::prepare(workspace, name, &cancelled);
                prepared.extend((!cancelled()).then(|| name.clone()));
            }
        }
    }
}

fn judge_and_bundle(
    subject: &Subject,
    options: &Options,
    state: &Mutex<State>,
    cancelled: Cancelled,
) -> Result<()> {
    if let [Some((workspace, name))] = Vec::from_iter(to_bundle(subject, options))[..]
        && scoring::is_scored(workspace, name)
    {
        return score_and_bundle(workspace, name, cancelled);
    }
    let started = SystemTime::now();
    let reports = subject.judge(options, cancelled);
    if options.json && !reports.as_ref().is_err_and(interrupt::is_cancellation) {
        testing::print_json(&reports);
    }
    let reports = reports?;
    lock(state).follow(&reports, started);
    interrupt::check(cancelled)?;
    for (problem, report) in to_bundle(subject, options).zip(&reports) {
        let Some((workspace, name)) = problem else {
            continue;
        };
        // With nothing to run, `test` has only said what is missing.
        let cannot_run = matches!(report.results, Results::Broken(_))
            && bundling::undecidable(workspace, name).is_ok_and(|why| why.is_some());
        if cannot_run || !(report.blames_program() || report.blames_setup()) {
            let subject = bundling::Subject::Problem(workspace, name);
            // It has printed what became of the bundle.
            let _ = bundling::bundle(&subject, &Default::default(), cancelled)?;
        } else {
            bundling::withdraw(workspace, name);
        }
    }
    Ok(())
}

/// A heuristic problem has no answers, so a few of its seeds are scored instead.
fn score_and_bundle(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<()> {
    let outcome = scoring::preview(workspace, name, cancelled);
    interrupt::check(cancelled)?;
    if let Ok(Outcome::Success) = outcome {
        let subject = bundling::Subject::Problem(workspace, name);
        return bundling::bundle(&subject, &Default::default(), cancelled).map(drop);
    }
    bundling::withdraw(workspace, name);
    outcome.map(drop)
}

/// For each program that is judged, its problem if it is a solution that meets all its own cases.
fn to_bundle<'a>(
    subject: &'a Subject,
    options: &Options,
) -> impl Iterator<Item = Option<(&'a Workspace, &'a Name)>> + use<'a> {
    let is_whole = options.exe.is_none() && options.cases.is_none() && options.only.is_empty();
    let programs = match subject {
        Subject::Programs(workspace, names) if is_whole && !options.json => {
            Some((workspace, names))
        }
        _ => None,
    };
    programs.into_iter().flat_map(|(workspace, names)| {
        names
            .iter()
            .map(move |name| name.is_problem().then_some((workspace, name)))
    })
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no holder panics")
}

struct State {
    saves: Saves,
    focus: Focus,
    old_bundles: OldBundles,
    /// Whether something was saved since the last run began.
    is_due: bool,
}

impl State {
    /// Takes in saves until none has come for `quiet`, and says whether a run is due.
    fn take_in(&mut self, mut quiet: Duration) -> bool {
        while let Some(paths) = self.saves.next(quiet) {
            let concerns = |path: &&PathBuf| self.focus.notice(path, &mut self.old_bundles);
            let concerned = paths.iter().filter(concerns).count() > 0;
            self.is_due |= concerned;
            // Only the save itself is worth waiting for, not what else goes on beside it.
            quiet = if concerned {
                quiet.min(SETTLING)
            } else {
                Duration::ZERO
            };
        }
        self.is_due
    }

    /// Watches all that the compilers read for a run that began at `started`, wherever it lies.
    fn follow(&mut self, reports: &[Report], started: SystemTime) {
        // A build that failed has not read all that there is.
        if reports.iter().all(|report| !report.judged().is_empty()) {
            self.focus.sources.clear();
        }

        let sources: HashSet<_> = reports.iter().flat_map(|report| &report.sources).collect();
        for file in sources.into_iter().flat_map(|source| spellings(source)) {
            let is_new = self.saves.add(&file);
            self.is_due |= is_new && is_touched_since(&file, started);
            self.focus.sources.insert(file);
        }
    }

    fn settle(&mut self) {
        self.focus.settle();
        self.old_bundles.announce();
    }

    /// Waits for what to judge next. Nothing, after Ctrl-C.
    fn next_run(&mut self) -> Option<Subject> {
        while !interrupt::requested() {
            let is_ready = self.is_due && !self.focus.is_waiting_for_a_solution();
            if is_ready {
                self.is_due = false;
                return Some(self.focus.next_subject());
            }
            self.old_bundles.announce();
            self.take_in(IDLING);
        }
        None
    }
}

/// The paths under which a save of `file` is reported: a link's own, and its target's.
fn spellings(file: &Path) -> impl Iterator<Item = PathBuf> {
    // Its folder may have been removed since it was read, and may come back.
    let below = |folder: &Path| {
        Some(
            folder
                .canonicalize()
                .ok()?
                .join(file.strip_prefix(folder).ok()?),
        )
    };
    let link = file.ancestors().skip(1).find_map(below);
    link.into_iter().chain(file.canonicalize())
}

#[test]
fn a_file_in_a_missing_folder_has_a_spelling() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("src")).unwrap();
    let found = Vec::from_iter(spellings(&home.path().join("src/../gone/deep/a.txt")));
    let real = home.path().canonicalize().unwrap();
    assert_eq!(found, [real.join("gone").join("deep").join("a.txt")]);
}
