//! The first Bell numbers.
//!
//! Input: 5
//! Output: 1 1 2 5 15 52
use cplib::combinatorics::bell_numbers;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(bulk::joined(bell_numbers::<Mint>(read!(usize)), b' '));
}
