//! Add to a vertex, or sum a path. A value counts toward the root for all of its subtree.
//!
//! Input: 3 3; 1 20 300; 0 1; 1 2; 1 2 1; 0 0 5; 1 0 2
//! Output: 320; 326
use cplib::{io::bulk::input, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut values: [i64; n], edges: [(usize, usize); n - 1] }
    let (tree, mut steps) = (Tree::new(n, &edges, 0), vec![0; n + 1]);
    for (v, value) in values.iter().enumerate() {
        steps[tree.subtree(v).start] += value;
        steps[tree.subtree(v).end] -= value;
    }
    let mut steps = Fenwick::from_iter(steps);
    for _ in 0..q {
        if read!(u8) == 0 {
            input! { v: usize, term: i64 }
            values[v] += term;
            steps.add(tree.subtree(v).start, term);
            steps.add(tree.subtree(v).end, -term);
        } else {
            input! { u: usize, v: usize }
            let top = tree.lca(u, v);
            let below_top = |end| steps.sum(tree.position(top) + 1..=tree.position(end));
            outln!(below_top(u) + values[top] + below_top(v));
        }
    }
}
