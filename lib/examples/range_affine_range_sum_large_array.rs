//! Multiply and add on a range of a huge list, and sum a range.
//!
//! Input: 1000000000 3; 0 0 100 1 2; 0 50 150 3 1; 1 0 1000000000
//! Output: 500
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::SparseSegmentTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize }
    let mut tree = SparseSegmentTree::filled(n, Mint::new(0), (RangeAffine, RangeSum));
    for _ in 0..q {
        match read!((u8, usize, usize)) {
            (0, l, r) => tree.apply(l..r, read!((Mint, Mint))),
            (_, l, r) => outln!(tree.fold(l..r)),
        }
    }
}
