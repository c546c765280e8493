//! Binomials of large numbers, one prime power of the modulus at a time.

use crate::barrett::Divisor;
use crate::modular::inverse;
use crate::primes::factorize;

/// Binomials of any `u64`s, modulo any number whose prime powers are small. For a prime, this is
/// Lucas's theorem.
///
/// ```
/// let binomials = cplib::combinatorics::Binomials::new(1000);
/// assert_eq!((binomials.get(20, 10), binomials.get(3, 4)), (756, 0));
/// assert_eq!(binomials.get(1_000_000_000_000_000_005, 2), 10);
/// ```
#[derive(Clone)]
pub struct Binomials {
    modulus: Divisor,
    parts: Vec<PrimePower>,
}

#[derive(Clone)]
struct PrimePower {
    prime: Divisor,
    exponent: u32,
    modulus: Divisor,
    /// For each residue, the product of the numbers up to it that the prime does not divide, and
    /// that product's inverse.
    products: Vec<[u32; 2]>,
    /// It is 1 modulo this power, and 0 modulo the others.
    weight: u64,
}

impl Binomials {
    /// Takes one step and 8 bytes for each residue of each prime power in the modulus. Panics if the
    /// modulus is 0, or if such a power is above 2^25.
    #[track_caller]
    pub fn new(modulus: u32) -> Self {
        assert!(modulus > 0, "the modulus must be at least 1");
        let whole = u64::from(modulus);
        let factors = factorize(whole).into_iter();
        Self {
            modulus: Divisor::new(whole),
            parts: factors
                .map(|(prime, exponent)| PrimePower::new(prime, exponent, whole))
                .collect(),
        }
    }

    /// The ways to choose `k` of `n`: zero if `k > n`. O(log n) for each prime of the modulus.
    pub fn get(&self, n: u64, k: u64) -> u32 {
        let parts = self.parts.iter().filter(|_| k <= n);
        self.modulus
            .reduce(parts.map(|part| part.get(n, k) * part.weight).sum()) as u32
    }
}

impl PrimePower {
    fn new(prime: u64, exponent: u32, whole: u64) -> Self {
        let power = prime.pow(exponent);
        assert!(power <= 1 << 25, "the prime power {power} is above 2^25");
        let (prime, modulus) = (Divisor::new(prime), Divisor::new(power));
        let times = |product: u32, i: usize| match prime.reduce(i as u64) {
            0 => product,
            _ => modulus.reduce(u64::from(product) * i as u64) as u32,
        };
        let (mut products, last) = (vec![[1; 2]; power as usize], power as usize - 1);
        (1..=last).for_each(|i| products[i][0] = times(products[i - 1][0], i));
        // The product of all of them is 1 or -1.
        products[last][1] = products[last][0];
        (1..=last)
            .rev()
            .for_each(|i| products[i - 1][1] = times(products[i][1], i));
        let weight = whole / power * inverse(whole / power, power).unwrap_or(0);
        Self {
            prime,
            exponent,
            modulus,
            products,
            weight,
        }
    }

    /// `n!` is the product of the numbers that the prime does not divide, times a power of the prime,
    /// times `(n / prime)!`.
    fn get(&self, n: u64, k: u64) -> u64 {
        let (mut numbers, mut value, mut primes) = ([n, k, n - k], 1, 0);
        let whole_period = u64::from(self.products[self.products.len() - 1][0]);
        while numbers[0] > 0 {
            let [top, left, right] = numbers.map(|x| self.modulus.divide(x));
            let at = |rest: u64, inverse: usize| u64::from(self.products[rest as usize][inverse]);
            let below = self.modulus.reduce(at(left.1, 1) * at(right.1, 1));
            let periods = [1, whole_period][(top.0 - left.0 - right.0) as usize];
            let above = self.modulus.reduce(at(top.1, 0) * periods);
            value = self
                .modulus
                .reduce(value * self.modulus.reduce(above * below));
            numbers = numbers.map(|x| self.prime.divide(x).0);
            primes += (numbers[0] - numbers[1] - numbers[2]) as u32;
            if primes >= self.exponent {
                return 0;
            }
        }
        self.modulus.reduce(value * self.prime.value.pow(primes))
    }
}
