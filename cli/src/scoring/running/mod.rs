//! Runs a solution on many inputs, here or on other machines.

mod call;
mod case;
mod evaluator;
mod helper;
mod printed;
mod remote;
mod tester;
mod threads;

pub use evaluator::{Evaluator, Job};
pub use helper::run_as_helper;
