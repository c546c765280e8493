//! Multiply and add on a range, and sum a range.
//!
//! Input: 3 3; 1 2 3; 0 0 2 10 1; 1 1 3; 1 0 3
//! Output: 24; 35
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [Mint; n] }
    let mut tree = LazySegmentTree::new(&values, (RangeAffine, RangeSum));
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.apply(l..r, read!((Mint, Mint))),
            (_, l, r) => outln!(tree.fold(l..r)),
        }
    }
}
