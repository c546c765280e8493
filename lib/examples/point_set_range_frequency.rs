//! Replace a value, and count a value in a range: a range of the pairs (value, index).
//!
//! Input: 3 3; 7 1 7; 1 0 3 7; 0 0 1; 1 0 3 1
//! Output: 2; 2
use cplib::{io::bulk::input, prelude::*, print, println, structures::Multiset};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut values: [u64; n] }
    let key = |value: u64, index: usize| value << 32 | index as u64;
    let mut keys = Multiset::from_iter((0..n).map(|index| key(values[index], index)));
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { index: usize, value: u64 }
            keys.remove(&key(values[index], index));
            keys.insert(key(value, index));
            values[index] = value;
        } else {
            input! { l: usize, r: usize, x: u64 }
            outln!(keys.count_in(key(x, l)..key(x, r)));
        }
    }
}
