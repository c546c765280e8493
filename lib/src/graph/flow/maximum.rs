//! Dinic's algorithm.

use super::residual::Residual;
use crate::structures::lists::below;
use crate::structures::Summable;

/// A network with integer capacities, and a flow in it.
///
/// A largest flow costs O(n² m) at worst and far less in practice: O(m √n) for a matching. The total
/// flow must fit the type. For lower bounds, see [`MinCostFlow`](super::MinCostFlow).
///
/// # Panics
/// On a vertex that is not below `n`, a negative capacity, and a source that is also the sink.
///
/// ```
/// let mut pipes = cplib::graph::MaxFlow::new(4);
/// for (u, v, capacity) in [(0, 1, 9), (1, 3, 2), (1, 2, 4), (2, 3, 3)] {
///     pipes.add_edge(u, v, capacity);
/// }
/// assert_eq!((pipes.flow(0, 3), pipes.edge_flow(2)), (5, 3));
/// assert_eq!(pipes.min_cut(0), [true, true, true, false]);
/// ```
#[derive(Clone, Debug)]
pub struct MaxFlow<C> {
    n: usize,
    /// The ends, the capacity and the flow.
    edges: Vec<([u32; 2], C, C)>,
}

const UNREACHED: u32 = u32::MAX;

impl<C: Summable + Ord> MaxFlow<C> {
    /// `n` vertices and no edges.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            edges: Vec::new(),
        }
    }

    /// Adds a directed edge, and gives its index. Edges may also be added after a flow.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: C) -> usize {
        assert!(
            capacity >= C::default(),
            "the capacity from {from} to {to} is negative"
        );
        self.edges.push((
            [below(from, self.n) as u32, below(to, self.n) as u32],
            capacity,
            C::default(),
        ));
        self.edges.len() - 1
    }

    /// Sends as much more as it can, and says how much that is.
    #[track_caller]
    pub fn flow(&mut self, source: usize, sink: usize) -> C {
        self.send(source, sink, None)
    }

    /// As [`flow`](Self::flow), but no more than `limit`.
    #[track_caller]
    pub fn flow_up_to(&mut self, source: usize, sink: usize, limit: C) -> C {
        self.send(source, sink, Some(limit))
    }

    /// The flow on the edge with this index, in O(1).
    pub fn edge_flow(&self, edge: usize) -> C {
        self.edges[edge].2
    }

    /// Each edge's two ends and flow, by index.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (usize, usize, C)> + Clone + '_ {
        self.edges
            .iter()
            .map(|&([from, to], _, flow)| (from as usize, to as usize, flow))
    }

    /// For each vertex, whether more could flow to it from `source`. After a largest flow, these
    /// are the smallest side of a minimum cut. O(n + m).
    #[track_caller]
    pub fn min_cut(&self, source: usize) -> Vec<bool> {
        let (network, mut reached, mut stack) = (
            self.residual(),
            vec![false; self.n],
            vec![below(source, self.n)],
        );
        while let Some(v) = stack.pop() {
            if !std::mem::replace(&mut reached[v], true) {
                let open = network
                    .arcs_from(v)
                    .iter()
                    .filter(|arc| arc.room > C::default());
                stack.extend(open.map(|arc| arc.to as usize));
            }
        }
        reached
    }

    fn residual(&self) -> Residual<C> {
        let sides = |&(ends, capacity, flow): &([u32; 2], C, C)| {
            (ends, [(capacity - flow, capacity), (flow, capacity)])
        };
        Residual::new(self.n, self.edges.iter().map(sides))
    }

    #[track_caller]
    fn send(&mut self, source: usize, sink: usize, limit: Option<C>) -> C {
        assert!(
            below(source, self.n) != below(sink, self.n),
            "the source is the sink"
        );
        let (mut network, mut total) = (self.residual(), C::default());
        while limit.map_or(true, |limit| total < limit) {
            let Some(mut distances) = distances_to(&network, sink, source) else {
                break;
            };
            total = total
                + block(
                    &mut network,
                    &mut distances,
                    source,
                    limit.map(|limit| limit - total),
                );
        }
        self.edges
            .iter_mut()
            .zip(network.flows())
            .for_each(|(edge, flow)| edge.2 = flow);
        total
    }
}

/// How many arcs with room lie between each vertex and the sink, as far out as the source.
fn distances_to<C: Summable + Ord>(
    network: &Residual<C>,
    sink: usize,
    source: usize,
) -> Option<Vec<u32>> {
    let n = network.starts.len() - 2;
    let (mut distances, mut queue, mut queued) = (vec![UNREACHED; n], vec![sink as u32; n + 1], 1);
    distances[sink] = 0;
    for done in 0.. {
        if distances[source] != UNREACHED || done == queued {
            break;
        }
        let v = queue[done] as usize;
        let further = distances[v] + 1;
        // Whether an arc counts is hard to predict, so nothing here branches on it.
        for arc in network.arcs_from(v) {
            let distance = &mut distances[arc.to as usize];
            let is_new = (arc.room < arc.label) & (*distance == UNREACHED);
            *distance &= further | u32::from(is_new).wrapping_sub(1);
            queue[queued] = arc.to;
            queued += usize::from(is_new);
        }
    }
    (distances[source] != UNREACHED).then_some(distances)
}

/// Fills shortest paths until none is left, or `limit` is sent.
fn block<C: Summable + Ord>(
    network: &mut Residual<C>,
    distances: &mut [u32],
    source: usize,
    limit: Option<C>,
) -> C {
    let (mut cursors, mut path, zero) = (network.starts.clone(), Vec::new(), C::default());
    let (mut v, mut total) = (source, zero);
    loop {
        if let Some(nearer) = distances[v].checked_sub(1) {
            let rest = &network.arcs[cursors[v] as usize..network.starts[v + 1] as usize];
            if let Some(skipped) = rest
                .iter()
                .position(|arc| (arc.room > zero) & (distances[arc.to as usize] == nearer))
            {
                cursors[v] += skipped as u32;
                path.push(cursors[v]);
            } else if path.pop().is_some() {
                distances[v] = UNREACHED;
            } else {
                return total;
            }
        } else {
            let rooms = path.iter().map(|&arc| network.arcs[arc as usize].room);
            let amount = rooms
                .chain(limit.map(|limit| limit - total))
                .min()
                .unwrap_or(zero);
            path.iter().for_each(|&arc| network.send(arc, amount));
            total = total + amount;
            match path
                .iter()
                .position(|&arc| network.arcs[arc as usize].room == zero)
            {
                Some(full) if Some(total) != limit => path.truncate(full),
                _ => return total,
            }
        }
        v = path
            .last()
            .map_or(source, |&arc| network.arcs[arc as usize].to as usize);
    }
}
