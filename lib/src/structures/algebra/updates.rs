//! The updates that have names. A pair of one and a monoid is an [`Action`].

use super::{Action, Bounded, Monoid, NoFold, RangeMax, RangeMin, RangeSum, Scalar};

/// Adds a number to each value of a range. It pairs with [`RangeSum`], [`RangeMin`], [`RangeMax`]
/// and [`NoFold`].
#[derive(Clone, Copy, Debug)]
pub struct RangeAdd;

/// Sets each value of a range to one value. It pairs with any monoid, though one from closures
/// makes each step cost O(log n), which [`RunSegmentTree`](crate::structures::RunSegmentTree)
/// avoids.
#[derive(Clone, Copy, Debug)]
pub struct RangeAssign;

/// The update `(a, b)` takes each `x` of a range to `a * x + b`, so `(1, b)` adds and `(0, b)`
/// assigns. It pairs as [`RangeAdd`] does. With a minimum or a maximum, a negative `a` panics.
#[derive(Clone, Copy, Debug)]
pub struct RangeAffine;

/// A monoid whose fold follows when a number is added to each value, or each is multiplied.
pub trait Linear<T>: Monoid<T> {
    /// Panics unless the fold follows a multiplication by `factor`.
    fn check(_factor: T) {}
}

impl<T: Scalar> Linear<T> for RangeSum {}

impl<T: Default> Linear<T> for NoFold {}

impl<T: Bounded + Default> Linear<T> for RangeMin {
    fn check(factor: T) {
        assert!(
            factor >= T::default(),
            "a minimum cannot follow a negative factor"
        );
    }
}

impl<T: Bounded + Default> Linear<T> for RangeMax {
    fn check(factor: T) {
        assert!(
            factor >= T::default(),
            "a maximum cannot follow a negative factor"
        );
    }
}

impl<T, U, M: Monoid<T>> Monoid<T> for (U, M) {
    const COMMUTATIVE: bool = M::COMMUTATIVE;
    fn identity(&self) -> T {
        self.1.identity()
    }
    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        self.1.combine(a, b)
    }
}

impl<T: Scalar, M: Linear<T>> Action<T> for (RangeAdd, M) {
    type Update = T;
    type Pending = T;
    fn idle(&self) -> T {
        T::default()
    }
    fn is_idle(&self, pending: T) -> bool {
        pending == T::default()
    }
    #[inline]
    fn apply(&self, fold: T, pending: T, len: usize) -> T {
        fold + self.1.repeat(pending, len)
    }
    #[inline]
    fn compose(&self, first: T, then: T) -> T {
        first + then
    }
}

impl<T: Copy, M: Monoid<T>> Action<T> for (RangeAssign, M) {
    type Update = T;
    type Pending = Option<T>;
    fn idle(&self) -> Option<T> {
        None
    }
    fn is_idle(&self, pending: Option<T>) -> bool {
        pending.is_none()
    }
    #[inline]
    fn apply(&self, fold: T, pending: Option<T>, len: usize) -> T {
        pending.map_or(fold, |value| self.1.repeat(value, len))
    }
    #[inline]
    fn compose(&self, first: Option<T>, then: Option<T>) -> Option<T> {
        then.or(first)
    }
}

impl<T: Scalar, M: Linear<T>> Action<T> for (RangeAffine, M) {
    type Update = (T, T);
    type Pending = (T, T);
    fn idle(&self) -> (T, T) {
        (T::from_count(1), T::default())
    }
    fn is_idle(&self, pending: (T, T)) -> bool {
        pending == (T::from_count(1), T::default())
    }
    #[inline]
    fn apply(&self, fold: T, (factor, term): (T, T), len: usize) -> T {
        M::check(factor);
        factor * fold + self.1.repeat(term, len)
    }
    #[inline]
    fn compose(&self, first: (T, T), then: (T, T)) -> (T, T) {
        (then.0 * first.0, then.0 * first.1 + then.1)
    }
}
