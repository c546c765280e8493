//! What comes of building a program.

use std::fmt::{self, Display};

use anyhow::anyhow;
use cpw_judge::Program;

/// A program that can be run, or why it cannot.
pub type Built = Result<Program, CompileError>;

/// The compiler's own messages. They may be in colour, which `say!` drops off a terminal.
#[derive(Clone, Debug)]
pub struct CompileError(pub String);

impl CompileError {
    pub fn plain(&self) -> String {
        anstream::adapter::strip_str(self.0.trim_end()).to_string()
    }

    /// A checker, a generator or the like that does not compile is a fault of the set-up.
    pub fn of_helper(&self, helper: impl Display) -> anyhow::Error {
        anyhow!("`{helper}` does not compile\n{}", self.plain())
    }
}

impl Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.trim_end())
    }
}
