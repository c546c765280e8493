//! Coloring the edges of a bipartite graph.
//!
//! Vertices of small degree are merged and edges are added until the graph is regular. An even
//! degree is then halved along closed walks, and an odd one first loses a perfect matching.

use std::hash::BuildHasher;

use super::NONE;
use crate::hashing::Folding;
use crate::structures::lists::below;

/// An edge's right end, and its index or `NONE`. The left ends follow from the order: each vertex
/// has as many edges in a row as the degree.
type Slot = (u32, u32);

/// A color for each edge between `0..left` and `0..right`, such that those at one vertex differ. The
/// colors are the numbers below the largest degree, which is the fewest possible.
///
/// An expected O(n + m log m). Panics on an end that is out of its range.
///
/// ```
/// let periods = cplib::graph::bipartite_edge_coloring(2, 2, &[(0, 0), (0, 1), (1, 1)]);
/// assert!(periods == [0, 1, 0] || periods == [1, 0, 1]);
/// ```
#[track_caller]
pub fn bipartite_edge_coloring(left: usize, right: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let mut degrees = [vec![0; left], vec![0; right]];
    for &(u, v) in edges {
        degrees[0][below(u, left)] += 1;
        degrees[1][below(v, right)] += 1;
    }
    let degree = degrees
        .iter()
        .flatten()
        .fold(1, |most, &degree| usize::max(most, degree));
    let [(lefts, left_loads), (rights, mut right_loads)] =
        degrees.map(|degrees| merged(&degrees, degree));
    let n = left_loads.len().max(right_loads.len());
    let (mut slots, mut taken) = (vec![(NONE, NONE); n * degree], vec![0; n]);
    for (&(u, v), edge) in edges.iter().zip(0..) {
        slots[lefts[u] * degree + taken[lefts[u]]] = (rights[v] as u32, edge);
        taken[lefts[u]] += 1;
    }
    right_loads.resize(n, 0);
    let lacking = right_loads
        .iter()
        .zip(0..)
        .flat_map(|(&load, v)| (load..degree).map(move |_| v));
    slots
        .iter_mut()
        .filter(|slot| slot.0 == NONE)
        .zip(lacking)
        .for_each(|(slot, v)| slot.0 = v);

    let (mut colors, mut used, mut graphs) = (vec![0; edges.len()], 0, vec![slots]);
    let (hashes, mut draws) = (Folding::default(), 0_u64);
    let mut random = |limit: usize| {
        draws += 1;
        (((hashes.hash_one(draws) >> 32) * limit as u64) >> 32) as usize
    };
    while let Some(slots) = graphs.pop() {
        if slots.len() == n {
            slots
                .iter()
                .filter(|slot| slot.1 != NONE)
                .for_each(|slot| colors[slot.1 as usize] = used);
            used += 1;
            continue;
        }
        let sides = if slots.len() / n % 2 == 0 {
            halves(&slots, n)
        } else {
            matching(&slots, n, &mut random)
        };
        let part = |side| {
            Vec::from_iter(
                slots
                    .iter()
                    .zip(&sides)
                    .filter(|pair| *pair.1 == side)
                    .map(|pair| *pair.0),
            )
        };
        graphs.extend([false, true].map(part));
    }
    colors
}

/// Each vertex's group, and each group's degree. Any two groups in a row have more than `limit`.
fn merged(degrees: &[usize], limit: usize) -> (Vec<usize>, Vec<usize>) {
    let mut loads = vec![0];
    let group = |&degree: &usize| {
        match loads.last_mut() {
            Some(load) if *load + degree <= limit => *load += degree,
            _ => loads.push(degree),
        }
        loads.len() - 1
    };
    (degrees.iter().map(group).collect(), loads)
}

/// Marks half of each vertex's edges. The edges are paired at both ends, and each pair is split.
fn halves(slots: &[Slot], n: usize) -> Vec<bool> {
    let (mut partners, mut waiting) = (vec![0; slots.len()], vec![NONE; n]);
    for (&(v, _), slot) in slots.iter().zip(0..) {
        match std::mem::replace(&mut waiting[v as usize], slot) {
            NONE => {}
            other => {
                (
                    partners[slot as usize],
                    partners[other as usize],
                    waiting[v as usize],
                ) = (other, slot, NONE)
            }
        }
    }
    let mut marks = vec![false; slots.len()];
    for mut slot in (0..slots.len()).step_by(2) {
        while !marks[slot] && !marks[slot ^ 1] {
            marks[slot] = true;
            slot = partners[slot ^ 1] as usize;
        }
    }
    marks
}

/// Marks a perfect matching. In a regular graph, random alternating walks find one in an expected
/// O(n log n) steps (Goel, Kapralov and Khanna).
fn matching(slots: &[Slot], n: usize, random: &mut impl FnMut(usize) -> usize) -> Vec<bool> {
    let (degree, mut free) = (slots.len() / n, Vec::from_iter(0..n as u32));
    // Following the last exit from each vertex leaves out the walk's loops.
    let (mut owners, mut exits, mut matched) = (vec![NONE; n], vec![0; n], vec![0; n]);
    while !free.is_empty() {
        let start = free.swap_remove(random(free.len()));
        let mut u = start;
        while u != NONE {
            exits[u as usize] = u as usize * degree + random(degree);
            u = owners[slots[exits[u as usize]].0 as usize];
        }
        u = start;
        while u != NONE {
            matched[u as usize] = exits[u as usize];
            u = std::mem::replace(&mut owners[slots[exits[u as usize]].0 as usize], u);
        }
    }
    let mut marks = vec![false; slots.len()];
    matched.iter().for_each(|&slot| marks[slot] = true);
    marks
}
