//! What two neighbouring fields are when both are indexes: the ends of edges, or of ranges.

use std::collections::HashSet;

use crate::columns::{Cell, Columns};
use crate::format::Place;
use crate::length::{FieldId, Length};

/// Each flag says what holds in every sample.
pub struct Pairs {
    /// The field that counts the things that are indexed.
    pub bound: FieldId,
    /// The first index, 0 or 1.
    pub base: i128,
    /// Whether the list is one shorter than `bound`, and connected.
    pub is_tree: bool,
    pub is_connected: bool,
    /// Whether the first is never above the second.
    pub is_ordered: bool,
    pub has_loops: bool,
    pub has_repeats: bool,
}

impl Pairs {
    /// `place` is that of the first field. `None` unless some earlier field bounds both.
    pub fn of(columns: &Columns, [first, second]: [FieldId; 2], place: &Place) -> Option<Self> {
        let length = &place.lists.last()?.length;
        // The number of things comes before the number of pairs of them.
        let latest = length.fields().into_iter().max().unwrap_or(first);
        let bounds = |&bound: &FieldId| {
            let fits = |field| columns.is_within(field, bound);
            let is_near = |field| columns.ever(field, bound, |value, bound| value >= bound / 2);
            let is_unseen = columns.count(first) == 0;
            bound <= latest
                && fits(first)
                && fits(second)
                && (is_unseen || is_near(first) || is_near(second))
        };
        let bound = place.scope[..place.outer].iter().copied().find(bounds)?;
        let has_zero = columns
            .integers(first)
            .chain(columns.integers(second))
            .any(|end| end == 0);
        let base = i128::from(!has_zero);

        let ends = |cell: &Cell| {
            let (u, v) = (columns.value_at(first, cell), cell.token.integer);
            (u.unwrap_or_default() - base, v.unwrap_or_default() - base)
        };
        let (mut is_connected, mut has_repeats) = (true, false);
        for run in columns.runs(second) {
            let edges = Vec::from_iter(run.iter().map(ends));
            has_repeats |= HashSet::<_>::from_iter(&edges).len() < edges.len();
            is_connected &= connects(&edges, columns.value_at(bound, &run[0])?);
        }
        Some(Self {
            bound,
            base,
            is_tree: is_connected && *length == Length::Field(bound).plus(-1),
            is_connected,
            is_ordered: columns.always(second, first, |v, u| u <= v),
            has_loops: columns.ever(second, first, |v, u| u == v),
            has_repeats,
        })
    }
}

/// Whether the edges join all of the vertices `0..count`, and no others.
fn connects(edges: &[(i128, i128)], count: i128) -> bool {
    if count > edges.len() as i128 + 1 || edges.iter().any(|&(u, v)| u.max(v) >= count) {
        return false;
    }
    let mut leaders = Vec::from_iter(0..count as usize);
    let mut parts = count;
    for &(u, v) in edges {
        let [u, v] = [u as usize, v as usize].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        parts -= i128::from(u != v);
        leaders[u] = v;
    }
    parts == 1
}

/// The first vertex, 0 or 1, if the list gives each later vertex a parent before it.
pub fn base_of_parents(columns: &Columns, field: FieldId, length: &Length) -> Option<i128> {
    let vertices = *length.fields().first()?;
    let base = columns
        .integers(field)
        .next()
        .filter(|first| (0..=1).contains(first))?;
    let has_parents = |run: &[Cell]| {
        let is_earlier = |(cell, last): (&Cell, i128)| {
            cell.token
                .integer
                .is_some_and(|parent| (base..=last).contains(&parent))
        };
        run.iter().zip(base..).all(is_earlier)
    };
    let is_short_by_one = *length == Length::Field(vertices).plus(-1);
    (is_short_by_one && columns.count(field) >= 3 && columns.runs(field).all(has_parents))
        .then_some(base)
}
