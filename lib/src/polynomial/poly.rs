//! The type, and what takes linear time.

use std::ops::{Deref, DerefMut};

use crate::io::Writable;
use crate::modular::{Factorials, Modulus, Residue};

/// A polynomial, or the start of a power series: a `Vec` of coefficients from the constant up.
///
/// `+ - * / %` and their assigning forms take a polynomial or a reference on the left. On the right
/// may also stand a number or a list of coefficients. An `i32` may stand on the left of `+ - *`.
/// `/` and `%` divide with a remainder; a series is divided by [`div_series`](Self::div_series).
/// `<<` multiplies by a power of x, and `>>` drops the lowest terms. Iterators have `sum` and `product`.
///
/// A method that makes a series takes the number of terms, and gives exactly so many. Zeros at the
/// end stay until [`trimmed`](Self::trimmed), and do not affect `==`. Each product and quotient costs
/// O(n log n) for any modulus, as in [`convolution`](crate::modular::convolution).
///
/// ```
/// use cplib::modular::ModInt998244353 as Mint;
/// use cplib::polynomial::Poly;
/// let x = &Poly::<Mint>::x();
/// let fibonacci = x.div_series(1 - x - x * x, 11);
/// assert_eq!(fibonacci[10].value(), 55);
/// // The ways to throw 10 with three dice, and to pay 6 with coins of 1, 2 and 5.
/// assert_eq!(Poly::<Mint>::from([0, 1, 1, 1, 1, 1, 1]).pow(3, 11)[10].value(), 27);
/// let coins: Poly<Mint> = [1, 2, 5].iter().map(|&coin| 1 - Poly::monomial(1, coin)).product();
/// assert_eq!(coins.inv(7)[6].value(), 5);
/// assert_eq!((x * x - 1) / (x + 1), x - 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Poly<T>(pub Vec<T>);

impl<M: Modulus> Poly<Residue<M>> {
    /// The polynomial x.
    pub fn x() -> Self {
        Self::monomial(1, 1)
    }

    /// `coefficient * x^degree`.
    pub fn monomial(coefficient: impl Into<Residue<M>>, degree: usize) -> Self {
        let mut terms = vec![Residue::default(); degree + 1];
        terms[degree] = coefficient.into();
        Self(terms)
    }

    /// The sum of `coefficient * x^degree` over pairs `(degree, coefficient)`.
    pub fn from_terms(terms: impl IntoIterator<Item = (usize, impl Into<Residue<M>>)>) -> Self {
        let mut sum = Vec::new();
        for (degree, coefficient) in terms {
            sum.resize(sum.len().max(degree + 1), Residue::default());
            sum[degree] += coefficient;
        }
        Self(sum)
    }

    /// The coefficient of `x^index`, which is zero past the end.
    pub fn coefficient(&self, index: usize) -> Residue<M> {
        self.0.get(index).copied().unwrap_or_default()
    }

    /// The highest power whose coefficient is not zero, if there is one.
    pub fn degree(&self) -> Option<usize> {
        self.0.iter().rposition(|term| term.value() > 0)
    }

    /// Without the zeros at the end.
    pub fn trimmed(self) -> Self {
        let length = self.significant().len();
        self.resized(length)
    }

    /// Modulo `x^n`, with exactly `n` terms.
    pub fn resized(mut self, n: usize) -> Self {
        self.0.resize(n, Residue::default());
        self
    }

    /// The value at one point, in O(n).
    pub fn at(&self, point: impl Into<Residue<M>>) -> Residue<M> {
        let point = point.into();
        self.0
            .iter()
            .rfold(Residue::default(), |value, term| value * point + term)
    }

    /// The derivative, which is one term shorter.
    pub fn derivative(&self) -> Self {
        self.0
            .iter()
            .enumerate()
            .skip(1)
            .map(|(i, term)| term * i)
            .collect()
    }

    /// The integral from 0, which is one term longer. Panics if it has to divide by a factor of the
    /// modulus.
    #[track_caller]
    pub fn integral(&self) -> Self {
        let mut terms = reciprocals(self.len() + 1);
        terms[1..]
            .iter_mut()
            .zip(&self.0)
            .for_each(|(x, term)| *x *= term);
        Self(terms)
    }

    /// With term `i` divided by `i!`: the exponential generating function of a list of counts.
    /// Panics like [`integral`](Self::integral).
    #[track_caller]
    pub fn over_factorials(mut self) -> Self {
        let table = Factorials::<M>::new(self.len().saturating_sub(1));
        (0..self.len()).for_each(|i| self.0[i] *= table.inverse_factorial(i));
        self
    }

    /// With term `i` multiplied by `i!`: the counts of an exponential generating function.
    pub fn times_factorials(mut self) -> Self {
        let mut factorial = Residue::<M>::new(1);
        for (i, term) in self.0.iter_mut().enumerate().skip(1) {
            factorial *= i;
            *term *= factorial;
        }
        self
    }

    /// The terms up to the degree.
    pub(super) fn significant(&self) -> &[Residue<M>] {
        &self.0[..self.degree().map_or(0, |degree| degree + 1)]
    }
}

/// `1 / i` for each `i` below `n`, and zero for 0.
#[track_caller]
pub(super) fn reciprocals<M: Modulus>(n: usize) -> Vec<Residue<M>> {
    let table = Factorials::<M>::new(n.saturating_sub(1));
    let each = (1..n).map(|i| table.inverse_factorial(i) * table.factorial(i - 1));
    [Residue::default()].into_iter().chain(each).collect()
}

impl<T> Deref for Poly<T> {
    type Target = Vec<T>;
    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Poly<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<M: Modulus> PartialEq for Poly<Residue<M>> {
    fn eq(&self, other: &Self) -> bool {
        self.significant() == other.significant()
    }
}

impl<M: Modulus> Eq for Poly<Residue<M>> {}

impl<T> IntoIterator for Poly<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<M: Modulus, T: Into<Residue<M>>> FromIterator<T> for Poly<Residue<M>> {
    fn from_iter<I: IntoIterator<Item = T>>(terms: I) -> Self {
        Self(terms.into_iter().map(T::into).collect())
    }
}

macro_rules! constants {
    ($($kind:ty),*) => {$(
        impl<M: Modulus> From<$kind> for Poly<Residue<M>> {
            fn from(constant: $kind) -> Self {
                Self(vec![constant.into()])
            }
        }
    )*};
}
constants!(Residue<M>, i32, i64, u64, usize);

impl<T: Clone> From<&Self> for Poly<T> {
    fn from(other: &Self) -> Self {
        other.clone()
    }
}

impl<M: Modulus, T: Into<Residue<M>>> From<Vec<T>> for Poly<Residue<M>> {
    fn from(terms: Vec<T>) -> Self {
        Self::from_iter(terms)
    }
}

impl<M: Modulus, T: Into<Residue<M>>, const N: usize> From<[T; N]> for Poly<Residue<M>> {
    fn from(terms: [T; N]) -> Self {
        Self::from_iter(terms)
    }
}

impl<T: Writable> Writable for Poly<T> {
    const IS_ROW: bool = true;
    fn write(&self) {
        self.0.write();
    }
}
