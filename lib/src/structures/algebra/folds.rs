//! The monoids that have names.

use std::ops::{BitXor, Rem};

use super::{Monoid, NoUpdates, Scalar};

/// Folds a range to its sum, which must fit the type.
#[derive(Clone, Copy, Debug)]
pub struct RangeSum;

impl NoUpdates for RangeSum {}

impl<T: Scalar> Monoid<T> for RangeSum {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::default()
    }
    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        a + b
    }
    #[inline]
    fn repeat(&self, value: T, count: usize) -> T {
        value * T::from_count(count)
    }
}

/// Folds a range to its least value, and an empty one to the type's greatest. Pairs
/// `(value, index)` also tell where it is.
#[derive(Clone, Copy, Debug)]
pub struct RangeMin;

impl NoUpdates for RangeMin {}

impl<T: Bounded> Monoid<T> for RangeMin {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::GREATEST
    }
    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        if b < a {
            b
        } else {
            a
        }
    }
    #[inline]
    fn repeat(&self, value: T, _: usize) -> T {
        value
    }
}

/// Folds a range to its greatest value, and an empty one to the type's least.
#[derive(Clone, Copy, Debug)]
pub struct RangeMax;

impl NoUpdates for RangeMax {}

impl<T: Bounded> Monoid<T> for RangeMax {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::LEAST
    }
    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        if b > a {
            b
        } else {
            a
        }
    }
    #[inline]
    fn repeat(&self, value: T, _: usize) -> T {
        value
    }
}

/// Folds a range of integers that are not negative to their greatest common divisor.
#[derive(Clone, Copy, Debug)]
pub struct RangeGcd;

impl NoUpdates for RangeGcd {}

impl<T: Copy + Default + PartialEq + Rem<Output = T>> Monoid<T> for RangeGcd {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::default()
    }
    #[inline]
    fn combine(&self, mut a: T, mut b: T) -> T {
        while b != T::default() {
            (a, b) = (b, a % b);
        }
        a
    }
    #[inline]
    fn repeat(&self, value: T, _: usize) -> T {
        value
    }
}

/// Folds a range to the XOR of its values.
#[derive(Clone, Copy, Debug)]
pub struct RangeXor;

impl NoUpdates for RangeXor {}

impl<T: Copy + Default + BitXor<Output = T>> Monoid<T> for RangeXor {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::default()
    }
    #[inline]
    fn combine(&self, a: T, b: T) -> T {
        a ^ b
    }
    #[inline]
    fn repeat(&self, value: T, count: usize) -> T {
        [T::default(), value][count % 2]
    }
}

/// Folds functions `(a, b)`, each of which takes `x` to `a * x + b`, to the one that applies them
/// from the first to the last.
#[derive(Clone, Copy, Debug)]
pub struct RangeComposite;

impl NoUpdates for RangeComposite {}

impl<T: Scalar> Monoid<(T, T)> for RangeComposite {
    fn identity(&self) -> (T, T) {
        (T::from_count(1), T::default())
    }
    #[inline]
    fn combine(&self, first: (T, T), then: (T, T)) -> (T, T) {
        (then.0 * first.0, then.0 * first.1 + then.1)
    }
}

/// For a structure whose values are only read one by one. Its folds mean nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoFold;

impl NoUpdates for NoFold {}

impl<T: Default> Monoid<T> for NoFold {
    const COMMUTATIVE: bool = true;
    fn identity(&self) -> T {
        T::default()
    }
    #[inline]
    fn combine(&self, a: T, _: T) -> T {
        a
    }
    #[inline]
    fn repeat(&self, value: T, _: usize) -> T {
        value
    }
}

/// A type with a least and a greatest value: any integer or float, or a pair or triple of such.
pub trait Bounded: Copy + PartialOrd {
    /// Minus infinity for a float.
    const LEAST: Self;
    /// Infinity for a float.
    const GREATEST: Self;
}

macro_rules! bounded {
    ($least:ident $greatest:ident: $($kind:ident)*) => {$(
        impl Bounded for $kind {
            const LEAST: Self = Self::$least;
            const GREATEST: Self = Self::$greatest;
        }
    )*};
}
bounded!(MIN MAX: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
bounded!(NEG_INFINITY INFINITY: f32 f64);

impl<A: Bounded, B: Bounded> Bounded for (A, B) {
    const LEAST: Self = (A::LEAST, B::LEAST);
    const GREATEST: Self = (A::GREATEST, B::GREATEST);
}

impl<A: Bounded, B: Bounded, C: Bounded> Bounded for (A, B, C) {
    const LEAST: Self = (A::LEAST, B::LEAST, C::LEAST);
    const GREATEST: Self = (A::GREATEST, B::GREATEST, C::GREATEST);
}
