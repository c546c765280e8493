//! The inverse of a power series with few terms.
//!
//! Input: 5 2; 0 1; 2 998244350
//! Output: 1 0 3 0 9
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, terms: [(usize, Mint)] }
    outln!(bulk::joined(Poly::<Mint>::from_terms(terms).inv(n), b' '));
}
