//! Compares two programs by their unoptimised LLVM IR, which is what rustc hands to its optimiser.
//!
//! The two are walked in step, from `main` and from all else that the linker keeps. Each function,
//! constant and static that the walk reaches must be the same in both, apart from these things:
//!
//! | What may differ | Where that is decided |
//! |---|---|
//! | names, linkage, hints and debug information | `body` |
//! | text about the source, if it goes only to a panic or to stderr | `messages` |
//! | the value of a `TypeId`, if equal ones stay equal and unequal ones unequal | `compare` |
//! | between editions, a drop that has moved and is shown to be harmless | `drops` |

mod body;
mod compare;
mod drops;
mod line;
mod messages;
mod program;

pub use compare::{Comparison, Editions, compare};
pub use program::Ir;
