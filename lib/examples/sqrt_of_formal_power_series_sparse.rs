//! A square root of a power series with few terms.
//!
//! Input: 4 2; 0 1; 2 6
//! Output: 1 0 3 0
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, terms: [(usize, Mint)] }
    match Poly::<Mint>::from_terms(terms).sqrt(n) {
        Some(root) => outln!(bulk::joined(root, b' ')),
        None => outln!(-1),
    }
}
