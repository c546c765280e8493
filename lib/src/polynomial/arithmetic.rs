//! The operators.

use std::iter::{Product, Sum};
use std::ops;

use super::series::{head, quotient};
use super::Poly;
use crate::modular::{convolution, Modulus, Residue};

impl<M: Modulus> Poly<Residue<M>> {
    /// The quotient and the remainder, both trimmed. O(n log n).
    ///
    /// # Panics
    /// If the divisor is zero, or if its highest coefficient has no inverse.
    #[track_caller]
    pub fn div_rem(&self, divisor: impl Into<Self>) -> (Self, Self) {
        let divisor = divisor.into();
        let whole = self.whole_quotient(&divisor);
        let n = divisor.significant().len() - 1;
        let mut rest = Self(convolution(head(&whole, n), &divisor[..n])).resized(n);
        (0..n).for_each(|i| rest[i] = self.coefficient(i) - rest[i]);
        (whole, rest.trimmed())
    }

    /// With the terms reversed, the quotient is the start of a series.
    #[track_caller]
    fn whole_quotient(&self, divisor: &Self) -> Self {
        let [a, b] = [self, divisor].map(Self::significant);
        assert!(!b.is_empty(), "cannot divide by the zero polynomial");
        let n = (a.len() + 1).saturating_sub(b.len());
        let [a, b] = [a, b].map(|terms| Vec::from_iter(terms.iter().rev().take(n + 1).copied()));
        quotient(&a, &b, n).into_iter().rev().collect()
    }

    fn plus(mut self, other: impl ExactSizeIterator<Item = Residue<M>>) -> Self {
        self.0
            .resize(self.0.len().max(other.len()), Residue::default());
        self.iter_mut()
            .zip(other)
            .for_each(|(sum, term)| *sum += term);
        self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign_name:ident $assign:ident |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<M: Modulus, T: Into<Self>> ops::$name<T> for Poly<Residue<M>> {
            type Output = Self;
            #[track_caller]
            fn $method(self, other: T) -> Self {
                let ($a, $b): (Self, Self) = (self, other.into());
                $result
            }
        }
        impl<M: Modulus, T: Into<Poly<Residue<M>>>> ops::$name<T> for &Poly<Residue<M>> {
            type Output = Poly<Residue<M>>;
            #[track_caller]
            fn $method(self, other: T) -> Self::Output {
                ops::$name::$method(self.clone(), other)
            }
        }
        impl<M: Modulus, T: Into<Self>> ops::$assign_name<T> for Poly<Residue<M>> {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                *self = ops::$name::$method(std::mem::take(self), other);
            }
        }
    )*};
}
operators! {
    Add add AddAssign add_assign |a, b| a.plus(b.into_iter());
    Sub sub SubAssign sub_assign |a, b| a.plus(b.into_iter().map(|term| -term));
    Mul mul MulAssign mul_assign |a, b| Self(convolution(&a, &b));
    Div div DivAssign div_assign |a, b| a.whole_quotient(&b);
    Rem rem RemAssign rem_assign |a, b| a.div_rem(b).1;
}

/// What takes a polynomial or a reference to one, in the same way.
macro_rules! either {
    ($($kind:ty),*) => {$(
        either!($kind: Add add Sub sub Mul mul);
        impl<M: Modulus> ops::Neg for $kind {
            type Output = Poly<Residue<M>>;
            fn neg(self) -> Self::Output {
                self.iter().map(|&term| -term).collect()
            }
        }
        impl<M: Modulus> ops::Shl<usize> for $kind {
            type Output = Poly<Residue<M>>;
            fn shl(self, by: usize) -> Self::Output {
                Poly([&vec![Residue::default(); by], &self[..]].concat())
            }
        }
        impl<M: Modulus> ops::Shr<usize> for $kind {
            type Output = Poly<Residue<M>>;
            fn shr(self, by: usize) -> Self::Output {
                self.iter().skip(by).collect()
            }
        }
    )*};
    ($kind:ty: $($name:ident $method:ident)*) => {$(
        impl<M: Modulus> ops::$name<$kind> for i32 {
            type Output = Poly<Residue<M>>;
            fn $method(self, other: $kind) -> Self::Output {
                ops::$name::$method(Self::Output::from(self), other)
            }
        }
    )*};
}
either!(Poly<Residue<M>>, &Poly<Residue<M>>);

impl<M: Modulus, T: Into<Self>> Sum<T> for Poly<Residue<M>> {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Self::default(), ops::Add::add)
    }
}

/// O(n log² n) for a result of n terms, in any order of long and short factors.
impl<M: Modulus, T: Into<Self>> Product<T> for Poly<Residue<M>> {
    fn product<I: Iterator<Item = T>>(factors: I) -> Self {
        // The classes on the stack descend, so factors meet others of about their own length.
        let class = |factor: &Self| factor.len().saturating_sub(1).next_power_of_two();
        let mut stack = Vec::new();
        for mut factor in factors.map(T::into) {
            while stack.last().is_some_and(|top| class(top) <= class(&factor)) {
                factor *= stack.pop().unwrap_or_default();
            }
            stack.push(factor);
        }
        stack
            .into_iter()
            .rev()
            .reduce(ops::Mul::mul)
            .unwrap_or(Self::from(1))
    }
}
