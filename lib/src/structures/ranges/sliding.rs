//! The fold of a window that moves.

use crate::structures::Monoid;

/// A deque that knows the fold of its values. Each method costs an amortised O(1), and the monoid
/// needs no inverse.
///
/// ```
/// use cplib::structures::{RangeMin, SlidingFold};
/// let (mut window, mut minima) = (SlidingFold::new(RangeMin), Vec::new());
/// for value in [4, 2, 5, 7, 6] {
///     window.push_back(value);
///     if window.len() == 3 {
///         minima.push(window.fold());
///         window.pop_front();
///     }
/// }
/// assert_eq!(minima, [2, 2, 5]);
/// ```
#[derive(Clone)]
pub struct SlidingFold<T, M> {
    /// The front and the back, each from the middle outward: a value, and the fold up to it.
    stacks: [Vec<(T, T)>; 2],
    monoid: M,
}

impl<T: Clone, M: Monoid<T>> SlidingFold<T, M> {
    /// An empty one.
    pub fn new(monoid: M) -> Self {
        let stacks = [Vec::new(), Vec::new()];
        Self { stacks, monoid }
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.stacks[0].len() + self.stacks[1].len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values, combined from front to back. The identity if there are none.
    pub fn fold(&self) -> T {
        self.monoid.combine(self.half(0), self.half(1))
    }

    /// Adds a first value.
    pub fn push_front(&mut self, value: T) {
        self.push(0, value);
    }

    /// Adds a last value.
    pub fn push_back(&mut self, value: T) {
        self.push(1, value);
    }

    /// Takes out the first value.
    pub fn pop_front(&mut self) -> Option<T> {
        self.pop(0)
    }

    /// Takes out the last value.
    pub fn pop_back(&mut self) -> Option<T> {
        self.pop(1)
    }

    fn half(&self, side: usize) -> T {
        self.stacks[side]
            .last()
            .map_or_else(|| self.monoid.identity(), |top| top.1.clone())
    }

    #[inline]
    fn push(&mut self, side: usize, value: T) {
        let fold = match side {
            0 => self.monoid.combine(value.clone(), self.half(0)),
            _ => self.monoid.combine(self.half(1), value.clone()),
        };
        self.stacks[side].push((value, fold));
    }

    #[inline]
    fn pop(&mut self, side: usize) -> Option<T> {
        if self.stacks[side].is_empty() {
            // Only half of the values move, or pops at both ends in turn would move all each time.
            let all = std::mem::take(&mut self.stacks[1 - side]);
            let (near, far) = all.split_at(all.len().div_ceil(2));
            near.iter()
                .rev()
                .for_each(|entry| self.push(side, entry.0.clone()));
            far.iter()
                .for_each(|entry| self.push(1 - side, entry.0.clone()));
        }
        Some(self.stacks[side].pop()?.0)
    }
}
