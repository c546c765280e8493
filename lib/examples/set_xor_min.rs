//! A set that finds the least XOR of a member with any number.
//!
//! Input: 6; 0 6; 0 6; 0 1; 2 7; 1 6; 2 7
//! Output: 1; 6
use cplib::{io::bulk::input, prelude::*, print, println, structures::XorTrie};

fn main() {
    buffer_output!();
    let mut set = XorTrie::new();
    for _ in 0..read!(usize) {
        match read!((u8, u64)) {
            (0, x) if set.contains(x) => {}
            (0, x) => set.insert(x),
            (1, x) => _ = set.remove(x),
            (_, x) => outln!(set.min_xor(x).unwrap()),
        }
    }
}
