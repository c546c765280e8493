//! Judges a workspace's problems: finds their cases and rules, builds, and shows the verdicts.

mod brute;
mod display;
mod options;
mod report;
mod rules;
mod task;

use std::path::Path;

use anyhow::Result;
use cpw_judge::{Cancelled, Program};

pub use brute::BruteForce;
pub use display::{Detail, abridged, badge, clipped, evidence, field, memory, time};
pub use options::{Options, RuleArgs, jobs, mebibytes, seconds};
pub use report::{Report, Results};
pub use rules::{Builds, Draft};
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
    let mut task = Task::for_problem(workspace, name, &options)?;
    task.cases.retain(|_| name.solves());
    let needed = task.side_programs().filter(|_| !task.cases.is_empty());
    let builds = Builds::of(workspace, needed, cancelled)?;
    task.judge(&Program::new(exe), &builds, &options, cancelled)
}
