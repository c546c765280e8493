//! A network as the room that is left on each edge, in both directions.

use crate::structures::lists::filled;

#[derive(Clone, Copy, Default)]
pub struct Arc<C> {
    pub to: u32,
    /// The index of the arc in the other direction.
    pub reverse: u32,
    pub room: C,
    /// A cost for each unit, or else the room of both directions together.
    pub label: C,
}

pub struct Residual<C> {
    /// The arcs from `v` are `arcs[starts[v]..starts[v + 1]]`.
    pub starts: Vec<u32>,
    pub arcs: Vec<Arc<C>>,
    /// Each edge's arc against its direction, whose room is the edge's flow.
    backward: Vec<u32>,
}

impl<C: Copy + Default + std::ops::Add<Output = C> + std::ops::Sub<Output = C>> Residual<C> {
    /// From each edge's ends, and its room and label forward and backward.
    pub fn new(n: usize, edges: impl Iterator<Item = ([u32; 2], [(C, C); 2])> + Clone) -> Self {
        let mut starts = vec![0; n + 2];
        edges
            .clone()
            .flat_map(|edge| edge.0)
            .for_each(|end| starts[end as usize + 2] += 1);
        (0..n).for_each(|v| starts[v + 2] += starts[v + 1]);
        let mut arcs = filled(starts[n + 1] as usize, Arc::default());
        let place = |(ends, sides): ([u32; 2], [(C, C); 2])| {
            let places = ends.map(|end| {
                starts[end as usize + 1] += 1;
                starts[end as usize + 1] - 1
            });
            for (side, (room, label)) in sides.into_iter().enumerate() {
                arcs[places[side] as usize] = Arc {
                    to: ends[1 - side],
                    reverse: places[1 - side],
                    room,
                    label,
                };
            }
            places[1]
        };
        let backward = edges.map(place).collect();
        Self {
            starts,
            arcs,
            backward,
        }
    }

    #[inline]
    pub fn arcs_from(&self, v: usize) -> &[Arc<C>] {
        &self.arcs[self.starts[v] as usize..self.starts[v + 1] as usize]
    }

    #[inline]
    pub fn send(&mut self, arc: u32, amount: C) {
        let Arc { reverse, room, .. } = self.arcs[arc as usize];
        self.arcs[arc as usize].room = room - amount;
        self.arcs[reverse as usize].room = self.arcs[reverse as usize].room + amount;
    }

    /// The flow on each edge.
    pub fn flows(&self) -> impl Iterator<Item = C> + '_ {
        self.backward
            .iter()
            .map(|&arc| self.arcs[arc as usize].room)
    }
}
