//! What a command hands to `main`, which makes the exit code of it.

/// How a command that could do its job ended. A fault in the call or the set-up is an `Err`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Success,
    ProgramAtFault,
    /// Like an `Err`, when the fault has been shown among the results.
    SetupAtFault,
}
