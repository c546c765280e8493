//! The exponential of a power series with few terms.
//!
//! Input: 5 1; 2 4
//! Output: 1 0 4 0 8
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, terms: [(usize, Mint)] }
    outln!(bulk::joined(Poly::<Mint>::from_terms(terms).exp(n), b' '));
}
