//! The first numbers of derangements, modulo any number.
//!
//! Input: 5 10
//! Output: 0 1 2 9 4
use cplib::{combinatorics::derangements, modular::DynModInt};
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, modulus: u32 }
    DynModInt::set_modulus(modulus);
    outln!(bulk::joined(derangements::<DynModInt>(n).drain(1..), b' '));
}
