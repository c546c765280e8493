//! Cheapest flows. Between a source and a sink they grow along cheapest paths, from the empty flow
//! if that is the cheapest of its size, and otherwise from one that the simplex method finds.

use std::ops::RangeInclusive;

use super::residual::Residual;
use super::simplex;
use crate::graph::heap::Heap;
use crate::graph::Graph;
use crate::structures::lists::below;

/// A network whose edges have costs and bounds, and whose vertices may have supplies. Costs may be
/// negative, even around cycles.
///
/// A flow of F units costs O(F m log m) at worst. Lower bounds, supplies and negative cycles add a
/// run of the network simplex method, which has no useful bound but is quick in practice. 4n times
/// any cost must fit an `i64`, and so must the sum of the sizes of all supplies and lower bounds.
///
/// # Panics
/// On a vertex that is not below `n`, an empty range of flows, and a source that is also the sink.
///
/// ```
/// let mut roads = cplib::graph::MinCostFlow::new(3);
/// roads.add_edge(0, 1, 3, -1);
/// roads.add_edge(1, 2, 2, 4);
/// let toll = roads.add_bounded_edge(0, 2, 1..=2, 10);
/// let most = roads.flow(0, 2).unwrap();
/// assert_eq!((most.amount(), most.cost(), most.edge_flow(toll)), (4, 26, 2));
/// assert_eq!(most.slope(), [(1, 10), (3, 16), (4, 26)]);
/// ```
#[derive(Clone, Debug)]
pub struct MinCostFlow {
    /// What each vertex must send out more than it takes in, once the lower bounds are sent.
    excess: Vec<i64>,
    /// The ends, the room above the lower bound, and the cost.
    edges: Vec<([u32; 2], i64, i64)>,
    lower_bounds: Vec<i64>,
}

/// A cheapest flow, from [`MinCostFlow`].
#[derive(Clone, Debug)]
pub struct Flow {
    /// The corners of the least cost as a function of the amount. The last is this flow.
    corners: Vec<(i64, i128)>,
    flows: Vec<i64>,
    potentials: Vec<i64>,
}

#[track_caller]
fn narrow(cost: i128) -> i64 {
    cost.try_into().expect("the cost does not fit an i64")
}

impl Flow {
    /// How much goes from the source to the sink.
    pub fn amount(&self) -> i64 {
        self.corners[self.corners.len() - 1].0
    }

    /// The total cost. Panics if it does not fit.
    #[track_caller]
    pub fn cost(&self) -> i64 {
        narrow(self.wide_cost())
    }

    /// The total cost, however large.
    pub fn wide_cost(&self) -> i128 {
        self.corners[self.corners.len() - 1].1
    }

    /// The flow on the edge with this index.
    pub fn edge_flow(&self, edge: usize) -> i64 {
        self.flows[edge]
    }

    /// The corners `(amount, cost)` of the least cost for each amount, from the least possible one
    /// to this flow's. That function is convex. Panics if a cost does not fit.
    pub fn slope(&self) -> Vec<(i64, i64)> {
        self.corners
            .iter()
            .map(|&(amount, cost)| (amount, narrow(cost)))
            .collect()
    }

    /// The dual solution `p`. An edge's `cost + p[from] - p[to]` is not negative if it could carry
    /// more, and not positive if it could carry less.
    pub fn potentials(&self) -> &[i64] {
        &self.potentials
    }
}

impl MinCostFlow {
    /// `n` vertices and no edges.
    pub fn new(n: usize) -> Self {
        Self {
            excess: vec![0; n],
            edges: Vec::new(),
            lower_bounds: Vec::new(),
        }
    }

    /// Adds a directed edge with a cost for each unit, and gives its index.
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: i64, cost: i64) -> usize {
        self.add_bounded_edge(from, to, 0..=capacity, cost)
    }

    /// Adds an edge whose flow must lie in a range, which may hold negative numbers.
    #[track_caller]
    pub fn add_bounded_edge(
        &mut self,
        from: usize,
        to: usize,
        flow: RangeInclusive<i64>,
        cost: i64,
    ) -> usize {
        assert!(
            !flow.is_empty(),
            "no flow from {from} to {to} lies in {flow:?}"
        );
        let (lower, upper) = flow.into_inner();
        self.add_supply(from, -lower);
        self.add_supply(to, lower);
        self.edges
            .push(([from as u32, to as u32], upper.saturating_sub(lower), cost));
        self.lower_bounds.push(lower);
        self.edges.len() - 1
    }

    /// Makes `v` send out this much more than it takes in. A negative amount is a demand.
    #[track_caller]
    pub fn add_supply(&mut self, v: usize, amount: i64) {
        let v = below(v, self.excess.len());
        self.excess[v] += amount;
    }

    /// The cheapest flow that meets the supplies and bounds, if any does: a b-flow or circulation.
    pub fn solve(&self) -> Option<Flow> {
        let (flows, potentials) = simplex::solve(&self.excess, &self.edges)?;
        let flows = self.with_lower_bounds(flows.into_iter());
        Some(Flow {
            corners: vec![(0, self.cost_of(&flows))],
            flows,
            potentials,
        })
    }

    /// The cheapest of the largest flows from `source` to `sink`, on top of the supplies. `None`
    /// only if no flow meets the supplies and lower bounds.
    #[track_caller]
    pub fn flow(&self, source: usize, sink: usize) -> Option<Flow> {
        self.flow_up_to(source, sink, i64::MAX)
    }

    /// As [`flow`](Self::flow), among the flows of at most `limit`, which must not be negative.
    #[track_caller]
    pub fn flow_up_to(&self, source: usize, sink: usize, limit: i64) -> Option<Flow> {
        let n = self.excess.len();
        assert!(below(source, n) != below(sink, n), "the source is the sink");
        assert!(limit >= 0, "the limit is negative");
        let (flows, mut potentials) = match self.potentials_at_rest() {
            Some(potentials) => (vec![0; self.edges.len() + 1], potentials),
            None => simplex::solve(
                &self.excess,
                &[&self.edges[..], &[([sink as u32, source as u32], limit, 0)]].concat(),
            )?,
        };
        let sides = self.edges.iter().zip(&flows);
        let mut network = Residual::new(
            n,
            sides.map(|(&(ends, room, cost), &flow)| (ends, [(room - flow, cost), (flow, -cost)])),
        );
        // The slope starts at the least amount, so first take back all that can be.
        let mut amount = flows[self.edges.len()];
        augment(
            &mut network,
            &mut potentials,
            [sink, source],
            amount,
            |units, _| amount -= units,
        );
        let mut corners = vec![(
            amount,
            self.cost_of(&self.with_lower_bounds(network.flows())),
        )];
        let mut last_price = None;
        augment(
            &mut network,
            &mut potentials,
            [source, sink],
            limit - amount,
            |units, price| {
                let (amount, cost) = corners[corners.len() - 1];
                if last_price.replace(price) == Some(price) {
                    corners.pop();
                }
                corners.push((amount + units, cost + i128::from(units) * i128::from(price)));
            },
        );
        Some(Flow {
            corners,
            flows: self.with_lower_bounds(network.flows()),
            potentials,
        })
    }

    fn with_lower_bounds(&self, flows: impl Iterator<Item = i64>) -> Vec<i64> {
        flows
            .zip(&self.lower_bounds)
            .map(|(flow, lower)| flow + lower)
            .collect()
    }

    fn cost_of(&self, flows: &[i64]) -> i128 {
        flows
            .iter()
            .zip(&self.edges)
            .map(|(&flow, edge)| i128::from(flow) * i128::from(edge.2))
            .sum()
    }

    /// Potentials that show the lower bounds alone to be a cheapest flow, if a few rounds of Bellman
    /// and Ford find them. The rounds go in topological order, so one does where there is no cycle.
    fn potentials_at_rest(&self) -> Option<Vec<i64>> {
        let mut potentials = vec![0; self.excess.len()];
        if self.excess.iter().any(|&excess| excess != 0) {
            return None;
        } else if self.edges.iter().all(|edge| edge.2 >= 0) {
            return Some(potentials);
        }
        let open = self.edges.iter().filter(|edge| edge.1 > 0);
        let open =
            Vec::from_iter(open.map(|&([from, to], _, cost)| (from as usize, to as usize, cost)));
        let graph = Graph::directed(potentials.len(), &open);
        let components = graph.components();
        for _ in 0..32 {
            let mut settled = true;
            for &v in components.iter().flatten() {
                for link in graph.links(v) {
                    let through = potentials[v].checked_add(link.weight)?;
                    settled &= potentials[link.to] <= through;
                    potentials[link.to] = potentials[link.to].min(through);
                }
            }
            if settled {
                return Some(potentials);
            }
        }
        None
    }
}

/// Sends up to `limit` along cheapest paths, and reports each one's units and price for a unit.
fn augment(
    network: &mut Residual<i64>,
    potentials: &mut [i64],
    [source, sink]: [usize; 2],
    mut limit: i64,
    mut sent: impl FnMut(i64, i64),
) {
    // Each vertex's distance, and the arc back toward the source.
    let mut labels = vec![(i64::MAX, 0); potentials.len()];
    let (mut heap, mut nearest, mut settled, mut path) =
        (Heap(Vec::new()), Vec::new(), Vec::new(), Vec::new());
    while limit > 0 {
        labels.fill((i64::MAX, 0));
        labels[source].0 = 0;
        heap.0.clear();
        nearest.clear();
        nearest.push((0, source));
        loop {
            let Some((distance, v)) = nearest.pop().or_else(|| heap.pop()) else {
                return;
            };
            if labels[v].0 < distance {
                continue;
            } else if labels[sink].0 == distance {
                break;
            }
            settled.push(v);
            let base = distance + potentials[v];
            for arc in network.arcs_from(v) {
                let to = arc.to as usize;
                let through = base + arc.label - potentials[to];
                if (arc.room > 0) & (through < labels[to].0) {
                    labels[to] = (through, arc.reverse);
                    // A vertex at the same distance needs no place in the heap.
                    if through == distance {
                        nearest.push((through, to))
                    } else {
                        heap.push((through, to))
                    }
                }
            }
        }
        settled
            .drain(..)
            .for_each(|v| potentials[v] -= labels[sink].0 - labels[v].0);
        let (mut v, mut units) = (sink, limit);
        while v != source {
            let back = network.arcs[labels[v].1 as usize];
            (v, units) = (
                back.to as usize,
                units.min(network.arcs[back.reverse as usize].room),
            );
            path.push(back.reverse);
        }
        path.drain(..).for_each(|arc| network.send(arc, units));
        limit -= units;
        sent(units, potentials[sink] - potentials[source]);
    }
}
