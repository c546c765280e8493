//! An endless array of zeros: set a value, or read one.
//!
//! Input: 4; 0 7 5; 1 7; 0 7 6; 1 8
//! Output: 5; 0
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    let mut array = DefaultMap::new(0);
    for _ in 0..read!(usize) {
        input! { kind: u8, key: u64 }
        if kind == 0 {
            array[key] = read!(u64);
        } else {
            outln!(array[key]);
        }
    }
}
