//! Where the Lyndon factors of a word end.
//!
//! Input: banana
//! Output: 0 1 3 5 6
use cplib::{io::bulk, prelude::*, print, println, strings::lyndon_factors};

fn main() {
    buffer_output!();
    let factors = lyndon_factors(&read!(Bytes));
    outln!(
        0,
        bulk::joined(factors.iter().map(|factor| factor.end), b' ')
    );
}
