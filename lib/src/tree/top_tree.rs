//! A tree DP whose inputs change.

use super::Tree;

/// A static top tree: the value of a tree DP, in O(log n) calls after each change to a vertex.
///
/// A *cluster* is a connected set of vertices, each with its edge upward. It hangs from one vertex
/// outside it, and more may hang from its *bottom* vertex. Its value is typically a function from
/// what hangs at the bottom to what the cluster gives the vertex above.
///
/// - `compress(upper, lower)` hangs `lower` from the bottom of `upper`.
/// - `rake(main, side)` joins two that hang from the same vertex. `side` is complete, and the bottom
///   is that of `main`.
///
/// ```
/// // The heaviest path down from the root: a cluster has that, and the weight down to its bottom.
/// let tree = cplib::tree::Tree::from_parents(&[0, 0, 1]);
/// let mut paths = tree.top_tree(
///     |v| ([1, 2, 5, 1][v], [1, 2, 5, 1][v]),
///     |upper, lower| (i32::max(upper.0, upper.1 + lower.0), upper.1 + lower.1),
///     |main, side| (main.0.max(side.0), main.1),
/// );
/// assert_eq!(paths.fold().0, 6);
/// paths.set(3, (7, 7));
/// assert_eq!(paths.fold().0, 10);
/// ```
#[derive(Clone)]
pub struct TopTree<T, C, R> {
    /// The vertices first, and each cluster after its two parts.
    clusters: Vec<Cluster<T>>,
    vertex_count: usize,
    compress: C,
    rake: R,
}

#[derive(Clone)]
struct Cluster<T> {
    value: T,
    /// 0 for the whole tree.
    parent: u32,
    parts: [u32; 2],
    is_rake: bool,
}

impl Tree {
    /// See [`TopTree`]. `alone(v)` is the cluster of `v` and its edge upward. O(n).
    pub fn top_tree<T: Clone, C, R>(
        &self,
        alone: impl Fn(usize) -> T,
        compress: C,
        rake: R,
    ) -> TopTree<T, C, R>
    where
        C: Fn(T, T) -> T,
        R: Fn(T, T) -> T,
    {
        let n = self.vertex_count();
        let mut clusters = crate::pages::large(2 * n, Vec::with_capacity);
        clusters.extend((0..n).map(|v| Cluster {
            value: alone(v),
            parent: 0,
            parts: [0; 2],
            is_rake: false,
        }));
        let mut top = TopTree {
            clusters,
            vertex_count: n,
            compress,
            rake,
        };
        // The cluster of the whole subtree, at the head of each chain.
        let (mut complete, mut chain, mut siblings) = (vec![0; n], Vec::new(), Vec::new());
        for head in (0..n).rev().filter(|&at| self.chains[at].0 as usize == at) {
            chain.push((self.nodes[head].vertex, 1));
            for parent in (head..).take_while(|&at| self.nodes[at].size > 1) {
                let mut size = 1;
                siblings.push((self.nodes[parent + 1].vertex, size));
                for light in self.below(parent).skip(1) {
                    size += self.nodes[light].size;
                    siblings.push((complete[light], size));
                }
                chain.push((
                    top.join(&siblings, 0, true),
                    chain[chain.len() - 1].1 + size,
                ));
                siblings.clear();
            }
            complete[head] = top.join(&chain, 0, false);
            chain.clear();
        }
        top
    }
}

impl<T: Clone, C: Fn(T, T) -> T, R: Fn(T, T) -> T> TopTree<T, C, R> {
    /// The cluster of the whole tree, in O(1).
    pub fn fold(&self) -> T {
        self.clusters[self.clusters.len() - 1].value.clone()
    }

    /// Replaces the cluster of `v` alone. Panics unless `v` is below `n`.
    #[track_caller]
    pub fn set(&mut self, mut v: usize, value: T) {
        self.clusters[..self.vertex_count][v].value = value;
        while self.clusters[v].parent > 0 {
            v = self.clusters[v].parent as usize;
            self.clusters[v].value = self.joined(self.clusters[v].parts, self.clusters[v].is_rake);
        }
    }

    #[inline]
    fn joined(&self, parts: [u32; 2], is_rake: bool) -> T {
        let [a, b] = parts.map(|part| self.clusters[part as usize].value.clone());
        if is_rake {
            (self.rake)(a, b)
        } else {
            (self.compress)(a, b)
        }
    }

    /// Joins a row of clusters, each with the running total of their sizes from `before`. Cutting
    /// where half of the vertices lie on each side keeps the whole depth O(log n).
    fn join(&mut self, row: &[(u32, u32)], before: u32, is_rake: bool) -> u32 {
        if let [(only, _)] = row {
            return *only;
        }
        let half = before + (row[row.len() - 1].1 - before) / 2;
        let (front, back) = row.split_at(row.partition_point(|entry| entry.1 <= half).max(1));
        let parts = [
            self.join(front, before, is_rake),
            self.join(back, front[front.len() - 1].1, is_rake),
        ];
        let index = self.clusters.len() as u32;
        parts
            .iter()
            .for_each(|&part| self.clusters[part as usize].parent = index);
        self.clusters.push(Cluster {
            value: self.joined(parts, is_rake),
            parent: 0,
            parts,
            is_rake,
        });
        index
    }
}
