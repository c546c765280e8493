//! The values of the parts, from the sums over each mask's partitions.
//!
//! Input: 2; 1 2 3 10
//! Output: 0 2 3 4
use cplib::convolutions::subset_log;
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    let wholes: Vec<Mint> = bulk::read(1 << read!(u32));
    outln!(bulk::joined(subset_log(&wholes), b' '));
}
