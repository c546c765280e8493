//! The vertices at given distances from a vertex, as ranges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::Tree;
use crate::graph::Graph;

/// A row of O(n log n) slots, in which each vertex of a tree has O(log n), and the vertices at any
/// range of distances from any vertex fill O(log n) ranges, once each.
///
/// Keep values by slot in any segment tree. A vertex that is not below `n` panics.
///
/// ```
/// use cplib::structures::Fenwick;
/// let contours = cplib::tree::Tree::from_parents(&[0, 1, 1, 3]).contours();
/// let mut people = Fenwick::from_iter(contours.arrange(&[1, 20, 300, 4000, 0]));
/// contours.slots(4).for_each(|slot| people.add(slot, 50000));
/// assert_eq!(contours.ranges(2, 2..4).map(|range| people.sum(range)).sum::<i32>(), 54001);
/// ```
#[derive(Clone, Debug)]
pub struct Contours {
    /// The vertex in each slot. The first n are the vertices alone. The rest are pairs of groups
    /// that lie in different directions from a centroid, each by ascending depth below it.
    vertices: Vec<u32>,
    /// For each group, the first slot of each depth from 0, and its end.
    bounds: Vec<u32>,
    /// Link i of a vertex is its slot n + i, with its depth and the other group's part of `bounds`.
    memberships: Graph<[u32; 3]>,
}

impl Tree {
    /// See [`Contours`]. O(n log n).
    pub fn contours(&self) -> Contours {
        let n = self.vertex_count();
        let (mut vertices, mut bounds, mut memberships) =
            (Vec::from_iter(0..n as u32), Vec::new(), Vec::new());
        self.decompose(|part| {
            // Pairing the two smallest groups each time puts a vertex in O(log n) pairs in all.
            let branch = |members: &[super::Member]| {
                Vec::from_iter(
                    members
                        .iter()
                        .map(|member| (member.depth as u32, member.vertex as u32)),
                )
            };
            let groups = part
                .branches
                .into_iter()
                .map(branch)
                .chain([vec![(0, part.centroid as u32)]]);
            let mut groups =
                BinaryHeap::from_iter(groups.map(|group| Reverse((group.len(), group))));
            while let (Some(Reverse((_, small))), Some(Reverse((_, mut large)))) =
                (groups.pop(), groups.pop())
            {
                let parts = [&small, &large].map(|group| {
                    let first = bounds.len();
                    for &(depth, vertex) in group {
                        bounds.resize(first + depth as usize + 1, vertices.len() as u32);
                        vertices.push(vertex);
                    }
                    bounds.push(vertices.len() as u32);
                    [first as u32, bounds.len() as u32 - 1]
                });
                for (group, [first, last]) in [(&small, parts[1]), (&large, parts[0])] {
                    memberships.extend(
                        group
                            .iter()
                            .map(|&(depth, vertex)| (vertex as usize, 0, [depth, first, last])),
                    );
                }
                if !groups.is_empty() {
                    large.extend(small);
                    large.sort_by_key(|member| member.0);
                    groups.push(Reverse((large.len(), large)));
                }
            }
        });
        Contours {
            vertices,
            bounds,
            memberships: Graph::directed(n, &memberships),
        }
    }
}

impl Contours {
    /// How many slots there are.
    pub fn slot_count(&self) -> usize {
        self.vertices.len()
    }

    /// The vertices' values by slot.
    pub fn arrange<T: Clone>(&self, values: &[T]) -> Vec<T> {
        self.vertices
            .iter()
            .map(|&v| values[v as usize].clone())
            .collect()
    }

    /// The slots of `v`.
    pub fn slots(&self, v: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        let n = self.memberships.vertex_count();
        self.memberships
            .links(v)
            .map(move |link| n + link.edge)
            .chain([v])
    }

    /// Ranges of slots that hold each vertex at one of these distances from `v` once. None is empty.
    pub fn ranges(
        &self,
        v: usize,
        distances: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + Clone + '_ {
        let Range { start, end } = distances;
        let others = self.memberships.links(v).map(move |link| {
            let [depth, first, last] = link.weight.map(|field| field as usize);
            let bound = |distance: usize| {
                self.bounds[first + distance.saturating_sub(depth).min(last - first)] as usize
            };
            bound(start)..bound(end)
        });
        others
            .chain((start == 0 && end > 0).then_some(v..v + 1))
            .filter(|range| !range.is_empty())
    }
}
