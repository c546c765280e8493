//! Eppstein's k shortest walks.
//!
//! A walk is known by its detours: the edges at which it leaves the tree of shortest paths to the
//! target. Each vertex has a persistent heap of the detours on its own shortest path.

use std::ops::Sub;

use super::heap::Heap;
use super::{dijkstra, Graph, Weight, NONE};

#[derive(Clone, Copy)]
struct Detour<W> {
    /// How much longer it makes a walk.
    extra: W,
    to: u32,
    /// The two children in a leftist heap, and the next longer detour from the same vertex.
    longer: [u32; 3],
    /// The length of the heap's right edge.
    rank: u32,
}

/// A new heap with the detour added. The old one stays as it is.
fn with<W: Weight>(detours: &mut Vec<Detour<W>>, heap: u32, new: u32) -> u32 {
    let Some(mut top) = detours.get(heap as usize).copied() else {
        return new;
    };
    if detours[new as usize].extra <= top.extra {
        detours[new as usize].longer[0] = heap;
        return new;
    }
    top.longer[1] = with(detours, top.longer[1], new);
    let [left, right] = [0, 1].map(|side| {
        detours
            .get(top.longer[side] as usize)
            .map_or(0, |child| child.rank)
    });
    if left < right {
        top.longer.swap(0, 1);
    }
    detours.push(Detour {
        rank: left.min(right) + 1,
        ..top
    });
    detours.len() as u32 - 1
}

impl<W: Weight + Sub<Output = W>> Graph<W> {
    /// The lengths of all walks from `source` to `target`, ascending. A walk may repeat vertices and
    /// edges, so there may be no end to them.
    ///
    /// O((n + m) log m), then O(log k) for the k-th. Panics on a negative weight.
    ///
    /// ```
    /// let graph = cplib::graph::Graph::directed(2, &[(0, 1, 2), (0, 1, 3), (1, 0, 5)]);
    /// assert!(graph.walk_lengths(0, 1).take(5).eq([2, 3, 9, 10, 10]));
    /// ```
    #[track_caller]
    pub fn walk_lengths(&self, source: usize, target: usize) -> impl Iterator<Item = W> {
        let (reversed, mut order) = (self.reversed(), Vec::new());
        let paths = dijkstra(self.vertex_count(), [target], |v| {
            order.push(v);
            reversed.links(v).map(|link| (link.to, link.weight))
        });
        let (mut detours, mut heaps) = (Vec::new(), vec![NONE; self.vertex_count()]);
        for v in order {
            let (first, mut onward) = (detours.len(), paths.previous(v));
            heaps[v] = onward.map_or(NONE, |next| heaps[next]);
            for link in self.links(v) {
                match paths
                    .distance(link.to)
                    .map(|rest| rest + link.weight - paths.distances[v])
                {
                    Some(extra) if onward == Some(link.to) && extra == W::default() => {
                        onward = None
                    }
                    Some(extra) => detours.push(Detour {
                        extra,
                        to: link.to as u32,
                        longer: [NONE; 3],
                        rank: 1,
                    }),
                    None => {}
                }
            }
            detours[first..]
                .sort_unstable_by(|a, b| a.extra.partial_cmp(&b.extra).expect("a weight is NaN"));
            (first + 1..detours.len()).for_each(|next| detours[next - 1].longer[2] = next as u32);
            if first < detours.len() {
                heaps[v] = with(&mut detours, heaps[v], first as u32);
            }
        }
        // The shortest walk counts as a detour to the source that adds nothing.
        detours.push(Detour {
            extra: W::default(),
            to: source as u32,
            longer: [NONE; 3],
            rank: 1,
        });
        let mut walks = Heap(Vec::from_iter(
            paths
                .distance(source)
                .map(|length| (length, detours.len() - 1)),
        ));
        std::iter::from_fn(move || {
            // The next walks replace the last detour by a longer one, or add one more.
            let (length, last) = walks.pop()?;
            let Detour {
                extra, to, longer, ..
            } = detours[last];
            for (base, next) in longer
                .map(|next| (length - extra, next))
                .into_iter()
                .chain([(length, heaps[to as usize])])
            {
                if next != NONE {
                    walks.push((base + detours[next as usize].extra, next as usize));
                }
            }
            Some(length)
        })
    }
}
