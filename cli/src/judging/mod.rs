//! Judges a workspace's problems: finds their cases and rules, builds, and shows the verdicts.

mod brute;
mod builds;
mod display;
mod harness;
mod options;
mod packages;
mod report;
mod rules;
mod task;

use std::path::Path;

use anyhow::Result;
use cpw_judge::{Cancelled, Program};

pub use brute::BruteForce;
pub use builds::Builds;
pub use display::{Detail, FAILURES_IN_FULL, abridged, badge, clipped, evidence, field, memory, time};
pub use harness::Harness;
pub use options::{Options, RuleArgs, cores, jobs, mebibytes, seconds};
pub use report::{Diagnosis, Report, Results};
pub use rules::{Draft, NoInteractor, Undecidable};
pub use task::Task;

use crate::workspace::{Name, Workspace};

/// Judges the executable `exe` on the cases of `name`'s problem, by its rules, and prints no
/// report. With no cases, as for a generator, the report [is skipped](Report::is_skipped).
pub fn judge_executable(
    workspace: &Workspace,
    name: &Name,
    exe: &Path,
    cancelled: Cancelled,
) -> Result<Report> {
    let options = Options::default();
    let mut task = Task::for_problem(workspace, name, &options, cancelled)?;
    task.cases.retain(|_| name.solves());
    if task.cases.is_empty() {
        return Ok(task.skipped());
    }
    let builds = Builds::of(workspace, task.side_programs(), cancelled)?;
    let mut harness = task.into_harness(&builds, &options, cancelled)?;
    harness.judge(&Program::new(exe), cancelled)
}
