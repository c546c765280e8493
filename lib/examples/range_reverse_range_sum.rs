//! Reverse a range, and sum a range.
//!
//! Input: 4 3; 1 20 300 4000; 0 1 4; 1 0 2; 1 2 2
//! Output: 4001; 0
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u64; n] }
    let mut list = Treap::new(&values, RangeSum);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => list.reverse(l..r),
            (_, l, r) => outln!(list.fold(l..r)),
        }
    }
}
