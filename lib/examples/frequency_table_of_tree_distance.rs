//! How many pairs of a tree's vertices lie at each distance. Count each path at its centroid.
//!
//! Input: 5; 0 1; 0 2; 0 3; 3 4
//! Output: 4 4 2 0
use cplib::{modular::exact_convolution, prelude::*, print, println, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, edges: [(usize, usize); n - 1] }
    let mut pairs = vec![0; n];
    Tree::new(n, &edges, 0).decompose(|mut part| {
        // With the shallow branches first, `earlier` is never the longer list.
        part.branches
            .sort_by_key(|branch| branch[branch.len() - 1].depth);
        let mut earlier = vec![1];
        for branch in part.branches {
            let mut at_depth = vec![0; branch[branch.len() - 1].depth + 1];
            branch.iter().for_each(|member| at_depth[member.depth] += 1);
            for (total, count) in pairs.iter_mut().zip(exact_convolution(&earlier, &at_depth)) {
                *total += count;
            }
            at_depth
                .iter_mut()
                .zip(earlier)
                .for_each(|(sum, count)| *sum += count);
            earlier = at_depth;
        }
    });
    outln!(pairs[1..]);
}
