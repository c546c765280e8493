//! How many subsets have each sum.
//!
//! Input: 4 4; 1 2 2 3
//! Output: 1 2 3 2
use cplib::combinatorics::subset_sum_counts;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, limit: usize }
    outln!(bulk::joined(
        subset_sum_counts::<Mint>(&bulk::read(n), limit).drain(1..),
        b' '
    ));
}
