//! A row of Stirling numbers of the second kind.
//!
//! Input: 4
//! Output: 0 1 7 6 1
use cplib::combinatorics::stirling_second_row;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(bulk::joined(
        stirling_second_row::<Mint>(read!(usize)),
        b' '
    ));
}
