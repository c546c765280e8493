//! A convex function, kept as the points where its slope changes.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// The slope trick: a convex function `f` of an integer, which is 0 at first.
///
/// Adding a term costs O(log n), for n terms so far. All points and values must fit an `i64`.
///
/// ```
/// // The least total change that makes a list ascend.
/// let mut cost = cplib::structures::SlopeTrick::new();
/// for value in [3, 8, 5, 6, 5] {
///     cost.prefix_min();
///     cost.add_abs(value);
/// }
/// assert_eq!(cost.min(), 4);
/// ```
#[derive(Clone, Debug, Default)]
pub struct SlopeTrick {
    min: i64,
    /// The points where the slope grows by 1: those left of the minimum, and the negations of those
    /// right of it. Each is stored less its side's shift.
    sides: [BinaryHeap<i64>; 2],
    shifts: [i64; 2],
}

impl SlopeTrick {
    /// The function that is 0 everywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// The least value, in O(1).
    pub fn min(&self) -> i64 {
        self.min
    }

    /// Where the value is least, in O(1). An open end is `i64::MIN` or `i64::MAX`.
    pub fn argmin(&self) -> RangeInclusive<i64> {
        let inner = |side: usize| Some(self.sides[side].peek()? + self.shifts[side]);
        inner(0).unwrap_or(i64::MIN)..=inner(1).map_or(i64::MAX, |point| -point)
    }

    /// `f(x)`, in O(n).
    pub fn value(&self, x: i64) -> i64 {
        let rise = |side: usize, x: i64| -> i64 {
            self.sides[side]
                .iter()
                .map(|point| (point + self.shifts[side] - x).max(0))
                .sum()
        };
        self.min + rise(0, x) + rise(1, -x)
    }

    /// Adds a constant.
    pub fn add_constant(&mut self, term: i64) {
        self.min += term;
    }

    /// Adds `max(0, x - point)`.
    pub fn add_rise(&mut self, point: i64) {
        self.add_hinge(0, point);
    }

    /// Adds `max(0, point - x)`.
    pub fn add_fall(&mut self, point: i64) {
        self.add_hinge(1, -point);
    }

    /// Adds `|x - point|`.
    pub fn add_abs(&mut self, point: i64) {
        self.add_rise(point);
        self.add_fall(point);
    }

    /// Makes `f(x)` the least `f(y)` with `y <= x`, in O(1).
    pub fn prefix_min(&mut self) {
        self.sides[1].clear();
    }

    /// Makes `f(x)` the least `f(y)` with `y >= x`, in O(1).
    pub fn suffix_min(&mut self) {
        self.sides[0].clear();
    }

    /// Makes `f(x)` the least `f(x - step)` over these steps, in O(1). Panics if there are none.
    #[track_caller]
    pub fn slide(&mut self, steps: RangeInclusive<i64>) {
        assert!(!steps.is_empty(), "there is no step in {steps:?}");
        self.shifts[0] += steps.start();
        self.shifts[1] -= steps.end();
    }

    /// Adds another function, in O(log n) for each term of the one that has fewer.
    pub fn merge(&mut self, mut other: Self) {
        let terms = |f: &Self| f.sides[0].len() + f.sides[1].len();
        if terms(self) < terms(&other) {
            std::mem::swap(self, &mut other);
        }
        self.min += other.min;
        for side in 0..2 {
            for point in &other.sides[side] {
                self.add_hinge(1 - side, -(point + other.shifts[side]));
            }
        }
    }

    /// Adds `max(0, x - point)`, where side 1 has `x` negated.
    fn add_hinge(&mut self, side: usize, mut point: i64) {
        if let Some(mut top) = self.sides[side].peek_mut() {
            let inner = *top + self.shifts[side];
            if inner > point {
                self.min += inner - point;
                (*top, point) = (point - self.shifts[side], inner);
            }
        }
        self.sides[1 - side].push(-point - self.shifts[1 - side]);
    }
}
