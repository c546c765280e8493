//! Each game against a search that plays it by its rules, and against published values.

mod formulas;
mod heaps;
mod searches;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;

fn slow_mex(values: &[u32]) -> u32 {
    (0..).find(|value| !values.contains(value)).unwrap()
}

/// A Grundy value by its definition, with no theory of sums.
fn played<P: Ord + Clone>(
    position: &P,
    moves: &impl Fn(&P) -> Vec<P>,
    known: &mut BTreeMap<P, u32>,
) -> u32 {
    if !known.contains_key(position) {
        let next = moves(position);
        let values: Vec<u32> = next.iter().map(|to| played(to, moves, known)).collect();
        known.insert(position.clone(), slow_mex(&values));
    }
    known[position]
}
