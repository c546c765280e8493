//! Judges a workspace's problems: finds their cases and rules, builds, and shows the verdicts.

mod brute;
mod builds;
mod choice;
mod display;
mod gather;
mod harness;
mod new_inputs;
mod options;
mod packages;
mod report;
mod rules;
mod task;

pub use brute::BruteForce;
pub use builds::Builds;
pub use display::{
    Detail, FAILURES_IN_FULL, abridged, badge, clipped, evidence, field, memory, time,
};
pub use harness::Harness;
pub use new_inputs::RulesForNewInputs;
pub use options::{Options, RuleArgs, cores, jobs, mebibytes, seconds};
pub use report::{Diagnosis, Report, Results};
pub use rules::{UnbuiltRules, Undecidable, has_package};
pub use task::Task;
