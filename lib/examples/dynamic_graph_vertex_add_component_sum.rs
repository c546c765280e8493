//! Edges come and go. Add to a vertex, or sum a component.
//!
//! Input: 3 6; 1 20 300; 0 0 1; 0 1 2; 2 0 5; 3 2; 1 1 0; 3 0
//! Output: 326; 6
use cplib::{
    io::bulk::input,
    prelude::*,
    print, println,
    structures::{RollbackUnionFind, Timeline, TimelineStep},
};

fn main() {
    buffer_output!();
    input! { n: usize, q: usize, mut sums: [u64; n] }
    let mut edges = Timeline::new();
    let edge = |u: usize, v: usize| (u.min(v), u.max(v));
    for _ in 0..q {
        match read!((u8, usize)) {
            (0, u) => edges.insert(edge(u, read!(usize))),
            (1, u) => edges.remove(&edge(u, read!(usize))),
            (2, v) => edges.ask((v, Some(read!(u64)))),
            (_, v) => edges.ask((v, None)),
        }
    }
    // Each vertex has the sum of those below it in the union-find, so a merge can be undone.
    let (mut sets, mut merges) = (RollbackUnionFind::new(n), Vec::new());
    edges.replay(|step| match step {
        TimelineStep::Add((u, v)) => {
            let merged = sets.merge_leaders(u, v);
            if let Some((leader, other)) = merged {
                sums[leader] += sums[other];
            }
            merges.push(merged);
        }
        TimelineStep::Undo(_) => {
            if let Some((leader, other)) = merges.pop().unwrap() {
                sums[leader] -= sums[other];
                sets.rollback(sets.checkpoint() - 1);
            }
        }
        TimelineStep::Answer((v, Some(term))) => sets.leaders(v).for_each(|u| sums[u] += term),
        TimelineStep::Answer((v, None)) => outln!(sums[sets.leader(v)]),
    });
}
