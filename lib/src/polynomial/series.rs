//! Functions of a power series. With few terms, they follow a recurrence. With many, Newton's
//! method doubles the terms that are known, and the recurrence gives the first ones.

use super::poly::{reciprocals, Poly};
use crate::modular::{convolution, from_sum, square_root, Modular, Modulus, Residue, Spectrum};
use crate::ntt::size_for;
use crate::primes::is_prime;

/// A series with at most so many terms besides its constant is sparse.
const FEW: usize = 32;

/// The series of a polynomial, to `n` terms. Each costs O(n log n), or O(nk) if only k <= 32 of the
/// polynomial's terms are not zero. `log`, `exp` and `sqrt` panic unless the modulus is a prime of
/// at least `n`.
impl<M: Modulus> Poly<Residue<M>> {
    /// `1 / self`. Panics if the constant term has no inverse.
    #[track_caller]
    pub fn inv(&self, n: usize) -> Self {
        Self(inverse(self, n))
    }

    /// `self / divisor`. Panics if the divisor's constant term has no inverse.
    #[track_caller]
    pub fn div_series(&self, divisor: impl Into<Self>, n: usize) -> Self {
        Self(quotient(self, &divisor.into(), n))
    }

    /// The logarithm. Panics unless the constant term is 1.
    ///
    /// ```
    /// use cplib::{modular::ModInt998244353 as Mint, polynomial::Poly};
    /// // A graph is a set of connected graphs.
    /// let graphs = Poly::<Mint>::from([1, 1, 2, 8, 64]).over_factorials();
    /// assert_eq!(graphs.log(5).times_factorials(), Poly::from([0, 1, 1, 4, 38]));
    /// assert_eq!(graphs.log(5).exp(5), graphs);
    /// ```
    #[track_caller]
    pub fn log(&self, n: usize) -> Self {
        assert!(
            self.coefficient(0).value() == 1,
            "the constant term must be 1"
        );
        let slope = quotient(&self.derivative(), self, n.saturating_sub(1));
        Self(slope).integral().resized(n)
    }

    /// The exponential. Panics unless the constant term is 0.
    #[track_caller]
    pub fn exp(&self, n: usize) -> Self {
        assert!(
            self.coefficient(0).value() == 0,
            "the constant term must be 0"
        );
        let (slope, over) = (weighted(head(self, n)), reciprocals(n));
        if let Some(terms) = sparse(&slope, n) {
            return Self(solve(&terms, &[], &over[..n]));
        }
        let mut known = self.exp(FEW).0;
        let mut reciprocal = inverse(&known, FEW);
        while known.len() < n {
            let m = known.len();
            let (count, spectrum) = (m.min(n - m), |list: &[_]| Spectrum::new(list, 2 * m));
            let (f, g) = (spectrum(&known), spectrum(&reciprocal));
            // These are the next terms of `self - log(known)`, by way of its derivative.
            let error = spectrum(head(&slope, 2 * m)).times(&f).terms(m..m + count);
            let mut error = spectrum(&error).times(&g).terms(0..count);
            error
                .iter_mut()
                .zip(&over[m..])
                .for_each(|(x, by)| *x *= by);
            known.extend(spectrum(&error).times(&f).terms(0..count));
            if known.len() < n {
                extend_inverse(&mut reciprocal, &g, &known, 2 * m);
            }
        }
        Self(known)
    }

    /// The power to any integer. It takes O(log exponent) products unless the modulus is a prime of
    /// at least `n`. Panics if the exponent is negative and the constant term has no inverse.
    #[track_caller]
    pub fn pow(&self, exponent: impl TryInto<i128>, n: usize) -> Self {
        let k: i128 = exponent.try_into().ok().expect("the exponent is too large");
        if k < 0 && self.coefficient(0).value() == 0
            || k == 0
            || n > M::get() as usize
            || !is_prime(M::get().into())
        {
            let mut square = if k < 0 { self.inv(n) } else { self.clone() };
            let (mut power, mut bits) = (Self::from(1), k.unsigned_abs());
            while bits > 0 {
                square.truncate(n);
                if bits % 2 == 1 {
                    power = Self(convolution(head(&power, n), &square));
                }
                (square, bits) = (Self(convolution(&square, &square)), bits / 2);
            }
            return power.resized(n);
        }
        let Some((lowest, scale, unit)) = self.factored(n) else {
            return Self::default().resized(n);
        };
        let zeros = k.saturating_mul(lowest as i128).min(n as i128) as usize;
        let power = sparse_power(&unit, k.into(), n - zeros).map(Self);
        let power = power.unwrap_or_else(|| (unit.log(n - zeros) * Residue::new(k)).exp(n - zeros));
        ((power * scale.pow(k)) << zeros).resized(n)
    }

    /// The square root whose lowest coefficient is the smaller residue, or `None` if there is none.
    /// The modulus must be odd.
    #[track_caller]
    pub fn sqrt(&self, n: usize) -> Option<Self> {
        let Some((lowest, scale, unit)) = self.factored(2 * n) else {
            return Some(Self::default().resized(n));
        };
        let root =
            square_root(scale.value().into(), M::get().into()).filter(|_| lowest % 2 == 0)?;
        let (n, half) = (n - lowest / 2, Residue::new(2).inv());
        let mut known = sparse_power(&unit, half, n).or_else(|| sparse_power(&unit, half, FEW))?;
        let mut reciprocal = inverse(&known, FEW);
        while known.len() < n {
            let m = known.len();
            // The square's upper half wraps around onto its lower half, which is known.
            let f = Spectrum::new(&known, m);
            let mut error = f.clone().times(&f).terms(0..m.min(n - m));
            for (i, x) in error.iter_mut().enumerate() {
                *x = (unit.coefficient(i) + unit.coefficient(m + i) - *x) * half;
            }
            let g = Spectrum::new(&reciprocal, 2 * m);
            known.extend(Spectrum::new(&error, 2 * m).times(&g).terms(0..error.len()));
            if known.len() < n {
                extend_inverse(&mut reciprocal, &g, &known, 2 * m);
            }
        }
        Some((Self(known) * root) << (lowest / 2))
    }

    /// The first `n` terms as `x^lowest * scale * unit`, where `unit` starts with 1, unless they are 0.
    fn factored(&self, n: usize) -> Option<(usize, Residue<M>, Self)> {
        let lowest = head(self, n).iter().position(|term| term.value() > 0)?;
        let unit = convolution(&head(self, n)[lowest..], &[self[lowest].inv()]);
        Some((lowest, self[lowest], Self(unit)))
    }
}

/// At most the first `n`.
pub(super) fn head<T>(list: &[T], n: usize) -> &[T] {
    &list[..n.min(list.len())]
}

/// With term `i` multiplied by `i`: x times the derivative.
fn weighted<M: Modulus>(series: &[Residue<M>]) -> Vec<Residue<M>> {
    series
        .iter()
        .enumerate()
        .map(|(i, term)| term * i)
        .collect()
}

/// The terms in `1..n` that are not zero, if they are few.
fn sparse<T: Modular>(series: &[T], n: usize) -> Option<Vec<(usize, T)>> {
    let terms = head(series, n).iter().copied().enumerate().skip(1);
    let terms = Vec::from_iter(terms.filter(|term| term.1.residue() > 0).take(FEW + 1));
    (terms.len() <= FEW).then_some(terms)
}

/// The next term of the product of `known` and a sparse series that has no constant.
#[inline]
fn next_term<M: Modulus>(terms: &[(usize, Residue<M>)], known: &[Residue<M>]) -> Residue<M> {
    let mut sum = 0_u128;
    for &(index, factor) in terms {
        if let Some(term) = known.get(known.len().wrapping_sub(index)) {
            sum += u128::from(u64::from(factor.value()) * u64::from(term.value()));
        }
    }
    from_sum(sum)
}

/// The series `f` that starts with 1 and obeys `x f' (1 + b) = (a - x b') f`, for sparse `a` and `b`.
/// It is as long as `over`, the reciprocals of the indexes.
fn solve<M: Modulus>(
    a: &[(usize, Residue<M>)],
    b: &[(usize, Residue<M>)],
    over: &[Residue<M>],
) -> Vec<Residue<M>> {
    let mut known = Vec::with_capacity(over.len());
    for by in over {
        let next = next_term(a, &known) * by - next_term(b, &known);
        known.push(if known.is_empty() {
            Residue::new(1)
        } else {
            next
        });
    }
    known
}

/// The power of a series that starts with 1, if that series is sparse.
fn sparse_power<M: Modulus>(
    unit: &[Residue<M>],
    k: Residue<M>,
    n: usize,
) -> Option<Vec<Residue<M>>> {
    let terms = sparse(unit, n)?;
    let slopes = Vec::from_iter(terms.iter().map(|&(i, term)| (i, term * i * (k + 1))));
    Some(solve(&slopes, &terms, &reciprocals(n)[..n]))
}

#[track_caller]
fn inverse<M: Modulus>(series: &[Residue<M>], n: usize) -> Vec<Residue<M>> {
    let start = if sparse(series, n).is_some() { n } else { FEW };
    let mut known = quotient(&[Residue::new(1)], series, start);
    while known.len() < n {
        let spectrum = Spectrum::new(&known, 2 * known.len());
        extend_inverse(&mut known, &spectrum, series, n);
    }
    known
}

/// Doubles the known terms of the inverse of `series`, up to `n`. `spectrum` is theirs, at twice
/// their length.
fn extend_inverse<M: Modulus>(
    known: &mut Vec<Residue<M>>,
    spectrum: &Spectrum<Residue<M>>,
    series: &[Residue<M>],
    n: usize,
) {
    let (m, end) = (known.len(), n.min(2 * known.len()));
    let error = Spectrum::new(head(series, end), 2 * m)
        .times(spectrum)
        .terms(m..end);
    let excess = Spectrum::new(&error, 2 * m)
        .times(spectrum)
        .terms(0..end - m);
    known.extend(excess.into_iter().map(|term| -term));
}

/// The first `n` terms of `a / b`.
#[track_caller]
pub(super) fn quotient<M: Modulus>(
    a: &[Residue<M>],
    b: &[Residue<M>],
    n: usize,
) -> Vec<Residue<M>> {
    if let Some(mut terms) = sparse(b, n) {
        let scale = b.first().copied().unwrap_or_default().inv();
        terms.iter_mut().for_each(|term| term.1 *= scale);
        let mut known = Poly(convolution(head(a, n), &[scale])).resized(n).0;
        for i in 0..n {
            known[i] = known[i] - next_term(&terms, &known[..i]);
        }
        return known;
    }
    // An inverse of half the length gives the lower half, and then the upper half from its error.
    let size = size_for(n);
    let (m, spectrum) = (size / 2, |list: &[_]| Spectrum::new(list, size));
    let g = spectrum(&inverse(b, m));
    let mut known = spectrum(head(a, m)).times(&g).terms(0..m);
    let mut error = spectrum(head(b, n)).times(&spectrum(&known)).terms(m..n);
    error
        .iter_mut()
        .zip(a.iter().skip(m))
        .for_each(|(x, term)| *x -= term);
    known.extend(
        spectrum(&error)
            .times(&g)
            .terms(0..n - m)
            .into_iter()
            .map(|term| -term),
    );
    known
}
