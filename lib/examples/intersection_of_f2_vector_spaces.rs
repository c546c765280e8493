//! The XORs that two bases have in common.
//!
//! Input: 1; 2 1 2; 2 7 4
//! Output: 1 3
use cplib::numbers::XorBasis;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for _ in 0..read!(usize) {
        let [a, b] = [(); 2].map(|_| XorBasis::from_iter(read!([u64])));
        let common = a.intersection(&b);
        outln!(common.vectors().len(), common.vectors());
    }
}
