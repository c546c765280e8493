//! Fast standard input and output, right on files, pipes, terminals and interactive problems.
//!
//! ```no_run
//! use cplib::prelude::*;
//! use cplib::{print, println};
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

mod digits;
mod files;
mod numerals;
mod readable;
mod reader;
mod writable;
mod writer;

use std::cell::RefCell;
use std::thread::LocalKey;

pub use files::use_files;
pub use readable::{Byte, Bytes, Chars, Isize1, Line, Readable, Usize1};
pub use writable::{fixed, joined, lines, one_based, text, Writable};
pub use writer::{exit, flush};

#[doc(hidden)]
pub use {
    readable::repeat, writer::end_line, writer::end_statement, writer::put_formatted, writer::Hold,
};

pub(crate) use {readable::integer, reader::Lent, writer::is_held};

/// `key.with_borrow_mut(action)`, which rustc would not inline.
#[inline(always)]
fn borrow_local<V, T>(key: &'static LocalKey<RefCell<V>>, action: impl FnOnce(&mut V) -> T) -> T {
    let cell = key.with(|cell| cell as *const RefCell<V>);
    // SAFETY: a thread's value is not dropped in the middle of a call on that thread.
    action(&mut unsafe { &*cell }.borrow_mut())
}
