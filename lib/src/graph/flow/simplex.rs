//! The network simplex method.
//!
//! It keeps a flow, and a spanning tree outside which each edge is empty or full. Each step sends
//! flow around the cycle that one cheap arc closes, and swaps that arc for one that fills. The first
//! tree joins each vertex to an extra root, at a cost that no real path reaches. Each vertex can
//! always send more toward the root, which rules out endless steps that send nothing.

const NONE: usize = usize::MAX;

/// Arcs `2e` and `2e + 1` are the two directions of edge `e`.
#[derive(Clone, Copy)]
struct Arc {
    to: usize,
    room: i64,
    cost: i64,
}

#[derive(Clone, Copy)]
struct Vertex {
    /// The arc to the parent.
    up: usize,
    depth: usize,
    first_child: usize,
    /// The previous child of the same parent, and the next.
    siblings: [usize; 2],
}

struct Simplex {
    arcs: Vec<Arc>,
    tree: Vec<Vertex>,
    /// They make each arc of the tree cost nothing.
    potentials: Vec<i64>,
}

/// A cheapest flow on edges `(ends, capacity, cost)` that sends out each vertex's excess, and its
/// potentials.
pub fn solve(excess: &[i64], edges: &[([u32; 2], i64, i64)]) -> Option<(Vec<i64>, Vec<i64>)> {
    let root = excess.len();
    let dear = 1 + root as i64 * edges.iter().map(|edge| edge.2.abs()).max().unwrap_or(0);
    let blank = Vertex {
        up: NONE,
        depth: 0,
        first_child: NONE,
        siblings: [NONE; 2],
    };
    let mut simplex = Simplex {
        arcs: Vec::new(),
        tree: vec![blank; root + 1],
        potentials: vec![0; root + 1],
    };
    for &([from, to], capacity, cost) in edges {
        simplex.add_edge([from as usize, to as usize], capacity, 0, cost);
    }
    for (v, &excess) in excess.iter().enumerate() {
        let up = simplex.arcs.len() + usize::from(excess < 0);
        simplex.add_edge(
            if excess < 0 { [root, v] } else { [v, root] },
            i64::MAX,
            excess.abs(),
            dear,
        );
        simplex.attach(v, up);
        simplex.relabel(v);
    }
    // Each step takes the cheapest arc among the next few edges, until a whole round finds none.
    let count = simplex.arcs.len() / 2;
    let (block, mut edge, mut fruitless) = ((count as f64).sqrt() as usize + 1, 0, 0);
    while fruitless < count {
        let mut best = (0, NONE);
        for _ in 0..block {
            let (forward, backward) = (simplex.arcs[2 * edge], simplex.arcs[2 * edge + 1]);
            let cost =
                forward.cost + simplex.potentials[backward.to] - simplex.potentials[forward.to];
            let gain =
                (cost * i64::from(forward.room > 0)).min(-cost * i64::from(backward.room > 0));
            if gain < best.0 {
                best = (gain, 2 * edge + usize::from(cost > 0));
            }
            edge = if edge + 1 == count { 0 } else { edge + 1 };
        }
        fruitless += block;
        if best.1 != NONE {
            simplex.pivot(best.1);
            fruitless = 0;
        }
    }
    let mut flows = Vec::from_iter(simplex.arcs.chunks(2).map(|pair| pair[1].room));
    let feasible = flows.drain(edges.len()..).all(|flow| flow == 0);
    simplex.potentials.pop();
    feasible.then_some((flows, simplex.potentials))
}

impl Simplex {
    fn add_edge(&mut self, [from, to]: [usize; 2], capacity: i64, flow: i64, cost: i64) {
        self.arcs.extend([
            Arc {
                to,
                room: capacity - flow,
                cost,
            },
            Arc {
                to: from,
                room: flow,
                cost: -cost,
            },
        ]);
    }

    fn parent(&self, v: usize) -> usize {
        self.arcs[self.tree[v].up].to
    }

    fn attach(&mut self, v: usize, up: usize) {
        let next = std::mem::replace(&mut self.tree[self.arcs[up].to].first_child, v);
        (self.tree[v].up, self.tree[v].siblings) = (up, [NONE, next]);
        if next != NONE {
            self.tree[next].siblings[0] = v;
        }
    }

    fn detach(&mut self, v: usize) {
        let ([previous, next], parent) = (self.tree[v].siblings, self.parent(v));
        match previous {
            NONE => self.tree[parent].first_child = next,
            _ => self.tree[previous].siblings[1] = next,
        }
        if next != NONE {
            self.tree[next].siblings[0] = previous;
        }
    }

    /// Sets the depths and potentials of a subtree from those above it.
    fn relabel(&mut self, top: usize) {
        let mut v = top;
        loop {
            let up = self.arcs[self.tree[v].up];
            (self.tree[v].depth, self.potentials[v]) =
                (self.tree[up.to].depth + 1, self.potentials[up.to] - up.cost);
            let mut next = self.tree[v].first_child;
            while next == NONE {
                if v == top {
                    return;
                }
                (next, v) = (self.tree[v].siblings[1], self.parent(v));
            }
            v = next;
        }
    }

    fn pivot(&mut self, entering: usize) {
        // The cycle runs down from an apex to side 0, along the new arc, and up from side 1. Of the
        // arcs that fill, the last in that order leaves.
        let ends = [self.arcs[entering ^ 1].to, self.arcs[entering].to];
        let (mut climbers, mut tightest) =
            (ends, [(i64::MAX, NONE), (self.arcs[entering].room, NONE)]);
        while climbers[0] != climbers[1] {
            let side = usize::from(self.tree[climbers[1]].depth > self.tree[climbers[0]].depth);
            let v = climbers[side];
            let room = self.arcs[self.tree[v].up ^ (1 - side)].room;
            if room < tightest[side].0 || side == 1 && room == tightest[side].0 {
                tightest[side] = (room, v);
            }
            climbers[side] = self.parent(v);
        }
        let side = usize::from(tightest[1].0 <= tightest[0].0);
        let (amount, leaving) = tightest[side];
        if amount > 0 {
            self.send(entering, amount);
            for (side, mut v) in ends.into_iter().enumerate() {
                while v != climbers[0] {
                    self.send(self.tree[v].up ^ (1 - side), amount);
                    v = self.parent(v);
                }
            }
        }
        if leaving == NONE {
            return;
        }
        // The path from that side's end up to the leaving arc turns around, to hang from the new arc.
        let (mut v, mut up) = (ends[side], entering ^ side);
        loop {
            let old = self.tree[v].up;
            self.detach(v);
            self.attach(v, up);
            if v == leaving {
                return self.relabel(ends[side]);
            }
            (v, up) = (self.arcs[old].to, old ^ 1);
        }
    }

    fn send(&mut self, arc: usize, amount: i64) {
        self.arcs[arc].room -= amount;
        self.arcs[arc ^ 1].room += amount;
    }
}
