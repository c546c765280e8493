//! Cap, raise or add to a range, and sum a range.
//!
//! Input: 3 5; 1 5 9; 0 0 3 6; 1 0 2 3; 3 0 3; 2 1 3 -10; 3 0 2
//! Output: 14; -2
use cplib::{io::bulk::input, prelude::*, print, println, structures::SegmentTreeBeats};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i64; n] }
    let mut tree = SegmentTreeBeats::new(&values);
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.chmin(l..r, read!(i64)),
            (1, l, r) => tree.chmax(l..r, read!(i64)),
            (2, l, r) => tree.add(l..r, read!(i64)),
            (_, l, r) => outln!(tree.sum(l..r)),
        }
    }
}
