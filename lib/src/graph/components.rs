//! Connected and strongly connected components.

use super::adjacency::Ends;
use super::{Graph, NONE};
use crate::structures::lists::filled;

/// The vertices, in numbered groups. Each method costs O(1).
#[derive(Clone, Debug)]
pub struct Components {
    ids: Vec<u32>,
    /// Component `c` is `vertices[starts[c]..starts[c + 1]]`.
    starts: Vec<u32>,
    vertices: Vec<usize>,
}

impl Components {
    pub(super) fn new(ids: Vec<u32>, count: usize) -> Self {
        let (mut starts, mut vertices) = (vec![0; count + 1], filled(ids.len(), 0));
        ids.iter().for_each(|&id| starts[id as usize] += 1);
        (0..count).for_each(|id| starts[id + 1] += starts[id]);
        for (v, &id) in ids.iter().enumerate().rev() {
            starts[id as usize] -= 1;
            vertices[starts[id as usize] as usize] = v;
        }
        Self {
            ids,
            starts,
            vertices,
        }
    }

    /// How many components there are.
    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The number of the component of `v`.
    pub fn id(&self, v: usize) -> usize {
        self.ids[v] as usize
    }

    /// The vertices of a component, ascending.
    pub fn members(&self, id: usize) -> &[usize] {
        &self.vertices[self.starts[id] as usize..self.starts[id + 1] as usize]
    }

    /// The members of each component in turn.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[usize]> + ExactSizeIterator + Clone {
        (0..self.count()).map(|id| self.members(id))
    }
}

impl<W: Copy> Graph<W> {
    /// The strongly connected components, numbered so that no edge leads to an earlier one. In an
    /// undirected graph these are the connected components. O(n + m).
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(3, &[(0, 1), (1, 0), (2, 0), (2, 1)]);
    /// let parts = graph.components();
    /// assert_eq!((parts.count(), parts.id(2), parts.members(1)), (2, 0, &[0, 1][..]));
    /// assert!(graph.condensation(&parts).neighbors(0).eq([1]));
    /// ```
    pub fn components(&self) -> Components {
        let (ids, count) = self.strong_ids();
        Components::new(ids, count)
    }

    /// The directed graph with a vertex for each component, and one edge wherever this graph has any
    /// from one to another. O(n + m).
    pub fn condensation(&self, components: &Components) -> Graph {
        let (mut edges, mut last_source) = (Vec::new(), vec![NONE; components.count()]);
        for (members, id) in components.iter().zip(0..) {
            last_source[id as usize] = id;
            for to in members
                .iter()
                .flat_map(|&v| self.neighbors(v))
                .map(|v| components.ids[v])
            {
                if std::mem::replace(&mut last_source[to as usize], id) != id {
                    edges.push(Ends(id, to));
                }
            }
        }
        Graph::directed(components.count(), &edges)
    }

    /// The components of the graph that has just the edges that this one lacks. O(n + m). Panics if
    /// the graph is directed.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(3, &[(0, 1), (0, 2)]);
    /// assert_eq!(graph.complement_components().count(), 2);
    /// ```
    #[track_caller]
    pub fn complement_components(&self) -> Components {
        self.require_directed(false);
        let n = self.vertex_count();
        let (mut ids, mut count, mut next_to) = (vec![0; n], 0, vec![n; n]);
        let mut unseen = Vec::from_iter((0..n).rev());
        while let Some(first) = unseen.pop() {
            let mut stack = vec![first];
            while let Some(v) = stack.pop() {
                ids[v] = count;
                if !unseen.is_empty() {
                    self.neighbors(v).for_each(|to| next_to[to] = v);
                    stack.extend(unseen.iter().filter(|&&other| next_to[other] != v));
                    unseen.retain(|&other| next_to[other] == v);
                }
            }
            count += 1;
        }
        Components::new(ids, count as usize)
    }

    /// A side for each vertex such that each edge joins the two sides, or `None` if a cycle is odd.
    /// The least vertex of each component has `false`. O(n + m). Panics if the graph is directed.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::undirected(3, &[(0, 1), (2, 1)]);
    /// assert_eq!(graph.bipartition().unwrap(), [false, true, false]);
    /// ```
    #[track_caller]
    pub fn bipartition(&self) -> Option<Vec<bool>> {
        self.require_directed(false);
        let (mut sides, mut stack) = (vec![None; self.vertex_count()], Vec::new());
        for root in 0..sides.len() {
            stack.push((root, sides[root].unwrap_or(false)));
            while let Some((v, side)) = stack.pop() {
                match sides[v].replace(side) {
                    None => stack.extend(self.neighbors(v).map(|to| (to, !side))),
                    Some(known) if known != side => return None,
                    Some(_) => {}
                }
            }
        }
        sides.into_iter().collect()
    }

    /// Tarjan's algorithm: each vertex's strong component in topological order, and their number.
    pub(super) fn strong_ids(&self) -> (Vec<u32>, usize) {
        // 0 while unseen, then the height of `open` with it on top, then `!` its component.
        let (mut marks, mut count) = (filled(self.vertex_count(), 0), 0);
        let (mut open, mut path) = (Vec::new(), Vec::new());
        for root in 0..marks.len() {
            if marks[root] != 0 {
                continue;
            }
            let mut enter = root;
            'enter: loop {
                open.push(enter as u32);
                let mut height = open.len() as u32;
                marks[enter] = height;
                let (mut links, mut low) = (self.starts[enter]..self.starts[enter + 1], height);
                loop {
                    while let Some(link) = links.next() {
                        enter = self.links[link as usize].0 as usize;
                        if marks[enter] == 0 {
                            path.push((links, height, low));
                            continue 'enter;
                        }
                        low = low.min(marks[enter]);
                    }
                    if low == height {
                        open.drain(height as usize - 1..)
                            .for_each(|v| marks[v as usize] = !count);
                        count += 1;
                    }
                    let Some(parent) = path.pop() else {
                        break 'enter;
                    };
                    (links, height, low) = (parent.0, parent.1, low.min(parent.2));
                }
            }
        }
        marks.iter_mut().for_each(|mark| *mark = count - 1 - !*mark);
        (marks, count as usize)
    }
}

/// If directed edges are added in their order, then for each one the index of the edge after which
/// it first lies on a cycle, or `None`. Merging the ends of each at its time gives the strongly
/// connected components of each moment.
///
/// O(n + m log m). Panics on a vertex that is not below `n`.
///
/// ```
/// let times = cplib::graph::cycle_times(3, &[(0, 1), (1, 2), (1, 0), (0, 1)]);
/// assert_eq!(times, [Some(2), None, Some(2), Some(3)]);
/// ```
#[track_caller]
pub fn cycle_times(n: usize, edges: &[(usize, usize)]) -> Vec<Option<usize>> {
    let (ids, mut times) = (
        Graph::directed(n, edges).strong_ids().0,
        vec![None; edges.len()],
    );
    let on_cycles = edges
        .iter()
        .zip(0..)
        .filter(|&(&(u, v), _)| ids[u] == ids[v]);
    let on_cycles =
        Vec::from_iter(on_cycles.map(|(&(u, v), index)| (Ends(u as u32, v as u32), index)));
    // Each task has the edges whose times lie in its range, between the components of its start.
    let (mut tasks, mut names) = (vec![(0, edges.len() as u32, n, on_cycles)], Vec::new());
    while let Some((start, end, n, mut edges)) = tasks.pop() {
        if end - start == 1 || edges.is_empty() {
            edges
                .iter()
                .for_each(|edge| times[edge.1 as usize] = Some(start as usize));
            continue;
        }
        names.clear();
        names.resize(n, NONE);
        let mut used = 0;
        for end in edges.iter_mut().flat_map(|(Ends(u, v), _)| [u, v]) {
            let name = &mut names[*end as usize];
            (*name, used) = ((*name).min(used), used + u32::from(*name == NONE));
            *end = *name;
        }
        let middle = start + (end - start) / 2;
        let early = Vec::from_iter(
            edges
                .iter()
                .take_while(|edge| edge.1 < middle)
                .map(|edge| edge.0),
        );
        let (ids, count) = Graph::directed(used as usize, &early).strong_ids();
        let mut later = Vec::new();
        edges.retain(|&(Ends(u, v), index)| {
            let (u, v) = (ids[u as usize], ids[v as usize]);
            if u != v {
                later.push((Ends(u, v), index));
            } else if index >= middle {
                times[index as usize] = Some(index as usize);
            }
            u == v && index < middle
        });
        tasks.extend([
            (middle, end, count, later),
            (start, middle, used as usize, edges),
        ]);
    }
    times
}
