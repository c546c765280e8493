//! Reads unoptimised LLVM IR, and compares two programs function by function.

mod body;
mod compare;
mod drops;
mod program;

pub use compare::{Strictness, differences};
pub use program::{Ir, unescape};
