//! Holds a bundle's text against the judge's compiler, and against the program's own build.

mod judges_rust;
mod on_judge;
mod rustc;
mod same_code;
mod systems;

pub use on_judge::OnJudge;
pub use rustc::{Compilation, Compiler, Optimised};
pub use same_code::{Comparison, compare};
pub use systems::System;
