//! Add to a range, and find a range's minimum.
//!
//! Input: 3 3; 4 2 3; 1 0 3; 0 1 3 5; 1 0 3
//! Output: 2; 4
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i64; n] }
    let mut tree = LazySegmentTree::new(&values, (RangeAdd, RangeMin));
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.apply(l..r, read!(i64)),
            (_, l, r) => outln!(tree.fold(l..r)),
        }
    }
}
