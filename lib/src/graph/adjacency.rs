//! The graph itself.

use crate::structures::lists::filled;

/// `(u, v)`, or `(u, v, weight)`.
pub trait Edge: Copy {
    /// `()` if there is none.
    type Weight: Copy;

    /// Both ends and the weight.
    fn parts(self) -> (usize, usize, Self::Weight);
}

impl Edge for (usize, usize) {
    type Weight = ();
    fn parts(self) -> (usize, usize, ()) {
        (self.0, self.1, ())
    }
}

impl<W: Copy> Edge for (usize, usize, W) {
    type Weight = W;
    fn parts(self) -> Self {
        self
    }
}

/// An edge in half the space, for the graphs that algorithms make for themselves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ends(pub u32, pub u32);

impl Edge for Ends {
    type Weight = ();
    #[inline]
    fn parts(self) -> (usize, usize, ()) {
        (self.0 as usize, self.1 as usize, ())
    }
}

/// An edge, as seen from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<W> {
    /// The other end.
    pub to: usize,
    /// The edge's index.
    pub edge: usize,
    /// The edge's weight.
    pub weight: W,
}

/// A way through a graph: `edges[i]` leads from `vertices[i]` to `vertices[i + 1]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// One more than the edges. A closed walk ends with its first vertex.
    pub vertices: Vec<usize>,
    /// The edges' indexes.
    pub edges: Vec<usize>,
}

/// A fixed graph with under 2^31 vertices and edges, made in O(n + m).
///
/// # Panics
/// Wherever a vertex is not below `n`.
///
/// ```
/// use cplib::graph::Graph;
/// let roads = Graph::undirected(3, &[(0, 1, 50), (2, 1, 70)]);
/// assert!(roads.neighbors(1).eq([0, 2]));
/// assert_eq!(roads.links(1).map(|link| link.weight).sum::<i32>(), 120);
/// ```
#[derive(Clone, Debug)]
pub struct Graph<W = ()> {
    /// The links of `v` are `links[starts[v]..starts[v + 1]]`.
    pub(super) starts: Vec<u32>,
    /// The other end, the edge and its weight.
    pub(super) links: Vec<(u32, u32, W)>,
    pub(super) directed: bool,
}

impl<W: Copy> Graph<W> {
    /// Each edge leads from its first vertex to its second.
    #[track_caller]
    pub fn directed(n: usize, edges: &[impl Edge<Weight = W>]) -> Self {
        Self::new(n, edges, true)
    }

    /// Each edge leads both ways, so a loop is linked twice.
    #[track_caller]
    pub fn undirected(n: usize, edges: &[impl Edge<Weight = W>]) -> Self {
        Self::new(n, edges, false)
    }

    #[track_caller]
    fn new(n: usize, edges: &[impl Edge<Weight = W>], directed: bool) -> Self {
        assert!(n.max(edges.len()) < 1 << 31, "the graph is too large");
        let mut starts = filled(n + 1, 0);
        for (u, v, _) in edges.iter().map(|edge| edge.parts()) {
            assert!(u < n && v < n, "the edge ({u}, {v}) is outside 0..{n}");
            starts[u] += 1;
            if !directed {
                starts[v] += 1;
            }
        }
        for v in 0..n {
            starts[v + 1] += starts[v];
        }
        let filler = |edge: &_| filled(starts[n] as usize, (0, 0, Edge::parts(*edge).2));
        let mut links = edges.first().map_or(Vec::new(), filler);
        for (index, edge) in edges.iter().enumerate().rev() {
            let (u, v, weight) = edge.parts();
            for &(from, to) in &[(u, v), (v, u)][..2 - usize::from(directed)] {
                starts[from] -= 1;
                links[starts[from] as usize] = (to as u32, index as u32, weight);
            }
        }
        Self {
            starts,
            links,
            directed,
        }
    }

    /// The number of vertices, in O(1).
    pub fn vertex_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of edges, in O(1).
    pub fn edge_count(&self) -> usize {
        self.links.len() / if self.directed { 1 } else { 2 }
    }

    /// The graph with each edge turned around, in O(n + m). The edges keep their indexes.
    pub fn reversed(&self) -> Self {
        let edges = self
            .edges()
            .into_iter()
            .map(|(u, v, weight)| (v, u, weight));
        Self::new(self.vertex_count(), &Vec::from_iter(edges), self.directed)
    }

    /// The edges by index. An undirected one has its ends in either order.
    pub(super) fn edges(&self) -> Vec<(usize, usize, W)> {
        let mut edges = self
            .links
            .first()
            .map_or(Vec::new(), |link| filled(self.edge_count(), (0, 0, link.2)));
        for v in 0..self.vertex_count() {
            self.links(v)
                .for_each(|link| edges[link.edge] = (v, link.to, link.weight));
        }
        edges
    }

    /// Panics unless the graph is of this kind.
    #[track_caller]
    pub(super) fn require_directed(&self, directed: bool) {
        let kind = if directed { "directed" } else { "undirected" };
        assert!(self.directed == directed, "the graph must be {kind}");
    }

    /// The edges that leave `v`, in the order given. O(1) each.
    #[inline]
    pub fn links(&self, v: usize) -> impl ExactSizeIterator<Item = Link<W>> + Clone + '_ {
        let links = &self.links[self.starts[v] as usize..self.starts[v + 1] as usize];
        links.iter().map(|&(to, edge, weight)| Link {
            to: to as usize,
            edge: edge as usize,
            weight,
        })
    }

    /// Where those edges lead. Its `len()` is the degree.
    #[inline]
    pub fn neighbors(&self, v: usize) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.links(v).map(|link| link.to)
    }

    /// The next link of `v` in a search, whose `cursors` begin as a copy of `starts`.
    #[inline]
    pub(super) fn advance(&self, cursors: &mut [u32], v: usize) -> Option<(usize, u32)> {
        (cursors[v] < self.starts[v + 1]).then(|| {
            let (to, edge, _) = self.links[cursors[v] as usize];
            cursors[v] += 1;
            (to as usize, edge)
        })
    }
}
