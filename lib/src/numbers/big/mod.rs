//! Integers of any size.

mod limbs;
mod text;

use std::cmp::Ordering;
use std::iter::{Product, Sum};
use std::ops;

use limbs::{add_multiple, compare, divide, multiply, BASE, SHORT};

/// An integer of any size and sign. It is made by `from` of any integer, parsed, read and written,
/// each in linear time. `to_string().parse()` turns a small one back into a plain integer.
///
/// `+ - * / %` and their assigning forms take a `BigInt` or a reference on the left, and also a plain
/// integer on the right. As in Rust, a quotient is rounded toward zero, and a divisor of zero panics.
/// For n digits a sum costs O(n), and a product or quotient O(n log n), up to 300 million digits.
///
/// ```
/// use cplib::numbers::BigInt;
/// let factorial: BigInt = (1..=25).product();
/// assert_eq!(factorial.to_string(), "15511210043330985984000000");
/// assert_eq!(&factorial / BigInt::from(10).pow(20) - 1, BigInt::from(155_111));
/// assert_eq!(factorial.sqrt(), "3938427356614".parse().unwrap());
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct BigInt {
    /// The last one is not zero.
    limbs: Vec<u32>,
    /// Never for zero.
    negative: bool,
}

impl BigInt {
    fn new(mut limbs: Vec<u32>, negative: bool) -> Self {
        while limbs.last() == Some(&0) {
            limbs.pop();
        }
        let negative = negative && !limbs.is_empty();
        Self { limbs, negative }
    }

    /// The magnitude.
    pub fn abs(&self) -> Self {
        Self::new(self.limbs.clone(), false)
    }

    /// The power, at the cost of a few products of its size. Zero to the zeroth is one.
    pub fn pow(&self, exponent: u32) -> Self {
        let bits = (0..u32::BITS - exponent.leading_zeros()).rev();
        bits.fold(Self::from(1), |power, bit| match exponent >> bit & 1 {
            0 => power.times(&power),
            _ => power.times(&power).times(self),
        })
    }

    /// The square root, rounded down, at the cost of a few quotients. Panics on a negative number.
    #[track_caller]
    pub fn sqrt(&self) -> Self {
        assert!(!self.negative, "a negative number has no square root");
        // Newton's steps descend to the root from any start above it. The top half gives a close one.
        let skipped = self.limbs.len().saturating_sub(1) as isize / 4;
        let mut root = match skipped {
            0 => Self::from(1).shifted(self.limbs.len().div_ceil(2) as isize),
            _ => (self.shifted(-2 * skipped).sqrt() + 1).shifted(skipped),
        };
        while root.times(&root) > *self {
            root = (self / &root + root) / 2;
        }
        root
    }

    /// The greatest common divisor, which is never negative. O(n²).
    pub fn gcd(&self, other: impl Into<Self>) -> Self {
        let (mut a, mut b) = (self.clone(), other.into());
        while !b.limbs.is_empty() {
            a %= &b;
            std::mem::swap(&mut a, &mut b);
        }
        a.abs()
    }

    /// The results of `/` and `%`, at the cost of one.
    #[track_caller]
    pub fn div_rem(self, divisor: impl Into<Self>) -> (Self, Self) {
        let (mut rest, mut divisor) = (self, divisor.into());
        let (n, signs) = (divisor.limbs.len(), [rest.negative, divisor.negative]);
        assert!(n > 0, "attempt to divide by zero");
        let length = (rest.limbs.len() + 1).saturating_sub(n);
        let quotient = if length.min(n) <= 4 * SHORT {
            divide(&mut rest.limbs, &divisor.limbs)
        } else {
            (rest.negative, divisor.negative) = (false, false);
            let scaled = rest
                .shifted(2 - n as isize)
                .times(&divisor.reciprocal(length));
            let mut guess = scaled.shifted(-2 - length as isize);
            rest -= guess.times(&divisor);
            while rest.negative || rest >= divisor {
                let step = if rest.negative { -1 } else { 1 };
                (guess, rest) = (guess + step, rest - &divisor * step);
            }
            guess.limbs
        };
        (
            Self::new(quotient, signs[0] != signs[1]),
            Self::new(rest.limbs, signs[0]),
        )
    }

    /// The base to the power of `precision` more than the length, divided by this positive number. It
    /// may be off by a few.
    fn reciprocal(&self, precision: usize) -> Self {
        let length = self.limbs.len().min(precision + 3) as isize;
        let top = self.shifted(length - self.limbs.len() as isize);
        let power = |exponent| Self::from(1).shifted(length + exponent);
        let (whole, half) = (precision as isize, precision as isize / 2 + 2);
        if precision <= SHORT {
            return power(whole) / top;
        }
        // Newton's step.
        let rough = self.reciprocal(half as usize);
        let error = (power(half) - top.times(&rough)).shifted(whole - half + 2 - length);
        rough.shifted(whole - half) + rough.times(&error).shifted(-2 - half)
    }

    /// Times the base to a power, rounded toward zero.
    fn shifted(&self, by: isize) -> Self {
        let kept = self.limbs.get((-by).max(0) as usize..).unwrap_or(&[]);
        Self::new([&vec![0; by.max(0) as usize], kept].concat(), self.negative)
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(
            multiply(&self.limbs, &other.limbs),
            self.negative != other.negative,
        )
    }

    fn plus(mut self, mut other: Self) -> Self {
        if compare(&self.limbs, &other.limbs).is_lt() {
            std::mem::swap(&mut self, &mut other);
        }
        let sign = if self.negative == other.negative {
            1
        } else {
            -1
        };
        if add_multiple(&mut self.limbs, sign, &other.limbs) > 0 {
            self.limbs.push(1);
        }
        Self::new(self.limbs, self.negative)
    }

    fn signed(mut magnitude: u128, negative: bool) -> Self {
        let mut limbs = Vec::new();
        while magnitude > 0 {
            limbs.push((magnitude % u128::from(BASE)) as u32);
            magnitude /= u128::from(BASE);
        }
        Self { limbs, negative }
    }
}

macro_rules! from_integers {
    ($($kind:ty)*: |$n:ident| $number:expr) => {$(
        impl From<$kind> for BigInt {
            fn from($n: $kind) -> Self {
                $number
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 u128 usize: |n| Self::signed(n as _, false));
from_integers!(i8 i16 i32 i64 i128 isize: |n| Self::signed(n.unsigned_abs() as _, n < 0));

impl<T: Clone + Into<BigInt>> From<&T> for BigInt {
    fn from(number: &T) -> Self {
        number.clone().into()
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign_name:ident $assign:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<T: Into<BigInt>> ops::$name<T> for BigInt {
            type Output = BigInt;
            #[track_caller]
            fn $method(self, other: T) -> BigInt {
                let ($a, $b): (BigInt, BigInt) = (self, other.into());
                $result
            }
        }
        impl<T: Into<BigInt>> ops::$name<T> for &BigInt {
            type Output = BigInt;
            #[track_caller]
            fn $method(self, other: T) -> BigInt {
                ops::$name::$method(self.clone(), other)
            }
        }
        impl<T: Into<BigInt>> ops::$assign_name<T> for BigInt {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = ops::$name::$method(std::mem::take(self), other);
            }
        }
    )*};
}
operators! {
    Add add AddAssign add_assign |a, b| a.plus(b);
    Sub sub SubAssign sub_assign |a, b| a.plus(-b);
    Mul mul MulAssign mul_assign |a, b| a.times(&b);
    Div div DivAssign div_assign |a, b| a.div_rem(b).0;
    Rem rem RemAssign rem_assign |a, b| a.div_rem(b).1;
}

impl ops::Neg for BigInt {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(self.limbs, !self.negative)
    }
}

impl Ord for BigInt {
    fn cmp(&self, other: &Self) -> Ordering {
        let (a, b) = if self.negative {
            (other, self)
        } else {
            (self, other)
        };
        other
            .negative
            .cmp(&self.negative)
            .then_with(|| compare(&a.limbs, &b.limbs))
    }
}

impl PartialOrd for BigInt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Into<BigInt>> Sum<T> for BigInt {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), ops::Add::add)
    }
}

/// O(n log² n) for a result of n digits, since neighbours are multiplied in pairs.
impl<T: Into<BigInt>> Product<T> for BigInt {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        let mut queue = std::collections::VecDeque::from_iter(factors.map(T::into));
        loop {
            let first = queue.pop_front().unwrap_or(Self::from(1));
            let Some(second) = queue.pop_front() else {
                return first;
            };
            queue.push_back(first * second);
        }
    }
}
