//! The sum of two numbers.
//!
//! Input: 1234 5678
//! Output: 6912
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { a: i64, b: i64 }
    outln!(a + b);
}
