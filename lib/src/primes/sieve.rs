//! The sieve of Eratosthenes, remembering each number's smallest factor.

/// Primality and factors of every number up to a limit.
///
/// ```
/// let sieve = cplib::primes::Sieve::new(100);
/// assert_eq!(sieve.primes().count(), 25);
/// assert_eq!(sieve.factorize(72), [(2, 3), (3, 2)]);
/// ```
#[derive(Clone)]
pub struct Sieve {
    limit: usize,
    /// At `i`, the smallest prime factor of `2i + 1` if that is composite, else 0.
    odd_factors: Vec<u16>,
}

impl Sieve {
    /// Sieves `0..=limit` in O(limit log log limit), in one byte for each number.
    ///
    /// # Panics
    /// If `limit` is 2^32 or more.
    ///
    /// ```
    /// let sieve = cplib::primes::Sieve::new(1_000_000);
    /// ```
    #[track_caller]
    pub fn new(limit: usize) -> Self {
        assert!(
            u32::try_from(limit).is_ok(),
            "a sieve's limit must be below 2^32, not {limit}"
        );
        let root = (limit as f64).sqrt() as usize;
        let strikers: Vec<usize> = match root {
            0..=2 => Vec::new(),
            _ => Self::new(root).primes().skip(1).collect(),
        };
        let mut odd_factors = vec![0; limit.div_ceil(2)];
        // A segment stays in the cache, and the smallest prime strikes last.
        const SEGMENT: usize = 1 << 16;
        for (index, segment) in odd_factors.chunks_mut(SEGMENT).enumerate() {
            let start = index * SEGMENT;
            for &prime in strikers.iter().rev() {
                let square = prime * prime / 2;
                let mut at = square
                    .checked_sub(start)
                    .unwrap_or_else(|| prime - 1 - (start - square - 1) % prime);
                while at < segment.len() {
                    segment[at] = prime as u16;
                    at += prime;
                }
            }
        }
        Self { limit, odd_factors }
    }

    /// The primes up to the limit, ascending. O(limit) for all.
    ///
    /// ```
    /// assert!(cplib::primes::Sieve::new(7).primes().eq([2, 3, 5, 7]));
    /// ```
    pub fn primes(&self) -> impl Iterator<Item = usize> + '_ {
        let odd = (1..self.odd_factors.len()).filter(|&i| self.odd_factors[i] == 0);
        (2..=self.limit.min(2)).chain(odd.map(|i| 2 * i + 1))
    }

    /// Whether `n` is prime, in O(1). Panics if `n` is above the limit.
    ///
    /// ```
    /// assert!(cplib::primes::Sieve::new(100).is_prime(97));
    /// ```
    #[track_caller]
    #[inline]
    pub fn is_prime(&self, n: usize) -> bool {
        self.smallest_factor(n) == Some(n)
    }

    /// The smallest prime factor, or `None` for 0 and 1. O(1). Panics if `n` is above the limit.
    ///
    /// ```
    /// assert_eq!(cplib::primes::Sieve::new(100).smallest_factor(91), Some(7));
    /// ```
    #[track_caller]
    #[inline]
    pub fn smallest_factor(&self, n: usize) -> Option<usize> {
        assert!(
            n <= self.limit,
            "{n} is above the sieve's limit of {}",
            self.limit
        );
        match n {
            0 | 1 => None,
            _ if n % 2 == 0 => Some(2),
            _ if self.odd_factors[n / 2] == 0 => Some(n),
            _ => Some(self.odd_factors[n / 2].into()),
        }
    }

    /// Each prime factor with its exponent, ascending. O(log n). Panics unless `1 <= n <= limit`.
    ///
    /// ```
    /// assert_eq!(cplib::primes::Sieve::new(100).factorize(50), [(2, 1), (5, 2)]);
    /// ```
    #[track_caller]
    pub fn factorize(&self, mut n: usize) -> Vec<(usize, u32)> {
        assert!(n > 0, "0 has no factorisation");
        let mut factors = Vec::new();
        while let Some(prime) = self.smallest_factor(n) {
            super::push_factor(&mut factors, prime);
            n /= prime;
        }
        factors
    }

    /// For each of `0..=limit`, how many prime factors it has, repeats included; 0 for 0. O(limit).
    ///
    /// ```
    /// assert_eq!(cplib::primes::Sieve::new(8).factor_counts(), [0, 0, 1, 1, 2, 1, 2, 1, 3]);
    /// ```
    pub fn factor_counts(&self) -> Vec<u8> {
        let mut counts = vec![0; self.limit + 1];
        for n in 2..=self.limit {
            let prime = self.smallest_factor(n).unwrap_or(n);
            counts[n] = counts[(n as u32 / prime as u32) as usize] + 1;
        }
        counts
    }
}
