//! Dynamic programming over the whole tree.

use super::Tree;
use crate::graph::Weight;

impl Tree {
    /// For each vertex, the value of the tree if that were the root. O(n) calls of each closure.
    ///
    /// The value of a subtree is `alone(v)` for its top, merged with `lift(value, edge)` for each
    /// subtree that hangs from `v` by an edge. `merge` must be associative and commutative; it needs
    /// no inverse and no identity.
    ///
    /// ```
    /// // How many vertices there are, and the sum of the distances to them.
    /// let sums = cplib::tree::Tree::from_parents(&[0, 1]).reroot(
    ///     |_vertex| (1, 0),
    ///     |&(count, sum), _edge| (count, sum + count),
    ///     |a, b| (a.0 + b.0, a.1 + b.1),
    /// );
    /// assert_eq!(sums, [(3, 3), (3, 2), (3, 3)]);
    /// ```
    pub fn reroot<T: Clone>(
        &self,
        alone: impl Fn(usize) -> T,
        lift: impl Fn(&T, usize) -> T,
        merge: impl Fn(&T, &T) -> T,
    ) -> Vec<T> {
        let mut values: Vec<T> = self.order().map(alone).collect();
        // For each child, from the last: its lifted value, and its parent's value without it or the
        // children before it.
        let mut pending = Vec::with_capacity(values.len());
        for (position, node) in self.nodes.iter().enumerate().skip(1).rev() {
            let lifted = lift(&values[position], node.edge as usize);
            let merged = merge(&values[node.parent as usize], &lifted);
            let later = std::mem::replace(&mut values[node.parent as usize], merged);
            pending.push((lifted, later));
        }
        // For each vertex, what hangs from it above, and the children that are done.
        let mut earlier: Vec<Option<T>> = vec![None; values.len()];
        for (position, (lifted, later)) in (1..).zip(pending.into_iter().rev()) {
            let node = self.nodes[position];
            let done = &mut earlier[node.parent as usize];
            let (others, with_this) = match done {
                Some(done) => (merge(done, &later), merge(done, &lifted)),
                None => (later, lifted),
            };
            *done = Some(with_this);
            let above = lift(&others, node.edge as usize);
            values[position] = merge(&values[position], &above);
            earlier[position] = Some(above);
        }
        let by_vertex = (0..values.len()).map(|v| values[self.position(v)].clone());
        by_vertex.collect()
    }

    /// The length and the vertices of a longest path, where `weight(edge)` is an edge's length and
    /// may be negative. O(n).
    ///
    /// ```
    /// let edges = [(0, 1, 5), (0, 2, 1), (0, 3, 4)];
    /// let tree = cplib::tree::Tree::new(4, &edges, 0);
    /// let (length, path) = tree.diameter(|edge| edges[edge].2);
    /// assert!(length == 9 && (path == [1, 0, 3] || path == [3, 0, 1]));
    /// ```
    pub fn diameter<W: Weight>(&self, weight: impl Fn(usize) -> W) -> (W, Vec<usize>) {
        let parent = |position: usize| self.nodes[position].parent as usize;
        // From each position, the longest way down so far, and its end.
        let mut deepest: Vec<_> = (0..self.nodes.len()).map(|at| (W::default(), at)).collect();
        let (mut longest, mut a, mut b) = (W::default(), 0, 0);
        for (position, node) in self.nodes.iter().enumerate().skip(1).rev() {
            let (length, end) = deepest[position];
            let (length, other) = (
                length + weight(node.edge as usize),
                deepest[parent(position)],
            );
            if length + other.0 > longest {
                (longest, a, b) = (length + other.0, end, other.1);
            }
            if length > other.0 {
                deepest[parent(position)] = (length, end);
            }
        }
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while a != b {
            let (end, half) = if a > b {
                (&mut a, &mut up)
            } else {
                (&mut b, &mut down)
            };
            half.push(self.vertex_at(*end));
            *end = parent(*end);
        }
        up.push(self.vertex_at(a));
        up.extend(down.iter().rev());
        (longest, up)
    }
}
