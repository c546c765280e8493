//! Factorials of numbers up to the modulus.
//!
//! Input: 2; 6; 998244352
//! Output: 720; 998244352
use cplib::combinatorics::factorial;
use cplib::modular::ModInt998244353 as Mint;
use cplib::prelude::*;

fn main() {
    for n in read!([u64]) {
        outln!(factorial::<Mint>(n));
    }
}
