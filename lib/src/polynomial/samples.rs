//! Points that are evenly spaced, or in a geometric sequence. Each result is one correlation.

use super::Poly;
use crate::modular::{dot, inverses, Factorials, Modular, Modulus, Residue, Spectrum};
use crate::ntt::size_for;

/// `c[j]` is the sum of `long[j + k] * short[k]`, for each `j` below `count`.
pub(super) fn correlation<T: Modular>(long: &[T], short: &[T], count: usize) -> Vec<T> {
    if count.min(short.len()) <= 16 {
        return Vec::from_iter((0..count).map(|j| dot(long.get(j..).unwrap_or(&[]), short)));
    }
    let (start, end) = (short.len() - 1, short.len() - 1 + count);
    let reversed = Vec::from_iter(short.iter().rev().copied());
    let [a, b] =
        [&long[..end.min(long.len())], &reversed].map(|list| Spectrum::new(list, size_for(end)));
    a.times(&b).terms(start..end)
}

/// `first`, `first * ratio`, and so on.
fn powers<M: Modulus>(first: Residue<M>, ratio: Residue<M>) -> impl Iterator<Item = Residue<M>> {
    std::iter::successors(Some(first), move |power| Some(power * ratio))
}

impl<M: Modulus> Poly<Residue<M>> {
    /// `f(x + by)`, in O(n log n). Panics unless the modulus is a prime of at least the length.
    ///
    /// ```
    /// use cplib::{modular::ModInt998244353 as Mint, polynomial::Poly};
    /// assert_eq!(Poly::<Mint>::from([0, 0, 1]).taylor_shift(3), Poly::from([9, 6, 1]));
    /// ```
    #[track_caller]
    pub fn taylor_shift(&self, by: impl Into<Residue<M>>) -> Self {
        let n = self.len();
        let table = Factorials::<M>::new(n.saturating_sub(1));
        let scaled = Vec::from_iter((0..n).map(|i| self[i] * table.factorial(i)));
        let powers = (0..n).zip(powers(1.into(), by.into()));
        let exponential =
            Vec::from_iter(powers.map(|(i, power)| power * table.inverse_factorial(i)));
        let sums = correlation(&scaled, &exponential, n)
            .into_iter()
            .enumerate();
        sums.map(|(i, sum)| sum * table.inverse_factorial(i))
            .collect()
    }

    /// The values at `first * ratio^i` for each `i` below `count`, in O(n log n) (Bluestein). Panics
    /// if the ratio is not zero and has no inverse.
    #[track_caller]
    pub fn evaluate_geometric(
        &self,
        first: impl Into<Residue<M>>,
        ratio: impl Into<Residue<M>>,
        count: usize,
    ) -> Vec<Residue<M>> {
        let (first, ratio) = (first.into(), ratio.into());
        if ratio.value() == 0 {
            return Vec::from_iter((0..count).map(|i| {
                if i == 0 {
                    self.at(first)
                } else {
                    self.coefficient(0)
                }
            }));
        }
        // With t(i) = i (i - 1) / 2, the exponent `i * j` is `t(i + j) - t(i) - t(j)`.
        let chirp = |first, ratio| {
            powers(first, ratio).scan(Residue::new(1), |value, step| {
                Some(std::mem::replace(value, *value * step))
            })
        };
        let scaled = Vec::from_iter(
            self.iter()
                .zip(chirp(first, ratio.inv()))
                .map(|(a, b)| a * b),
        );
        let kernel = Vec::from_iter(chirp(1.into(), ratio).take(self.len() + count));
        let sums = correlation(&kernel, &scaled, count).into_iter();
        sums.zip(chirp(1.into(), ratio.inv()))
            .map(|(a, b)| a * b)
            .collect()
    }
}

/// From the values at `0..n` of a polynomial of degree below n, those at `count` consecutive points
/// from `start` (Lagrange). O(n) for one value, and O((n + count) log) for many.
///
/// # Panics
/// Unless the modulus is a prime of at least n.
///
/// ```
/// use cplib::{modular::ModInt1000000007 as Mint, polynomial::extrapolate};
/// // The sums of the first squares are a cubic.
/// let sums = extrapolate(&[0, 1, 5, 14].map(Mint::new), 100, 2);
/// assert_eq!(sums, [338_350, 348_551].map(Mint::new));
/// ```
#[track_caller]
pub fn extrapolate<M: Modulus>(
    values: &[Residue<M>],
    start: impl Into<Residue<M>>,
    count: usize,
) -> Vec<Residue<M>> {
    let (Some(last), start) = (values.len().checked_sub(1), start.into()) else {
        return vec![Residue::default(); count];
    };
    let table = Factorials::<M>::new(last);
    let weight = |k: usize| {
        let weight =
            values[last - k] * table.inverse_factorial(k) * table.inverse_factorial(last - k);
        if k % 2 == 0 {
            weight
        } else {
            -weight
        }
    };
    // Point `j` is `gaps[j + k]` away from sample `last - k`. A gap of zero belongs to a point that
    // is itself a sample, so any other number may stand in for it.
    let gap = |i: usize| Residue::from_residue((start - last + i).value().max(1));
    let gaps = Vec::from_iter((0..last + count).map(gap));
    let over = inverses(&gaps).expect("the modulus must be prime");
    let mut results = correlation(&over, &Vec::from_iter((0..=last).map(weight)), count);
    let mut product: Residue<M> = gaps[..last].iter().product();
    for (j, result) in results.iter_mut().enumerate() {
        let known = values.get((start + j).value() as usize);
        *result = known.copied().unwrap_or(*result * gaps[j + last] * product);
        product *= gaps[j + last] * over[j];
    }
    results
}
