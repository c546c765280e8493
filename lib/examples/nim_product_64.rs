//! The nim product of each pair.
//!
//! Input: 2; 2 2; 4 4
//! Output: 3; 6
use cplib::{games::nim_product, io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    bulk::for_each_batch(read!(usize), 2, |factors: &[u64]| {
        let products = factors.chunks(2).map(|pair| nim_product(pair[0], pair[1]));
        outln!(bulk::joined(products, b'\n'));
    });
}
