//! The nim product of each pair.
//!
//! Input: 2; 2 2; 4 4
//! Output: 3; 6
use cplib::{games::nim_product, io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let factors: Vec<u64> = bulk::read(2 * read!(usize));
    outln!(lines(
        factors.chunks(2).map(|pair| nim_product(pair[0], pair[1]))
    ));
}
