//! Move an edge of a tree, add to a vertex, or sum a path.
//!
//! Input: 3 4; 1 20 300; 0 1; 1 2; 2 0 2; 0 1 2 0 2; 1 0 5; 2 0 2
//! Output: 321; 306
use cplib::{io::bulk::input, prelude::*, print, println, tree::LinkCutTree};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut values: [u64; n] }
    let mut tree = LinkCutTree::new(&values, RangeSum);
    (1..n).for_each(|_| tree.link(read!(usize), read!(usize)));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, u) => {
                tree.cut(u, read!(usize));
                tree.link(read!(usize), read!(usize));
            }
            (1, v) => {
                values[v] += read!(u64);
                tree.set(v, values[v]);
            }
            (_, u) => outln!(tree.fold(u, read!(usize))),
        }
    }
}
