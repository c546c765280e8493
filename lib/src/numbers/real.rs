//! Floats with a total order.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops;

use crate::io::{Readable, Writable};

/// An `f64` that can be sorted, and be a key or a member of a heap. It has `+ - * /` with itself and
/// with an `f64`, and is read and written as an `f64`. Comparing a NaN panics.
///
/// ```
/// use cplib::prelude::*;
/// let mut speeds = vec![2.5, -1.0, 0.5];
/// speeds.sort_by_key(|&speed| Real(speed));
/// let heap = BinaryHeap::from([Real(speeds[0]), Real(1.0) / 4.0]);
/// assert_eq!(heap.peek(), Some(&Real(0.25)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Real(pub f64);

impl Eq for Real {}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.partial_cmp(&other.0).expect("a NaN has no order")
    }
}

impl Hash for Real {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // The sum turns -0.0 into 0.0, which is equal to it.
        (self.0 + 0.0).to_bits().hash(hasher);
    }
}

impl From<f64> for Real {
    #[inline]
    fn from(value: f64) -> Self {
        Self(value)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident),*) => {$(
        impl<T: Into<Real>> ops::$trait<T> for Real {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                Self(ops::$trait::$method(self.0, other.into().0))
            }
        }
        impl<T: Into<Real>> ops::$assign_trait<T> for Real {
            fn $assign(&mut self, other: T) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    )*};
}
operators!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign, Mul mul MulAssign mul_assign, Div div DivAssign div_assign);

impl ops::Neg for Real {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl std::iter::Sum for Real {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self(0.0), ops::Add::add)
    }
}

impl Readable for Real {
    type Output = Self;
    fn read() -> Self {
        Self(f64::read())
    }
}

impl Writable for Real {
    fn write(&self) {
        self.0.write();
    }
}
