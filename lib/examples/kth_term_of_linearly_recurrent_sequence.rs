//! A far term of a linear recurrence modulo 998,244,353.
//!
//! Input: 2 10; 0 1; 1 1
//! Output: 55
use cplib::modular::{nth_term, ModInt998244353 as Mint};
use cplib::prelude::*;

fn main() {
    input! { d: usize, k: u64, terms: [Mint; d], coefficients: [Mint; d] }
    outln!(nth_term(&terms, &coefficients, k));
}
