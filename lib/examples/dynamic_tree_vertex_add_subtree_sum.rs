//! Move an edge of a tree, add to a vertex, or sum a subtree.
//!
//! Input: 3 4; 1 20 300; 0 1; 1 2; 1 1 5; 2 1 2; 0 1 2 0 2; 2 0 1
//! Output: 26; 301
use cplib::{io::bulk::input, prelude::*, print, println, tree::LinkCutSums};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, values: [i64; n] }
    let mut tree = LinkCutSums::new(&values);
    (1..n).for_each(|_| tree.link(read!(usize), read!(usize)));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, u) => {
                tree.cut(u, read!(usize));
                tree.link(read!(usize), read!(usize));
            }
            (1, v) => tree.add(v, read!(i64)),
            (_, v) => outln!(tree.subtree_sum(v, Some(read!(usize)))),
        }
    }
}
