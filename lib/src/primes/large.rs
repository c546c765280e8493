//! Primality and factors of one 64-bit number.

use std::array::from_fn;

use super::montgomery::Montgomery;
use super::push_factor;

const SMALL_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// No composite below 2^64 passes Miller-Rabin for 2 and all of these (Jim Sinclair, 2011).
const WITNESSES: [u64; 6] = [325, 9375, 28178, 450_775, 9_780_504, 1_795_265_022];

/// Whether `n` is prime. Deterministic and exact for every `u64`, in O(log n). Never panics.
///
/// ```
/// assert!(cplib::primes::is_prime((1 << 61) - 1));
/// ```
pub fn is_prime(n: u64) -> bool {
    if n < 2 || SMALL_PRIMES.iter().any(|prime| n % prime == 0) {
        return SMALL_PRIMES.contains(&n);
    }
    let ring = Montgomery::new(n);
    let one = ring.encode(1);
    let twos = (n - 1).trailing_zeros();
    let passes = |mut x: u64| {
        x == one
            || (0..twos).any(|_| {
                let is_minus_one = x == n - one;
                x = ring.multiply(x, x);
                is_minus_one
            })
    };
    // Nearly every composite fails for 2, so only primes pay for the others.
    let (odd, scale) = ((n - 1) >> twos, ring.encode(one));
    passes(ring.powers([ring.multiply(2, scale)], odd)[0]) && {
        // A witness that `n` divides says nothing, so 1 stands in for it.
        let bases = WITNESSES.map(|witness| match ring.multiply(witness, scale) {
            0 => one,
            base => base,
        });
        ring.powers(bases, odd).into_iter().all(passes)
    }
}

/// Each prime factor of `n` with its exponent, ascending.
///
/// Takes about n^(1/4) steps, by Pollard's rho: a millisecond for the hardest `u64`s.
///
/// # Panics
/// If `n` is 0.
///
/// ```
/// assert_eq!(cplib::primes::factorize(4 * 1_000_000_007), [(2, 2), (1_000_000_007, 1)]);
/// ```
#[track_caller]
pub fn factorize(mut n: u64) -> Vec<(u64, u32)> {
    assert!(n > 0, "0 has no factorisation");
    let mut primes = Vec::new();
    for prime in SMALL_PRIMES {
        while n % prime == 0 {
            primes.push(prime);
            n /= prime;
        }
    }
    let mut pending = vec![n];
    while let Some(part) = pending.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            pending.extend([divisor, part / divisor]);
        }
    }
    primes.sort_unstable();
    let mut factors = Vec::new();
    for prime in primes {
        push_factor(&mut factors, prime);
    }
    factors
}

/// Several walks take little longer than one, as their products overlap.
const WALKS: usize = 2;
type Walks = [u64; WALKS];

/// For an odd composite.
fn proper_divisor(n: u64) -> u64 {
    let mut offset = 1;
    loop {
        match rho(n, from_fn(|i| offset + i as u64)) {
            divisor if divisor < n => return divisor,
            _ => offset += WALKS as u64,
        }
    }
}

/// A divisor above 1, perhaps `n`: Brent's search for a cycle of `x² - offset` modulo a factor.
fn rho(n: u64, offsets: Walks) -> u64 {
    /// How many differences share one gcd.
    const BATCH: u64 = 256;
    let ring = Montgomery::new(n);
    let step = |at: Walks| -> Walks { from_fn(|i| ring.square_less(at[i], offsets[i])) };
    let (mut runners, mut lap) = ([2; WALKS], 1_u64);
    loop {
        let posts = runners;
        let gaps = |at: Walks| -> Walks { from_fn(|i| at[i].abs_diff(posts[i])) };
        // A cycle that is shorter than this still shows in the second half.
        (0..lap).for_each(|_| runners = step(runners));
        for _ in 0..lap.div_ceil(BATCH) {
            let (mut retraced, mut products) = (runners, [1; WALKS]);
            for _ in 0..lap.min(BATCH) {
                runners = step(runners);
                products = from_fn(|i| ring.multiply(products[i], gaps(runners)[i]));
            }
            if gcd(products.into_iter().fold(1, |a, b| ring.multiply(a, b)), n) > 1 {
                // The batch may hold every factor at once, so find its first.
                loop {
                    retraced = step(retraced);
                    let divisors = gaps(retraced).map(|gap| gcd(gap, n));
                    if let Some(&divisor) = divisors.iter().find(|&&divisor| divisor > 1) {
                        return divisor;
                    }
                }
            }
        }
        lap *= 2;
    }
}

fn gcd(mut a: u64, mut odd: u64) -> u64 {
    while a > 0 {
        a >>= a.trailing_zeros();
        (a, odd) = (a.abs_diff(odd), a.min(odd));
    }
    odd
}
