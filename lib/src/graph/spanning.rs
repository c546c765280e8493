//! Kruskal's algorithm.

/// The indexes of the edges of a lightest spanning forest, lightest first. They are `n - 1` just if
/// the graph is connected.
///
/// O(n + m log m). Panics on a weight that is NaN, or a vertex that is not below `n`.
///
/// ```
/// let edges = [(0, 1, 7), (1, 2, 9), (0, 2, 3)];
/// assert_eq!(cplib::graph::minimum_spanning_forest(3, &edges), [2, 0]);
/// ```
pub fn minimum_spanning_forest<W: Copy + PartialOrd>(
    n: usize,
    edges: &[(usize, usize, W)],
) -> Vec<usize> {
    let mut order: Vec<(W, u32)> = edges.iter().map(|edge| edge.2).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).expect("a weight is NaN"));
    let mut parents: Vec<u32> = (0..n as u32).collect();
    let joins_two_trees = |&index: &usize| {
        let [u, v] = [edges[index].0, edges[index].1].map(|mut v| {
            while parents[v] as usize != v {
                parents[v] = parents[parents[v] as usize];
                v = parents[v] as usize;
            }
            v
        });
        parents[u.max(v)] = u.min(v) as u32;
        u != v
    };
    let indexes = order.iter().map(|&(_, index)| index as usize);
    indexes.filter(joins_two_trees).collect()
}
