//! A column of Stirling numbers of the second kind.
//!
//! Input: 5 2
//! Output: 1 3 7 15
use cplib::combinatorics::stirling_second_column;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, k: usize }
    outln!(bulk::joined(
        stirling_second_column::<Mint>(n, k).drain(k..),
        b' '
    ));
}
