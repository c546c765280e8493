//! Each query extends or asks about an earlier version of a graph. Walk the tree of versions.
//!
//! Input: 3 4; 0 -1 0 1; 0 -1 1 2; 1 0 0 1; 1 1 0 1
//! Output: 1; 0
use cplib::{prelude::*, print, println, structures::RollbackUnionFind, tree::Tree};

fn main() {
    buffer_output!();
    input! { n: usize, queries: [(u8, i32, usize, usize)] }
    // Version 0 has no edges, and query `i` makes version `i + 1`.
    let parents: Vec<_> = queries.iter().map(|query| (query.1 + 1) as usize).collect();
    let (mut checkpoints, mut answers) = (vec![0; parents.len() + 1], vec![None; parents.len()]);
    let mut sets = RollbackUnionFind::new(n);
    for i in Tree::from_parents(&parents).order().skip(1).map(|v| v - 1) {
        sets.rollback(checkpoints[parents[i]]);
        match queries[i] {
            (0, _, u, v) => _ = sets.merge(u, v),
            (_, _, u, v) => answers[i] = Some(u8::from(sets.same(u, v))),
        }
        checkpoints[i + 1] = sets.checkpoint();
    }
    outln!(lines(answers.iter().flatten()));
}
