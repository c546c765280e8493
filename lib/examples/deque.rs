//! A deque with random access, which std has.
//!
//! Input: 7; 0 1; 1 2; 0 3; 4 1; 2; 3; 4 0
//! Output: 1; 1
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    let mut values = std::collections::VecDeque::new();
    for _ in 0..read!(usize) {
        match read!(u8) {
            0 => values.push_front(read!(u32)),
            1 => values.push_back(read!(u32)),
            2 => _ = values.pop_front(),
            3 => _ = values.pop_back(),
            _ => outln!(values[read!(usize)]),
        }
    }
}
