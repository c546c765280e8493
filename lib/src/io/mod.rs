//! Fast standard input and output, right on files, pipes, terminals and interactive problems.
//!
//! ```no_run
//! use cplib::{prelude::*, print, println};
//!
//! buffer_output!();
//! input! { n: usize, m: usize, weights: [i64; n], edges: [(Usize1, Usize1); m] }
//! outln!(lines(edges.iter().map(|&(u, v)| weights[u] + weights[v])));
//! println!("{m} edges");
//! ```
//!
//! Read with [`input!`](crate::input) and [`read!`](crate::read), write with
//! [`outln!`](crate::outln) and [`out!`](crate::out). Output is as immediate as `println!`'s
//! until [`buffer_output!`](crate::buffer_output).

mod buffering;
pub mod bulk;
mod files;
mod layout;
#[cfg(all(feature = "local", unix))]
mod overtaking;
mod readable;
mod reader;
mod writable;
mod writer;

pub use files::use_files;
pub use layout::{fixed, joined, lines, one_based, or, text};
pub use readable::{Byte, Bytes, Chars, Isize1, Line, Readable, Usize1};
pub use writable::{bool_words, Writable};
pub use writer::{exit, flush};

#[doc(hidden)]
pub use {buffering::Hold, readable::repeat, writable::emit, writable::Argument};

pub(crate) use readable::integer;
