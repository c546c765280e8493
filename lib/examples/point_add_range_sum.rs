//! Add to a value, and sum a range.
//!
//! Input: 3 3; 1 2 3; 1 0 2; 0 1 10; 1 1 3
//! Output: 3; 15
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u64; n] }
    let mut sums = Fenwick::from_iter(values);
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, index) => sums.add(index, read!(u64)),
            (_, l) => outln!(sums.sum(l..read!(usize))),
        }
    }
}
