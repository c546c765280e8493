//! Monoids and actions from closures.

use std::marker::PhantomData;

use super::{Action, Monoid, NoUpdates};

/// A [`Monoid`] from its identity and an associative closure.
///
/// ```
/// use cplib::structures::{monoid, SegmentTree};
/// // The sum, and the largest sum of a prefix.
/// let peaks = monoid((0, 0), |a, b| (a.0 + b.0, i64::max(a.1, a.0 + b.1)));
/// let steps = [3, -1, 2, -5].map(|step| (step, step.max(0)));
/// assert_eq!(SegmentTree::new(&steps, peaks).fold(..), (-1, 4));
/// ```
pub fn monoid<T: Clone, F: Fn(T, T) -> T>(identity: T, combine: F) -> ClosureMonoid<T, F> {
    ClosureMonoid { identity, combine }
}

/// What [`monoid`] gives.
#[derive(Clone, Copy)]
pub struct ClosureMonoid<T, F> {
    identity: T,
    combine: F,
}

impl<T: Clone, F: Fn(T, T) -> T> Monoid<T> for ClosureMonoid<T, F> {
    fn identity(&self) -> T {
        self.identity.clone()
    }

    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        (self.combine)(a, b)
    }
}

impl<T, F> NoUpdates for ClosureMonoid<T, F> {}

impl<T, F> ClosureMonoid<T, F> {
    /// Adds updates of ranges. `apply(fold, update, len)` is the fold of `len` values after each is
    /// updated, and `compose(first, then)` is one update with the effect of both. No update needs
    /// to stand for "none".
    ///
    /// ```
    /// use cplib::structures::{monoid, LazySegmentTree};
    /// // Flip the bits of a range, and count the ones.
    /// let flips = monoid(0, |a, b| a + b).with_updates(
    ///     |ones, flip, len| if flip { len - ones } else { ones },
    ///     |first, then| first ^ then,
    /// );
    /// let mut bits = LazySegmentTree::new(&[1, 0, 0, 1, 0], flips);
    /// bits.apply(..3, true);
    /// assert_eq!(bits.fold(1..), 3);
    /// ```
    pub fn with_updates<U, G, H>(self, apply: G, compose: H) -> ClosureAction<Self, U, G, H>
    where
        G: Fn(T, U, usize) -> T,
        H: Fn(U, U) -> U,
    {
        ClosureAction {
            monoid: self,
            apply,
            compose,
            update: PhantomData,
        }
    }
}

/// What [`ClosureMonoid::with_updates`] gives.
#[derive(Clone, Copy)]
pub struct ClosureAction<M, U, G, H> {
    monoid: M,
    apply: G,
    compose: H,
    update: PhantomData<U>,
}

impl<T, M: Monoid<T>, U, G, H> Monoid<T> for ClosureAction<M, U, G, H> {
    fn identity(&self) -> T {
        self.monoid.identity()
    }

    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        self.monoid.combine(a, b)
    }
}

impl<T, M: Monoid<T>, U: Copy, G, H> Action<T> for ClosureAction<M, U, G, H>
where
    G: Fn(T, U, usize) -> T,
    H: Fn(U, U) -> U,
{
    type Update = U;
    type Pending = Option<U>;

    fn idle(&self) -> Option<U> {
        None
    }

    fn is_idle(&self, pending: Option<U>) -> bool {
        pending.is_none()
    }

    #[inline]
    fn apply(&self, fold: T, pending: Option<U>, len: usize) -> T {
        match pending {
            Some(update) => (self.apply)(fold, update, len),
            None => fold,
        }
    }

    #[inline]
    fn compose(&self, first: Option<U>, then: Option<U>) -> Option<U> {
        match (first, then) {
            (Some(first), Some(then)) => Some((self.compose)(first, then)),
            _ => first.or(then),
        }
    }
}
