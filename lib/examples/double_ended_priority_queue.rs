//! Take out the least or the greatest value.
//!
//! Input: 2 4; 5 -3; 0 9; 1; 2; 2
//! Output: -3; 9; 5
use cplib::{io::bulk::input, prelude::*, print, println, structures::Multiset};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i32; n] }
    let mut set = Multiset::from_iter(values);
    for _ in 0..q {
        match read!(u8) {
            0 => set.insert(read!(i32)),
            1 => outln!(set.pop_first().unwrap()),
            _ => outln!(set.pop_last().unwrap()),
        }
    }
}
