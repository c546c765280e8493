//! Exact ratios of integers.

use std::cmp::Ordering;
use std::{fmt, ops};

use super::euclid::gcd;
use crate::io::Writable;

/// A ratio of two `i64`s, always in lowest terms with a positive denominator, so equal ones hash alike.
/// It has `+ - * /` with itself and with an `i64`, and is written as `a/b`.
///
/// Comparing is O(1) and never overflows. Arithmetic costs a gcd, and panics on a division by zero or if
/// the result in lowest terms does not fit.
///
/// ```
/// use cplib::numbers::Fraction;
/// let speed = Fraction::new(4, -6) + 1;
/// assert_eq!((speed.numerator(), speed.denominator()), (1, 3));
/// assert!(speed < Fraction::new(1, 2) && (speed * 10).ceil() == 4);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    /// `numerator / denominator`.
    #[track_caller]
    pub fn new(numerator: i64, denominator: i64) -> Self {
        Self::reduced(numerator.into(), denominator.into())
    }

    #[track_caller]
    fn reduced(top: i128, bottom: i128) -> Self {
        assert!(bottom != 0, "a fraction's denominator is zero");
        let common = gcd(top, bottom) * bottom.signum();
        match ((top / common).try_into(), (bottom / common).try_into()) {
            (Ok(numerator), Ok(denominator)) => Self {
                numerator,
                denominator,
            },
            _ => panic!("the fraction {top}/{bottom} does not fit in i64s"),
        }
    }

    /// It carries the sign.
    pub fn numerator(self) -> i64 {
        self.numerator
    }

    /// It is positive.
    pub fn denominator(self) -> i64 {
        self.denominator
    }

    /// The largest integer that is not above it.
    pub fn floor(self) -> i64 {
        self.numerator.div_euclid(self.denominator)
    }

    /// The smallest integer that is not below it.
    pub fn ceil(self) -> i64 {
        self.floor() + i64::from(self.denominator > 1)
    }

    /// Its value, to a float's precision.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    #[inline]
    fn wide(self) -> (i128, i128) {
        (self.numerator.into(), self.denominator.into())
    }
}

impl From<i64> for Fraction {
    fn from(numerator: i64) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }
}

impl Default for Fraction {
    fn default() -> Self {
        0.into()
    }
}

impl PartialOrd for Fraction {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Fraction {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let ((a, b), (c, d)) = (self.wide(), other.wide());
        (a * d).cmp(&(c * b))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $assign_trait:ident $assign:ident: $parts:pat => $top:expr, $bottom:expr) => {
        impl<T: Into<Fraction>> ops::$trait<T> for Fraction {
            type Output = Self;
            fn $method(self, other: T) -> Self {
                let $parts = (self.wide(), other.into().wide());
                Self::reduced($top, $bottom)
            }
        }
        impl<T: Into<Fraction>> ops::$assign_trait<T> for Fraction {
            fn $assign(&mut self, other: T) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    };
}
operator!(Add add AddAssign add_assign: ((a, b), (c, d)) => a * d + c * b, b * d);
operator!(Sub sub SubAssign sub_assign: ((a, b), (c, d)) => a * d - c * b, b * d);
operator!(Mul mul MulAssign mul_assign: ((a, b), (c, d)) => a * c, b * d);
operator!(Div div DivAssign div_assign: ((a, b), (c, d)) => a * d, b * c);

impl ops::Neg for Fraction {
    type Output = Self;
    fn neg(self) -> Self {
        self * -1
    }
}

impl std::iter::Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self::default(), ops::Add::add)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.numerator, self.denominator)
    }
}

impl Writable for Fraction {
    fn write(&self) {
        format!("{self:?}").write();
    }
}
