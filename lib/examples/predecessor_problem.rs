//! A set of small numbers, with the next and the previous member.
//!
//! Input: 5 6; 01001; 3 2; 4 0; 0 2; 1 1; 2 1; 4 3
//! Output: 4; -1; 0; 2
use cplib::{io::bulk, prelude::*, print, println, structures::IntegerSet};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, bits: Bytes }
    let mut set = IntegerSet::from_fn(n, |k| bits[k] == b'1');
    for _ in 0..q {
        bulk::input! { query: (u8, usize) }
        match query {
            (0, k) => set.insert(k),
            (1, k) => set.remove(k),
            (2, k) => outln!(u8::from(set.contains(k))),
            (3, k) => outln!(set.at_least(k).map_or(-1, |next| next as i32)),
            (_, k) => outln!(set.at_most(k).map_or(-1, |previous| previous as i32)),
        }
    }
}
