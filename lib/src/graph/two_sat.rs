//! Satisfiability of clauses with two literals.

use super::adjacency::Ends;
use super::Graph;
use crate::structures::lists::below;

/// Conditions on `n` booleans. A literal `(i, value)` says that boolean `i` has that value.
///
/// A condition costs O(1) for each literal, and panics on a boolean that is not below `n`.
///
/// ```
/// let mut guests = cplib::graph::TwoSat::new(3);
/// guests.either((0, true), (1, true));
/// guests.implies((0, true), (2, true));
/// guests.at_most_one(&[(0, true), (1, true), (2, true)]);
/// assert_eq!(guests.solve().unwrap(), [false, true, false]);
/// ```
#[derive(Clone, Debug)]
pub struct TwoSat {
    n: usize,
    /// With the booleans that `at_most_one` adds.
    total: usize,
    /// Between literals, each numbered `2 * i + value`.
    implications: Vec<Ends>,
}

impl TwoSat {
    /// With no conditions.
    pub fn new(n: usize) -> Self {
        Self {
            n,
            total: n,
            implications: Vec::new(),
        }
    }

    /// At least one of the two holds.
    #[track_caller]
    pub fn either(&mut self, a: (usize, bool), b: (usize, bool)) {
        self.implies((a.0, !a.1), b);
    }

    /// If `a` holds, so does `b`.
    #[track_caller]
    pub fn implies(&mut self, a: (usize, bool), b: (usize, bool)) {
        self.add(self.number(a), self.number(b));
    }

    /// The literal holds.
    #[track_caller]
    pub fn require(&mut self, literal: (usize, bool)) {
        self.either(literal, literal);
    }

    /// No two places of the list hold.
    #[track_caller]
    pub fn at_most_one(&mut self, literals: &[(usize, bool)]) {
        // A new boolean for each place says that it or an earlier one holds.
        for (place, &literal) in literals.iter().enumerate() {
            let (literal, so_far) = (self.number(literal), 2 * self.total as u32 + 1);
            self.total += 1;
            self.add(literal, so_far);
            if place > 0 {
                self.add(so_far - 2, so_far);
                self.add(so_far - 2, literal ^ 1);
            }
        }
    }

    /// Values that meet all conditions, if there are any. O(n + conditions).
    pub fn solve(&self) -> Option<Vec<bool>> {
        let ids = Graph::directed(2 * self.total, &self.implications)
            .strong_ids()
            .0;
        let consistent = ids.chunks(2).all(|pair| pair[0] != pair[1]);
        consistent.then(|| {
            ids.chunks(2)
                .take(self.n)
                .map(|pair| pair[0] < pair[1])
                .collect()
        })
    }

    #[inline]
    #[track_caller]
    fn number(&self, (index, value): (usize, bool)) -> u32 {
        2 * below(index, self.n) as u32 + u32::from(value)
    }

    #[inline]
    fn add(&mut self, from: u32, to: u32) {
        self.implications
            .extend([Ends(from, to), Ends(to ^ 1, from ^ 1)]);
    }
}
