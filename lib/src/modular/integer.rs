//! The modular integer.

use std::iter::{Product, Sum};
use std::marker::PhantomData;
use std::str::FromStr;
use std::{fmt, ops};

use super::{inverse, Constant, Dynamic, Modulus};
use crate::io::{integer, Writable};

/// An integer modulo `M`, prime or not. Use it by an alias such as [`ModInt`].
///
/// It is made by `new` or `from` of any integer. The right side of `+ - * /` may be any plain
/// integer, and the left an `i32`, `i64`, `u32`, `u64` or `usize`. A literal on the left needs its
/// type before a method call, as in `(1_u32 - p).pow(n)`.
///
/// It can be summed, multiplied up, read (from a decimal of any length and sign) and written.
/// Division costs O(log M), and the other operators O(1).
///
/// # Panics
/// On division by a number that shares a factor with the modulus.
///
/// ```
/// use cplib::modular::ModInt998244353 as Mint;
/// let factorial: Mint = (1..=20).product();
/// assert_eq!((factorial / 20 - 1).value(), (121_645_100_408_831_999_u64 % 998_244_353) as u32);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Residue<M>(u32, PhantomData<M>);

/// A [`Residue`] modulo a constant in `1..2^32`.
///
/// ```
/// assert_eq!(cplib::modular::ModInt::<10>::from(-3).value(), 7);
/// ```
pub type ModInt<const M: u32> = Residue<Constant<M>>;

/// A [`Residue`] modulo the prime 998,244,353.
///
/// ```
/// assert_eq!(cplib::modular::ModInt998244353::from(-1).value(), 998_244_352);
/// ```
pub type ModInt998244353 = ModInt<998_244_353>;

/// A [`Residue`] modulo the prime 1,000,000,007.
///
/// ```
/// assert_eq!(cplib::modular::ModInt1000000007::from(-1).value(), 1_000_000_006);
/// ```
pub type ModInt1000000007 = ModInt<1_000_000_007>;

/// A [`Residue`] modulo a number from the input. Panics if used before
/// [`set_modulus`](Residue::set_modulus).
///
/// ```
/// use cplib::modular::DynModInt;
/// DynModInt::set_modulus(1000);
/// assert_eq!(DynModInt::from(2).pow(10).value(), 24);
/// ```
pub type DynModInt = Residue<Dynamic>;

impl Residue<Dynamic> {
    /// Sets the modulus for all threads, in O(1). Earlier values lose their meaning. Panics on 0.
    ///
    /// ```
    /// cplib::modular::DynModInt::set_modulus(1_000_003);
    /// ```
    #[track_caller]
    pub fn set_modulus(modulus: u32) {
        Dynamic::set(modulus);
    }
}

impl<M: Modulus> Residue<M> {
    /// The residue of any integer, in O(1).
    ///
    /// ```
    /// let x = cplib::modular::ModInt::<7>::new(-2);
    /// assert_eq!(2 * x, x + x);
    /// ```
    #[inline]
    pub fn new(value: impl Into<Self>) -> Self {
        value.into()
    }

    /// The representative in `0..M`, in O(1).
    ///
    /// ```
    /// assert_eq!(cplib::modular::ModInt::<7>::from(9).value(), 2);
    /// ```
    #[inline]
    pub fn value(self) -> u32 {
        self.0
    }

    /// [`value`](Self::value), by ac-library-rs's name.
    #[inline]
    pub fn val(self) -> u32 {
        self.0
    }

    /// `1 / self`, by ac-library-rs's name. Panics where [`inverse`](Self::inverse) gives `None`.
    #[track_caller]
    pub fn inv(self) -> Self {
        Self::from(1).quotient(self)
    }

    /// The power to any integer, in O(log exponent). Zero to the zeroth is one. A literal exponent
    /// from 2^31 up needs its type, as in `x.pow(1_u64 << 40)`.
    ///
    /// # Panics
    /// If the exponent is negative and there is no inverse, or if it is 2^127 or more.
    ///
    /// ```
    /// let x = cplib::modular::ModInt::<7>::from(3);
    /// assert_eq!((x.pow("length".len()).value(), x.pow(-1).value()), (1, 5));
    /// ```
    #[inline]
    #[track_caller]
    pub fn pow(self, exponent: impl TryInto<i128>) -> Self {
        let exponent = exponent.try_into().ok().expect("the exponent is too large");
        let base = if exponent < 0 { self.inv() } else { self };
        base.power(exponent.unsigned_abs())
    }

    #[inline]
    fn power(self, mut bits: u128) -> Self {
        let (mut power, mut square) = (Self::from(1), self);
        while bits > 0 {
            // A product with 1 is cheaper than a branch that is mispredicted half the time.
            power *= Self([1, square.0][bits as usize % 2], PhantomData);
            square *= square;
            bits >>= 1;
        }
        power
    }

    /// The inverse, or `None` if the value shares a factor with the modulus. O(log M).
    ///
    /// ```
    /// type Mint = cplib::modular::ModInt<10>;
    /// assert_eq!(Mint::from(3).inverse(), Some(Mint::from(7)));
    /// assert_eq!(Mint::from(4).inverse(), None);
    /// ```
    pub fn inverse(self) -> Option<Self> {
        match M::get() {
            // Modulo a known prime, Fermat's power is quicker than Euclid's divisions.
            998_244_353 | 1_000_000_007 => (self.0 > 0).then(|| self.power((M::get() - 2).into())),
            modulus => inverse(self.0.into(), modulus.into()).map(Self::from),
        }
    }

    // The forms of the sum and the difference are the quickest that compile to no branch.
    #[inline]
    fn added(self, other: Self) -> Self {
        let (narrow, modulus) = (self.0.wrapping_add(other.0), M::get());
        let wide = u64::from(self.0) + u64::from(other.0);
        Self(
            match M::NARROW {
                true if narrow < modulus => narrow,
                true => narrow - modulus,
                false => wide.min(wide.wrapping_sub(modulus.into())) as u32,
            },
            PhantomData,
        )
    }

    #[inline]
    fn subtracted(self, other: Self) -> Self {
        let narrow = self.0.wrapping_sub(other.0);
        match M::NARROW {
            true if (narrow as i32) < 0 => Self(narrow.wrapping_add(M::get()), PhantomData),
            true => Self(narrow, PhantomData),
            false => self.added(Self(M::get() - other.0, PhantomData)),
        }
    }

    #[inline]
    fn signed(negative: bool, magnitude: u128) -> Self {
        let value = match u64::try_from(magnitude) {
            Ok(small) => M::reduce(small),
            Err(_) => (magnitude % u128::from(M::get())) as u32,
        };
        let residue = Self(value, PhantomData);
        if negative {
            -residue
        } else {
            residue
        }
    }

    #[track_caller]
    fn quotient(self, divisor: Self) -> Self {
        match divisor.inverse() {
            Some(inverse) => self * inverse,
            None => panic!("cannot divide by {divisor} modulo {}", M::get()),
        }
    }
}

macro_rules! from_integers {
    ($($kind:ty)*: |$n:ident| $residue:expr) => {$(
        impl<M: Modulus> From<$kind> for Residue<M> {
            #[inline]
            fn from($n: $kind) -> Self {
                $residue
            }
        }
    )*};
}
from_integers!(u8 u16 u32 u64 u128 usize: |n| Self::signed(false, n as _));
from_integers!(i8 i16 i32 i64 i128 isize: |n| Self::signed(n < 0, n.unsigned_abs() as _));

impl<M: Modulus, T: Copy + Into<Residue<M>>> From<&T> for Residue<M> {
    #[inline]
    fn from(value: &T) -> Self {
        (*value).into()
    }
}

impl<M> From<Residue<M>> for i64 {
    #[inline]
    fn from(residue: Residue<M>) -> i64 {
        residue.0.into()
    }
}

macro_rules! operator {
    ($name:ident $method:ident $assign_name:ident $assign:ident |$a:ident, $b:ident| $result:expr) => {
        impl<M: Modulus, T: Into<Residue<M>>> ops::$name<T> for Residue<M> {
            type Output = Self;
            #[inline]
            #[track_caller]
            fn $method(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }
        impl<M: Modulus, T: Into<Residue<M>>> ops::$name<T> for &Residue<M> {
            type Output = Residue<M>;
            #[track_caller]
            fn $method(self, other: T) -> Residue<M> {
                ops::$name::$method(*self, other)
            }
        }
        impl<M: Modulus, T: Into<Residue<M>>> ops::$assign_name<T> for Residue<M> {
            #[inline]
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = ops::$name::$method(*self, other);
            }
        }
    };
}
operator!(Add add AddAssign add_assign |a, b| a.added(b));
operator!(Sub sub SubAssign sub_assign |a, b| a.subtracted(b));
operator!(Mul mul MulAssign mul_assign |a, b| Self::from(a.0 as u64 * b.0 as u64));
operator!(Div div DivAssign div_assign |a, b| a.quotient(b));

macro_rules! on_the_left {
    ($($kind:ty)*) => {$(
        on_the_left!($kind: Add add Sub sub Mul mul Div div);
    )*};
    ($kind:ty: $($name:ident $method:ident)*) => {$(
        impl<M: Modulus> ops::$name<Residue<M>> for $kind {
            type Output = Residue<M>;
            fn $method(self, other: Residue<M>) -> Residue<M> {
                ops::$name::$method(Residue::from(self), other)
            }
        }
    )*};
}
on_the_left!(i32 i64 u32 u64 usize);

impl<M: Modulus> ops::Neg for Residue<M> {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl<M: Modulus, T: Into<Residue<M>>> Sum<T> for Residue<M> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), ops::Add::add)
    }
}

impl<M: Modulus, T: Into<Residue<M>>> Product<T> for Residue<M> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        factors.fold(Self::from(1), ops::Mul::mul)
    }
}

impl<M: Modulus> super::Modular for Residue<M> {
    #[inline]
    fn modulus() -> u32 {
        M::get()
    }

    #[inline]
    fn residue(self) -> u32 {
        self.0
    }

    #[inline]
    fn from_residue(residue: u32) -> Self {
        debug_assert!(residue < M::get());
        Self(residue, PhantomData)
    }

    #[inline]
    fn from_wide(number: u64) -> Self {
        Self(M::reduce(number), PhantomData)
    }
}

impl<M> fmt::Display for Residue<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl<M> fmt::Debug for Residue<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.0, formatter)
    }
}

impl<M: Modulus> FromStr for Residue<M> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return Err("not an integer");
        }
        // A residue with nine more digits still fits 64 bits.
        let value = digits.chunks(9).fold(0, |high, chunk| {
            M::reduce(
                chunk
                    .iter()
                    .fold(u64::from(high), |n, digit| n * 10 + u64::from(digit - b'0')),
            )
        });
        Ok(Self::signed(text.starts_with('-'), value.into()))
    }
}

impl<M: Modulus> crate::io::Readable for Residue<M> {
    type Output = Self;
    #[inline]
    fn read() -> Self {
        integer("an integer")
    }
}

impl<M> Writable for Residue<M> {
    #[inline]
    fn write(&self) {
        Writable::write(&self.0);
    }
}
