//! A cycle, or an order that shows there is none.

use super::{Graph, Walk, NONE};

impl<W: Copy> Graph<W> {
    /// The vertices in an order in which every edge leads forward, or `None` if there is a cycle.
    ///
    /// O(n + m). Panics if the graph is undirected.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(3, &[(2, 0), (1, 2)]);
    /// assert_eq!(graph.topological_order().unwrap(), [1, 2, 0]);
    /// ```
    #[track_caller]
    pub fn topological_order(&self) -> Option<Vec<usize>> {
        self.require_directed(true);
        let n = self.vertex_count();
        let mut waiting = vec![0_u32; n];
        for link in &self.links {
            waiting[link.0 as usize] += 1;
        }
        let mut order: Vec<usize> = (0..n).filter(|&v| waiting[v] == 0).collect();
        for done in 0..n {
            for to in self.neighbors(*order.get(done)?) {
                waiting[to] -= 1;
                if waiting[to] == 0 {
                    order.push(to);
                }
            }
        }
        Some(order)
    }

    /// Some cycle that repeats no edge and no vertex, directed or not as the graph is. O(n + m).
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(3, &[(0, 1), (1, 2), (2, 1)]);
    /// let cycle = graph.find_cycle().unwrap();
    /// assert_eq!((cycle.vertices, cycle.edges), (vec![1, 2, 1], vec![1, 2]));
    /// ```
    pub fn find_cycle(&self) -> Option<Walk> {
        let n = self.vertex_count();
        let (mut cursors, mut on_path) = (self.starts.clone(), vec![false; n]);
        // Each vertex, with the edge that led to it.
        let mut path = Vec::new();
        for root in 0..n {
            path.push((root, NONE));
            while let Some(&(v, entry)) = path.last() {
                on_path[v] = true;
                match self.advance(&mut cursors, v) {
                    None => {
                        on_path[v] = false;
                        path.pop();
                    }
                    Some((_, edge)) if edge == entry => {}
                    Some((to, edge)) if on_path[to] => {
                        let first = path.iter().position(|step| step.0 == to)?;
                        path.push((to, edge));
                        let vertices = path[first..].iter().map(|step| step.0).collect();
                        let edges = path[first + 1..].iter().map(|step| step.1 as _).collect();
                        return Some(Walk { vertices, edges });
                    }
                    // A finished vertex has no links left, so it leaves again at once.
                    Some(step) => path.push(step),
                }
            }
        }
        None
    }
}
