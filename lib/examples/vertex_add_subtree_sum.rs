//! Add to a vertex, or sum a subtree.
//!
//! Input: 3 3; 1 20 300; 0 1; 1 1; 0 2 5; 1 0
//! Output: 320; 326
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [u64; n], parents: [usize; n - 1] }
    let tree = Tree::from_parents(&parents);
    let mut sums = Fenwick::from_iter(tree.arrange(&values));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, v) => sums.add(tree.position(v), read!(u64)),
            (_, v) => outln!(sums.sum(tree.subtree(v))),
        }
    }
}
