//! Holds a bundle's text against the judge's compiler, and against the program's own build.

mod judges_rust;
mod newer_syntax;
mod rustc;
mod same_code;

pub use judges_rust::too_new;
pub use rustc::{Compilation, Compiler, Optimised};
pub use same_code::{SameCode, compare};
