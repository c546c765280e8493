//! How far each suffix agrees with the whole word.
//!
//! Input: aabaa
//! Output: 5 1 0 2 1
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(bulk::joined(z_function(&read!(Bytes)), b' '));
}
