//! The logarithm of a power series with few terms.
//!
//! Input: 4 2; 0 1; 2 5
//! Output: 0 0 5 0
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, terms: [(usize, Mint)] }
    outln!(bulk::joined(Poly::<Mint>::from_terms(terms).log(n), b' '));
}
