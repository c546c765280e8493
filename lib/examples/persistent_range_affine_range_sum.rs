//! Update, copy from or sum a range of any earlier version of a list.
//!
//! Input: 3 4; 1 2 3; 0 -1 0 3 10 0; 1 -1 0 1 2; 2 1 0 3; 2 -1 0 3
//! Output: 24; 6
use cplib::modular::ModInt998244353 as Mint;
use cplib::{io::bulk::input, prelude::*, print, println, structures::SparseSegmentTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [Mint; n] }
    let mut tree = SparseSegmentTree::new(&values, (RangeAffine, RangeSum));
    let mut versions = vec![tree.snapshot()];
    for _ in 0..q {
        let read_version = || versions[(read!(i32) + 1) as usize];
        input! { kind: u8 }
        tree.restore(read_version());
        match kind {
            0 => tree.apply(read!(usize)..read!(usize), read!((Mint, Mint))),
            1 => {
                let source = read_version();
                tree.copy_from(read!(usize)..read!(usize), source);
            }
            _ => outln!(tree.fold(read!(usize)..read!(usize))),
        }
        versions.push(tree.snapshot());
    }
}
