//! What most solutions need, for `use cplib::prelude::*`.
//!
//! `print!` and `println!` are not here, because Rust lets only an import by name replace std's.

pub use crate::io::{exit, fixed, flush, joined, lines, one_based, text, use_files};
pub use crate::io::{Byte, Bytes, Chars, Isize1, Line, Usize1};
pub use crate::{buffer_output, debug, input, out, outln, read, with_stack, Improve};
pub use crate::linear::Matrix;
pub use crate::numbers::{chinese_remainder, quotient_blocks};
