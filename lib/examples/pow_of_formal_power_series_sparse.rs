//! A power of a power series with few terms.
//!
//! Input: 5 2 3; 0 1; 2 2
//! Output: 1 0 6 0 12
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, count: usize, k: u64, terms: [(usize, Mint); count] }
    outln!(bulk::joined(
        Poly::<Mint>::from_terms(terms).pow(k, n),
        b' '
    ));
}
