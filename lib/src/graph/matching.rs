//! Hopcroft and Karp's algorithm.

use super::{Graph, NONE};

/// A largest set of `edges` that share no end, by ascending left end. Each edge joins a vertex of
/// `0..left` to one of `0..right`.
///
/// O((n + m) √n). Panics on an end that is out of its range.
///
/// ```
/// let pairs = cplib::graph::bipartite_matching(2, 2, &[(0, 0), (0, 1), (1, 0)]);
/// assert_eq!(pairs, [(0, 1), (1, 0)]);
/// ```
#[track_caller]
pub fn bipartite_matching(
    left: usize,
    right: usize,
    edges: &[(usize, usize)],
) -> Vec<(usize, usize)> {
    if let Some(edge) = edges.iter().find(|edge| edge.0 >= left || edge.1 >= right) {
        panic!("the edge {edge:?} is outside 0..{left} and 0..{right}");
    }
    let graph = Graph::directed(left.max(right), edges);
    // Of each right vertex, the left one that has it.
    let mut owners = vec![NONE; right];
    let mut free: Vec<usize> = (0..left).collect();
    loop {
        let (mut levels, mut queue) = (vec![NONE; left], free.clone());
        free.iter().for_each(|&u| levels[u] = 0);
        let mut done = 0;
        while let Some(&u) = queue.get(done) {
            done += 1;
            for owner in graph.neighbors(u).map(|v| owners[v] as usize) {
                if levels.get(owner) == Some(&NONE) {
                    levels[owner] = levels[u] + 1;
                    queue.push(owner);
                }
            }
        }
        let (before, mut cursors) = (free.len(), graph.starts.clone());
        // Each left vertex of an alternating path, and the right one that it would take.
        let mut path = Vec::new();
        free.retain(|&root| {
            let mut u = root;
            loop {
                match graph.advance(&mut cursors, u) {
                    Some((v, _)) if owners[v] == NONE => {
                        path.push((u, v));
                        path.drain(..).for_each(|(u, v)| owners[v] = u as u32);
                        return false;
                    }
                    Some((v, _)) if levels[owners[v] as usize] == levels[u] + 1 => {
                        path.push((u, v));
                        u = owners[v] as usize;
                    }
                    Some(_) => {}
                    None => match path.pop() {
                        Some(step) => u = step.0,
                        None => return true,
                    },
                }
            }
        });
        if free.len() == before {
            let taken = (0..right).filter(|&v| owners[v] != NONE);
            let mut pairs: Vec<_> = taken.map(|v| (owners[v] as usize, v)).collect();
            pairs.sort_unstable();
            return pairs;
        }
    }
}
