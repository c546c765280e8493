//! Judges again on each save, and bundles what passes.

mod focus;
mod saves;

use std::fs;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use cpw_judge::{Cancelled, Verdict};

use focus::Focus;
use saves::Saves;
pub use saves::Sensing;

use crate::judging::{Options, Report};
use crate::outcome::Outcome;
use crate::subject::Subject;
use crate::terminal::{self, CAUTION, FAINT};
use crate::{bundling, interrupt, testing};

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
        is_due: true,
    });
    let lock = || state.lock().expect("no holder panics");
    let cancelled = || interrupt::requested() || lock().take_in(Duration::ZERO);
    say_err!("watching for saves {FAINT}(Ctrl-C ends){FAINT:#}");
    let (mut runs, mut is_restart) = (0, false);
    loop {
        let Some(subject) = lock().next_run() else {
            return Ok(Outcome::Success);
        };
        // Numbered, so that the screen changes even when the verdicts do not.
        if !is_restart {
            runs += 1;
            say_err!("{FAINT}{:─<60}{FAINT:#}", format!("── run {runs} "));
        }
        let ended = judge_and_bundle(&subject, options, &cancelled);
        is_restart = ended.as_ref().is_err_and(interrupt::is_cancellation);
        match ended {
            Err(error) if !is_restart => terminal::error(&error),
            _ => terminal::finish()?,
        }
    }
}

fn judge_and_bundle(subject: &Subject, options: &Options, cancelled: Cancelled) -> Result<()> {
    let reports = subject.judge(options, cancelled);
    if options.json && !reports.as_ref().is_err_and(interrupt::is_cancellation) {
        testing::print_json(&reports);
    }
    let reports = reports?;
    // Only a solution that has met all of its own cases is vouched for.
    let is_whole = options.exe.is_none() && options.cases.is_none() && options.only.is_empty();
    let (Subject::Programs(workspace, names), true) = (subject, is_whole && !options.json) else {
        return Ok(());
    };
    for (name, report) in names.iter().zip(&reports).filter(|(n, _)| n.is_problem()) {
        let bundle = workspace.bundle_path(name);
        if has_passed(report) {
            // The verdicts are on the screen, so the old bundle could be taken for theirs. If it
            // cannot be removed, replacing it will say why.
            let _ = fs::remove_file(bundle);
            bundling::refresh(workspace, name, cancelled)?;
        } else if bundle.exists() {
            let bundle = workspace.show(&bundle);
            say_err!(
                "{CAUTION}{bundle} was not refreshed{CAUTION:#}; `just bundle {name}` does it anyway"
            );
        }
    }
    Ok(())
}

fn has_passed(report: &Report) -> bool {
    report.count(Verdict::Accepted) > 0 && !report.blames_program() && !report.blames_setup()
}

struct State {
    saves: Saves,
    focus: Focus,
    /// Whether something was saved since the last run began.
    is_due: bool,
}

impl State {
    /// Takes in saves until none has come for `quiet`, and says whether a run is due.
    fn take_in(&mut self, mut quiet: Duration) -> bool {
        while let Some(paths) = self.saves.next(quiet) {
            let focus = &mut self.focus;
            let concerned = paths.iter().filter(|path| focus.notice(path)).count() > 0;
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

    /// Waits for what to judge next. Nothing, after Ctrl-C.
    fn next_run(&mut self) -> Option<Subject> {
        while !interrupt::requested() {
            let is_ready = self.is_due && !self.focus.is_waiting_for_a_solution();
            if is_ready {
                self.is_due = false;
                return Some(self.focus.subject.clone());
            }
            self.take_in(IDLING);
        }
        None
    }
}
