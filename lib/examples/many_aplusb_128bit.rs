//! Many sums of numbers with up to 38 digits.
//!
//! Input: 2; 1 -2; 10000000000000000000000000000000000000 5
//! Output: -1; 10000000000000000000000000000000000005
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let terms: Vec<i128> = bulk::read(2 * read!(usize));
    outln!(lines(terms.chunks(2).map(|pair| pair[0] + pair[1])));
}
