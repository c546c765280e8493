//! A row of signed Stirling numbers of the first kind.
//!
//! Input: 3
//! Output: 0 2 998244350 1
use cplib::combinatorics::stirling_first_row;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let mut row = stirling_first_row::<Mint>(read!(usize));
    row.iter_mut()
        .rev()
        .skip(1)
        .step_by(2)
        .for_each(|x| *x = -*x);
    outln!(bulk::joined(row, b' '));
}
