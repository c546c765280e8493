//! Towers of one number, modulo another.
//!
//! Input: 3; 2 3 10; 0 100 7; 3 100 1000
//! Output: 6; 1; 387
use cplib::modular::power_tower;
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    for (base, height, modulus) in read!([(u64, usize, u64)]) {
        // Higher floors change nothing, but a tower of zeros alternates.
        outln!(power_tower(
            &vec![base; height.min(40 + height % 2)],
            modulus
        ));
    }
}
