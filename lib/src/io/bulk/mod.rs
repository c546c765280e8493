//! Long runs of integers, converted with vector instructions.
//!
//! They mix freely with `input!` and `outln!`, are several times as fast on millions of numbers,
//! and add up to 12 KB to a bundle.
//!
//! ```no_run
//! use cplib::{io::bulk, prelude::*};
//! let values: Vec<i64> = bulk::read(read!(usize));
//! outln!(bulk::joined(values.iter().map(|value| 2 * value), b' '));
//! ```

#[cfg(target_arch = "x86_64")]
mod narrow;
mod numerals;
#[cfg(target_arch = "x86_64")]
mod parsing;
mod reading;
mod writing;

pub use reading::read;
pub use writing::joined;
