//! The distinct quotients of a number.
//!
//! Input: 12
//! Output: 6; 1 2 3 4 6 12
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let quotients = Vec::from_iter(quotient_blocks(read!(u64)).map(|block| block.0));
    outln!(quotients.len());
    outln!(bulk::joined(quotients.into_iter().rev(), b' '));
}
