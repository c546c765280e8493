//! The first Bernoulli numbers.
//!
//! Input: 1
//! Output: 1 499122176
use cplib::combinatorics::bernoulli_numbers;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(bulk::joined(bernoulli_numbers::<Mint>(read!(usize)), b' '));
}
