//! Sums over the primes, and of multiplicative functions, far beyond a sieve.

use std::ops::{Add, Index, Mul, Range, Sub};

use super::Sieve;

/// A value for each quotient `n / d`, and for 0. `table[quotient]` panics on any other number.
#[derive(Clone, Debug)]
pub struct QuotientTable<T> {
    n: u64,
    /// For each number up to √n.
    small: Vec<T>,
    /// For `n / d` with each `d` up to √n. Index 0 is not used.
    large: Vec<T>,
}

/// Floats divide exactly below 2^53, and several times as fast as 64-bit integers on many processors.
#[inline]
fn divide(a: u64, b: u64) -> usize {
    (a as i64 as f64 / b as i64 as f64) as i64 as usize
}

impl<T: Copy> QuotientTable<T> {
    #[track_caller]
    fn new(n: u64, value: impl Fn(u64) -> T) -> Self {
        assert!(n < 1 << 50, "{n} is not below 2^50");
        let root = (n as f64).sqrt() as u64;
        let small = (0..=root).map(&value).collect();
        let large = (0..=root).map(|d| value(n / d.max(1))).collect();
        Self { n, small, large }
    }

    /// Those up to √n.
    fn primes(&self) -> Vec<u64> {
        Vec::from_iter(
            Sieve::new(self.small.len() - 1)
                .primes()
                .map(|prime| prime as u64),
        )
    }

    /// The value for `n / d`.
    #[inline]
    fn over(&self, d: u64) -> T {
        match self.large.get(d as usize) {
            Some(&value) => value,
            None => self.small[divide(self.n, d)],
        }
    }

    /// Has each of these indexes `d` of `large` take in a term that is made from the value for
    /// `n / (d * prime)`. None is past [`reach`](Self::reach).
    #[inline]
    fn update(
        &mut self,
        prime: u64,
        indexes: Range<usize>,
        term: impl Fn(T) -> T,
        take: impl Fn(T, T) -> T,
    ) {
        // Past this index, runs of several share a quotient, and so a term.
        let most = self.n / prime;
        let mut d = (3 * (most as f64).sqrt() as usize).clamp(indexes.start, indexes.end);
        for d in indexes.start..d {
            self.large[d] = take(self.large[d], term(self.over(d as u64 * prime)));
        }
        let mut quotient = divide(most, d as u64);
        while d < indexes.end {
            let end = indexes.end.min(divide(most, quotient as u64) + 1);
            let term = term(self.small[quotient]);
            self.large[d..end]
                .iter_mut()
                .for_each(|sum| *sum = take(*sum, term));
            (d, quotient) = (end, quotient - 1);
        }
    }

    /// The last index of `large` whose quotient reaches the prime's square.
    fn reach(&self, prime: u64) -> usize {
        divide(self.n, prime * prime).min(self.large.len() - 1)
    }
}

impl<T> Index<u64> for QuotientTable<T> {
    type Output = T;
    #[track_caller]
    fn index(&self, quotient: u64) -> &T {
        if quotient < self.small.len() as u64 {
            return &self.small[quotient as usize];
        }
        let d = divide(self.n, quotient);
        let known = d > 0 && divide(self.n, d as u64) as u64 == quotient;
        assert!(known, "{quotient} is no quotient of {}", self.n);
        &self.large[d]
    }
}

/// How many primes are at most `n`. O(n^(3/4) / log n) time, a tenth of a second for 10^11, and O(√n)
/// memory. Panics unless `n` is below 2^50, as do the other sums.
///
/// ```
/// use cplib::primes::{multiplicative_sums, prime_count, prime_sums};
/// assert_eq!(prime_count(1_000_000), 78_498);
/// // The totient is p - 1 at a prime, so its sums come from those of p and of 1.
/// let (counts, sums) = (prime_sums(100, |x| x), prime_sums(100, |x| x * (x + 1) / 2));
/// assert_eq!((counts[50], sums[100]), (15, 1060));
/// let totients = multiplicative_sums(100, |x| sums[x] - counts[x], |p, e| (p - 1) * p.pow(e - 1));
/// assert_eq!((totients[100], totients[10]), (3044, 32));
/// ```
#[track_caller]
pub fn prime_count(n: u64) -> u64 {
    prime_sums(n, |x| x)[n]
}

/// For each quotient of `n`, the sum of `f(p)` over the primes up to it (Lucy's sieve), at the cost of
/// [`prime_count`]. `prefix(x)` is the sum of `f` over `1..=x`, and `f(ab)` must be `f(a) f(b)` for
/// all `a` and `b`, as for a power.
#[track_caller]
pub fn prime_sums<T>(n: u64, prefix: impl Fn(u64) -> T) -> QuotientTable<T>
where
    T: Copy + Sub<Output = T> + Mul<Output = T>,
{
    let one = prefix(1);
    let mut table = QuotientTable::new(n, |x| prefix(x.max(1)) - one);
    for prime in table.primes() {
        // Takes off the composites whose least factor is this prime.
        let p = prime as usize;
        let below = table.small[p - 1];
        let value = table.small[p] - below;
        table.update(
            prime,
            1..table.reach(prime) + 1,
            |rest| value * (rest - below),
            T::sub,
        );
        for quotient in (p..(table.small.len() - 1) / p + 1).rev() {
            let composites = value * (table.small[quotient] - below);
            table.small[quotient * p..]
                .iter_mut()
                .take(p)
                .for_each(|sum| *sum = *sum - composites);
        }
    }
    table
}

/// For each quotient of `n`, the sum of a multiplicative `f` from 1 up to it (Min_25's sieve), at
/// about twice the cost of [`prime_count`]. `on_primes(x)` is the sum of `f(p)` over the primes up to
/// the quotient `x`, and `on_power(p, e)` is `f(p^e)`.
#[track_caller]
pub fn multiplicative_sums<T>(
    n: u64,
    on_primes: impl Fn(u64) -> T,
    on_power: impl Fn(u64, u32) -> T,
) -> QuotientTable<T>
where
    T: Copy + From<u8> + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    let mut table = QuotientTable::new(n, on_primes);
    for prime in table.primes().into_iter().rev() {
        // Adds the composites whose least factor is this prime, by the power that they have of it.
        let (p, up_to) = (prime as usize, table.small[prime as usize]);
        let values = Vec::from_iter((1..=n.ilog(prime)).map(|e| on_power(prime, e)));
        let added = |sum: T, e: usize, rest: T| sum + values[e] * (rest - up_to) + values[e + 1];
        let (most, reach) = (n / prime, table.reach(prime));
        // Past this index only the first power fits, and nearly all the work is there.
        let deep = reach.min(divide(most, prime * prime));
        for d in 1..deep + 1 {
            let (mut sum, mut divisor, mut e) = (table.large[d], d as u64 * prime, 0);
            while divisor <= most {
                sum = added(sum, e, table.over(divisor));
                (divisor, e) = (divisor.saturating_mul(prime), e + 1);
            }
            table.large[d] = sum;
        }
        let (first, square) = (values[0], values[1]);
        table.update(
            prime,
            deep + 1..reach + 1,
            |rest| first * (rest - up_to) + square,
            T::add,
        );
        for quotient in (p..(table.small.len() - 1) / p + 1).rev() {
            let (mut composites, mut rest, mut e) = (T::from(0), quotient, 0);
            while rest >= p {
                composites = added(composites, e, table.small[rest]);
                (rest, e) = (rest / p, e + 1);
            }
            table.small[quotient * p..]
                .iter_mut()
                .take(p)
                .for_each(|sum| *sum = *sum + composites);
        }
    }
    for sum in table.small[1..].iter_mut().chain(&mut table.large) {
        *sum = *sum + T::from(1);
    }
    table
}
