//! How a command ended, and the exit code for that.

use std::process::ExitCode;

use crate::{interrupt, terminal};

/// How a command that could do its job ended. A fault in the call or the set-up is an `Err`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    ProgramAtFault,
    /// Like an `Err`, when the fault has been shown among the results.
    SetupAtFault,
}

/// Prints the error, if there is one.
pub fn exit_code(outcome: anyhow::Result<Outcome>) -> ExitCode {
    if interrupt::requested() {
        return ExitCode::from(interrupt::EXIT_CODE);
    }
    match outcome.and_then(|outcome| terminal::finish().map(|()| outcome)) {
        Ok(Outcome::Success) => ExitCode::SUCCESS,
        Ok(Outcome::ProgramAtFault) => ExitCode::from(1),
        Ok(Outcome::SetupAtFault) => ExitCode::from(2),
        Err(error) => {
            terminal::error(&error);
            ExitCode::from(2)
        }
    }
}
