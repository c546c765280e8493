//! A shortest linear recurrence that a sequence obeys, modulo 998,244,353.
//!
//! Input: 5; 1 1 3 5 11
//! Output: 2; 1 2
use cplib::modular::{find_recurrence, ModInt998244353 as Mint};
use cplib::prelude::*;

fn main() {
    let coefficients = find_recurrence(&read!([Mint]));
    outln!(coefficients.len());
    outln!(coefficients);
}
