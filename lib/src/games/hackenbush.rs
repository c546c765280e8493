//! Green Hackenbush on any graph.

/// The Grundy value of green Hackenbush: a move cuts an edge, and all that loses touch with the
/// `ground` vertices falls.
///
/// Loops and repeated edges are fine, and edges that never touch the ground do not count.
/// O(vertices + edges), with no recursion.
///
/// # Panics
/// If a vertex is not in `0..vertices`.
///
/// ```
/// // A stalk that forks into branches of lengths one and two: 1 + (1 ^ 2).
/// assert_eq!(cplib::games::green_hackenbush(5, &[(0, 1), (1, 2), (1, 3), (3, 4)], &[0]), 4);
/// ```
#[track_caller]
pub fn green_hackenbush(vertices: usize, edges: &[(usize, usize)], ground: &[usize]) -> u64 {
    for &vertex in edges.iter().flat_map(|(a, b)| [a, b]).chain(ground) {
        assert!(
            vertex < vertices,
            "there is no vertex {vertex} in 0..{vertices}"
        );
    }
    let root = vertices;
    let mut merged: Vec<usize> = (0..vertices).collect();
    for &vertex in ground {
        merged[vertex] = root;
    }
    let mut unexplored = vec![Vec::new(); vertices + 1];
    for (edge, &(a, b)) in edges.iter().enumerate() {
        unexplored[merged[a]].push((merged[b], edge));
        unexplored[merged[b]].push((merged[a], edge));
    }

    // An edge on a cycle is worth 1 (the fusion principle), and a bridge one more than all that it
    // carries (the colon principle).
    let mut crossed = vec![false; edges.len()];
    let mut depths = vec![None; vertices + 1];
    depths[root] = Some(0);
    let mut path = vec![Subtree {
        vertex: root,
        lowest: 0,
        value: 0,
    }];
    loop {
        let depth = path.len() - 1;
        let top = &mut path[depth];
        if let Some((vertex, edge)) = unexplored[top.vertex].pop() {
            if std::mem::replace(&mut crossed[edge], true) {
                continue;
            }
            if let Some(ancestor) = depths[vertex] {
                top.lowest = top.lowest.min(ancestor);
                top.value ^= 1;
            } else {
                depths[vertex] = Some(depth + 1);
                path.push(Subtree {
                    vertex,
                    lowest: depth + 1,
                    value: 0,
                });
            }
        } else {
            let Subtree { lowest, value, .. } = *top;
            path.pop();
            let Some(parent) = path.last_mut() else {
                return value;
            };
            parent.lowest = parent.lowest.min(lowest);
            parent.value ^= if lowest == depth {
                value + 1
            } else {
                value ^ 1
            };
        }
    }
}

/// What a depth-first search has seen so far from a vertex on its path.
struct Subtree {
    vertex: usize,
    /// The least depth that its edges reach, other than by the one it hangs on.
    lowest: usize,
    value: u64,
}
