//! A column of signed Stirling numbers of the first kind.
//!
//! Input: 4 2
//! Output: 1 998244350 11
use cplib::combinatorics::stirling_first_column;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, k: usize }
    let mut column = stirling_first_column::<Mint>(n, k).split_off(k);
    column.iter_mut().skip(1).step_by(2).for_each(|x| *x = -*x);
    outln!(bulk::joined(column, b' '));
}
