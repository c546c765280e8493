//! The first partition numbers.
//!
//! Input: 6
//! Output: 1 1 2 3 5 7 11
use cplib::combinatorics::partition_numbers;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    outln!(bulk::joined(partition_numbers::<Mint>(read!(usize)), b' '));
}
