//! A program and its cases in, verdicts out.
//!
//! A [`Runner`] runs one program at a time under [`Limits`], and judges a [`Case`] by a problem's
//! [`Rules`]. Output is spooled to files and never held whole. A run ends with all its children.
//! This guards against accidents; it is no sandbox.

mod batch;
mod case;
mod clean;
mod compare;
mod dialogue;
mod error;
mod excerpt;
mod fault;
mod guard;
mod interact;
mod judge;
mod jury;
mod passes;
mod program;
mod relay;
mod rules;
mod runner;
pub mod stress;
mod system;
mod verdict;

pub use batch::Batch;
pub use case::{Case, CaseFolder, Lookalike, answer_path, lookalikes, refuse_packed};
pub use clean::cleaned;
pub use compare::compare;
pub use cpw_compare::{Comparison, Difference, Found, Tolerance};
pub use dialogue::{Dialogue, Remark, Speaker};
pub use error::{Error, Result};
pub use excerpt::Excerpt;
pub use fault::Fault;
pub use jury::{Jury, Protocol};
pub use program::{Platform, Program};
pub use rules::{Limits, MIB, Rules};
pub use runner::{Run, Runner, Usage};
pub use system::ProcessTree;
pub use verdict::{Judgement, Score, Verdict};

/// Asked every few milliseconds. Once it is true, the work ends with [`Error::Cancelled`].
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);
