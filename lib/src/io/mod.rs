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

pub mod bulk;
mod files;
mod layout;
mod readable;
mod reader;
mod writable;
mod writer;

pub use files::use_files;
pub use layout::{fixed, joined, lines, one_based, text};
pub use readable::{Byte, Bytes, Chars, Isize1, Line, Readable, Usize1};
pub use writable::Writable;
pub use writer::{exit, flush};

#[doc(hidden)]
pub use {readable::repeat, writer::emit, writer::Hold};

pub(crate) use readable::integer;
