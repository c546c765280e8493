//! A union-find that knows differences.

use std::ops::{Add, Sub};

/// Unknowns `x[0..n]`, and what follows from facts of the form `x[a] - x[b] = d`.
///
/// `T` is a signed or modular integer, or any group whose default is zero and where `a - b` is
/// `a + (-b)`; it need not commute. `ModInt<2>` tracks parity.
///
/// Each method costs an amortised O(α(n)), and panics on an index from `n` up.
///
/// ```
/// let mut ages = cplib::structures::PotentialUnionFind::new(4);
/// assert!(ages.merge(0, 1, 5) && ages.merge(2, 1, 3));
/// assert_eq!((ages.difference(0, 2), ages.difference(0, 3)), (Some(2), None));
/// assert!(!ages.merge(2, 0, 2));
/// assert_eq!((ages.size(2), ages.leader(3)), (3, 3));
/// ```
#[derive(Clone, Debug)]
pub struct PotentialUnionFind<T> {
    /// The parent, or at a leader its set's size negated; and this unknown less the parent's.
    links: Vec<(i32, T)>,
}

impl<T: Copy + Default + PartialEq + Add<Output = T> + Sub<Output = T>> PotentialUnionFind<T> {
    /// With no facts, for `n` below 2^31. O(n).
    pub fn new(n: usize) -> Self {
        let links = vec![(-1, T::default()); n];
        Self { links }
    }

    /// Records that `x[a] - x[b] = difference`. If that contradicts earlier facts, it changes nothing
    /// and returns `false`.
    pub fn merge(&mut self, a: usize, b: usize, difference: T) -> bool {
        let ((a, above_a), (b, above_b)) = (self.find(a), self.find(b));
        let gap = T::default() - above_a + difference + above_b;
        if a == b {
            return gap == T::default();
        }
        let (small, large, gap) = match self.links[a].0 > self.links[b].0 {
            true => (a, b, gap),
            false => (b, a, T::default() - gap),
        };
        self.links[large].0 += self.links[small].0;
        self.links[small] = (large as i32, gap);
        true
    }

    /// `x[a] - x[b]`, if the facts decide it.
    pub fn difference(&mut self, a: usize, b: usize) -> Option<T> {
        let ((a, above_a), (b, above_b)) = (self.find(a), self.find(b));
        (a == b).then(|| above_a - above_b)
    }

    /// One unknown that stands for all that facts tie to `a`.
    pub fn leader(&mut self, a: usize) -> usize {
        self.find(a).0
    }

    /// How many those are.
    pub fn size(&mut self, a: usize) -> usize {
        let leader = self.leader(a);
        -self.links[leader].0 as usize
    }

    /// The leader, and `x[a]` less the leader's. Merging by size keeps the depth below 31.
    fn find(&mut self, a: usize) -> (usize, T) {
        let (parent, step) = self.links[a];
        if parent < 0 {
            return (a, step);
        }
        let (leader, rest) = self.find(parent as usize);
        self.links[a] = (leader as i32, step + rest);
        (leader, step + rest)
    }
}
