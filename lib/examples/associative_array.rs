//! An endless array of zeros: set a value, or read one.
//!
//! Input: 4; 0 7 5; 1 7; 0 7 6; 1 8
//! Output: 5; 0
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    let (queries, mut array) = (read!(usize), DefaultMap::new(0));
    array.reserve(queries);
    for _ in 0..queries {
        input! { kind: u8, key: u64 }
        if kind == 0 {
            array[key] = read!(u64);
        } else {
            outln!(array[key]);
        }
    }
}
