//! What a structure folds its values with, and how updates of a range act on them.

mod closures;
mod folds;
mod updates;

pub use closures::{monoid, ClosureAction, ClosureMonoid};
pub use folds::{
    Bounded, NoFold, RangeComposite, RangeGcd, RangeMax, RangeMin, RangeSum, RangeXor,
};
pub use updates::{RangeAdd, RangeAffine, RangeAssign};

use std::ops::{Add, Mul};

/// An associative way to combine values, with an identity. Name one, such as [`RangeSum`], or make
/// one with [`monoid`].
pub trait Monoid<T> {
    /// Whether the order of the values is known not to matter, which saves some structures work.
    const COMMUTATIVE: bool = false;

    /// The fold of no values.
    fn identity(&self) -> T;

    /// The fold of `a` followed by `b`.
    fn combine(&self, a: T, b: T) -> T;

    /// The fold of `count` copies of a value, for a `count` from 1. By default O(log count).
    fn repeat(&self, value: T, count: usize) -> T
    where
        T: Clone,
    {
        let mut fold = value.clone();
        for bit in (0..count.ilog2()).rev() {
            fold = self.combine(fold.clone(), fold);
            if count >> bit & 1 == 1 {
                fold = self.combine(fold, value.clone());
            }
        }
        fold
    }
}

/// A [`Monoid`] with updates that can act on a whole fold at once.
///
/// It is a pair such as `(RangeAdd, RangeMin)`, or comes from [`ClosureMonoid::with_updates`]. A
/// named monoid or a [`monoid`] alone is an action that has no updates.
pub trait Action<T>: Monoid<T> {
    /// What the caller applies to a range.
    type Update;

    /// Any number of updates in a row, perhaps none.
    type Pending: Copy + From<Self::Update>;

    /// No update.
    fn idle(&self) -> Self::Pending;

    /// Whether `pending` is known to change nothing.
    fn is_idle(&self, pending: Self::Pending) -> bool;

    /// The fold of `len` values after each is updated, where `len` is at least 1.
    fn apply(&self, fold: T, pending: Self::Pending, len: usize) -> T;

    /// The effect of `first` followed by `then`.
    fn compose(&self, first: Self::Pending, then: Self::Pending) -> Self::Pending;
}

/// Marks a [`Monoid`] that serves as an [`Action`] with no updates.
pub trait NoUpdates {}

impl<T, M: Monoid<T> + NoUpdates> Action<T> for M {
    type Update = ();
    type Pending = ();
    fn idle(&self) {}
    fn is_idle(&self, _: ()) -> bool {
        true
    }
    fn apply(&self, fold: T, _: (), _: usize) -> T {
        fold
    }
    fn compose(&self, _: (), _: ()) {}
}

/// An integer, a modular integer or an `f64`: a value that can be added, multiplied and made from
/// a count.
pub trait Scalar: Copy + Default + PartialEq + Add<Output = Self> + Mul<Output = Self> {
    /// The count as such a value. Panics if it does not fit.
    fn from_count(count: usize) -> Self;
}

impl<T> Scalar for T
where
    T: Copy + Default + PartialEq + Add<Output = T> + Mul<Output = T> + TryFrom<u32>,
{
    #[inline]
    fn from_count(count: usize) -> T {
        let of = |part: u64| {
            T::try_from(part as u32)
                .ok()
                .expect("a length does not fit the type")
        };
        match count as u64 {
            low @ ..=0xffff_ffff => of(low),
            wide => of(wide >> 32) * of(1 << 16) * of(1 << 16) + of(wide),
        }
    }
}
