//! What a matrix asks of its entries.

use super::Matrix;
use crate::numbers::Fraction;
use crate::vectorize::vectorized;

/// Values with a sum and a product: numbers, `bool` with "or" and "and", [`MinPlus`] and [`MaxPlus`].
///
/// ```
/// use cplib::linear::{Matrix, Semiring};
/// /// The widest load that some walk can carry.
/// #[derive(Clone, Copy, PartialEq)]
/// struct Width(u32);
/// impl Semiring for Width {
///     fn zero() -> Self { Width(0) }
///     fn one() -> Self { Width(u32::MAX) }
///     fn plus(self, other: Self) -> Self { Width(self.0.max(other.0)) }
///     fn times(self, other: Self) -> Self { Width(self.0.min(other.0)) }
/// }
/// let roads = Matrix::from_rows(&[[1, 7], [5, 2]].map(|row| row.map(Width)));
/// assert_eq!(roads.pow(2)[0][0].0, 5);
/// ```
pub trait Semiring: Copy + PartialEq {
    /// The sum of no values. Its product with any value is zero.
    fn zero() -> Self;

    /// The product of no values.
    fn one() -> Self;

    /// The sum, which is associative and commutative.
    fn plus(self, other: Self) -> Self;

    /// The product, which is associative and distributes over the sum.
    fn times(self, other: Self) -> Self;

    /// Adds each `factor * row` to `sums`. No row is shorter than `sums`. Matrices spend their time
    /// here, so a type may replace it with something quicker.
    fn add_multiples<'a>(sums: &mut [Self], terms: impl Iterator<Item = (Self, &'a [Self])>)
    where
        Self: 'a,
    {
        vectorized(
            #[inline(always)]
            || {
                for (factor, row) in terms.filter(|term| term.0 != Self::zero()) {
                    for (sum, &value) in sums.iter_mut().zip(row) {
                        *sum = sum.plus(factor.times(value));
                    }
                }
            },
        )
    }

    /// The product of matrices whose shapes fit, if the type knows a quicker way than by rows.
    #[doc(hidden)]
    fn quick_product(_left: &Matrix<Self>, _right: &Matrix<Self>) -> Option<Matrix<Self>> {
        None
    }
}

macro_rules! semiring {
    ($($kind:ty)*: $zero:expr, $one:expr, |$a:ident, $b:ident| $sum:expr, $product:expr) => {$(
        impl Semiring for $kind {
            #[inline]
            fn zero() -> Self {
                $zero
            }
            #[inline]
            fn one() -> Self {
                $one
            }
            #[inline]
            fn plus(self, $b: Self) -> Self {
                let $a = self;
                $sum
            }
            #[inline]
            fn times(self, $b: Self) -> Self {
                let $a = self;
                $product
            }
        }
    )*};
}
semiring!(i32 i64 i128 u32 u64 u128 usize f64: 0 as _, 1 as _, |a, b| a + b, a * b);
semiring!(Fraction: Self::from(0), Self::from(1), |a, b| a + b, a * b);
semiring!(bool: false, true, |a, b| a | b, a & b);

/// A cost, whose "sum" is the minimum and whose "product" is the sum. The k-th power of a matrix of
/// them has the cheapest walks of exactly k edges. Finite costs must fit an `i64`.
///
/// ```
/// use cplib::linear::{Matrix, MinPlus};
/// let mut costs = Matrix::zeros(3, 3);
/// for (from, to, cost) in [(0, 1, 4), (1, 0, -1), (1, 2, 9)] {
///     costs[from][to] = MinPlus(cost);
/// }
/// assert_eq!(costs.pow(4)[0], [MinPlus(6), MinPlus::NONE, MinPlus(16)]);
/// assert_eq!(costs.pow(4)[0][1].finite(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MinPlus(pub i64);

/// [`MinPlus`] with the maximum, for the most valuable walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MaxPlus(pub i64);

macro_rules! tropical {
    ($kind:ident $best:ident $none:ident) => {
        impl $kind {
            /// No edge or walk: the semiring's zero.
            pub const NONE: Self = Self(i64::$none);

            /// The number, unless it is [`NONE`](Self::NONE).
            #[inline]
            pub fn finite(self) -> Option<i64> {
                (self != Self::NONE).then_some(self.0)
            }
        }
        semiring!($kind: Self::NONE, Self(0), |a, b| Self(a.0.$best(b.0)),
            if a == Self::NONE || b == Self::NONE { Self::NONE } else { Self(a.0 + b.0) });
    };
}
tropical!(MinPlus min MAX);
tropical!(MaxPlus max MIN);
