//! Long runs of integers, converted with AVX2 where the processor has it.
//!
//! The functions mix freely with `input!` and `outln!`. They are several times as fast on millions of numbers,
//! and add up to 20 KB to a bundle.
//!
//! ```no_run
//! use cplib::{io::bulk, prelude::*};
//! let values: Vec<i64> = bulk::read(read!(usize));
//! outln!(bulk::joined(values.iter().map(|value| 2 * value), b' '));
//! ```

mod ahead;
#[cfg(unix)]
mod blocks;
#[cfg(target_arch = "x86_64")]
mod narrow;
#[cfg(target_arch = "x86_64")]
mod parsing;
mod reading;
#[cfg(target_arch = "x86_64")]
mod wide;
mod writing;

#[doc(inline)]
pub use crate::bulk_input as input;
#[doc(hidden)]
pub use ahead::next;
pub use reading::{for_each_batch, read};
pub use writing::joined;
