//! Walks that use every edge once.

use super::{Graph, Walk};

impl<W: Copy> Graph<W> {
    /// Some walk that uses every edge once, directed or not as the graph is. It is closed if any
    /// is. O(n + m). `None` if there is none, or no vertex.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(3, &[(0, 1), (2, 0), (1, 0)]);
    /// assert_eq!(graph.euler_trail().unwrap().vertices, [2, 0, 1, 0]);
    /// assert_eq!(graph.euler_trail_from(0), None);
    /// ```
    pub fn euler_trail(&self) -> Option<Walk> {
        let surplus = self.surplus();
        let fitness = |&v: &usize| (surplus[v], self.links(v).len() > 0);
        self.euler_trail_from((0..self.vertex_count()).max_by_key(fitness)?)
    }

    /// An [`euler_trail`](Self::euler_trail) that begins at `start`, at the same cost.
    pub fn euler_trail_from(&self, start: usize) -> Option<Walk> {
        let surplus = self.surplus();
        match surplus.iter().map(|excess| excess.unsigned_abs()).sum() {
            0_usize => {}
            2 if surplus[start] == 1 => {}
            _ => return None,
        }
        let count = self.edge_count();
        let (mut cursors, mut used) = (self.starts.clone(), vec![false; count]);
        let (mut path, mut vertices, mut edges) = (vec![(start, 0)], Vec::new(), Vec::new());
        while let Some(&(v, entry)) = path.last() {
            match self.advance(&mut cursors, v) {
                Some((_, edge)) if std::mem::replace(&mut used[edge as usize], true) => {}
                Some(step) => path.push(step),
                None => {
                    vertices.push(v);
                    edges.push(entry as usize);
                    path.pop();
                }
            }
        }
        // No edge led to the start.
        edges.pop();
        vertices.reverse();
        edges.reverse();
        (edges.len() == count).then_some(Walk { vertices, edges })
    }

    /// How many more edges leave each vertex than enter it. Undirected, 1 for an odd degree.
    pub(super) fn surplus(&self) -> Vec<isize> {
        let degrees = (0..self.vertex_count()).map(|v| self.links(v).len() as isize);
        if !self.directed {
            return degrees.map(|degree| degree % 2).collect();
        }
        let mut surplus: Vec<isize> = degrees.collect();
        for link in &self.links {
            surplus[link.0 as usize] -= 1;
        }
        surplus
    }
}
