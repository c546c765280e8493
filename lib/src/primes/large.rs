//! Primality and factors of one 64-bit number.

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

/// For an odd composite.
fn proper_divisor(n: u64) -> u64 {
    let mut offset = 1;
    loop {
        match rho(n, offset) {
            divisor if divisor < n => return divisor,
            _ => offset += 1,
        }
    }
}

/// A divisor above 1, perhaps `n`: Brent's search for a cycle of `x² - offset` modulo a factor.
fn rho(n: u64, offset: u64) -> u64 {
    /// How many differences share one gcd.
    const BATCH: u64 = 256;
    let ring = Montgomery::new(n);
    let step = |x| ring.subtract(ring.multiply(x, x), offset);
    let (mut runner, mut lap) = (2, 1);
    loop {
        let post = runner;
        for _ in 0..lap / BATCH + 1 {
            let (mut retraced, mut product) = (runner, 1);
            for _ in 0..lap.min(BATCH) {
                runner = step(runner);
                product = ring.multiply(product, runner.abs_diff(post));
            }
            if gcd(product, n) > 1 {
                // The batch may hold every factor at once, so find its first.
                loop {
                    retraced = step(retraced);
                    match gcd(retraced.abs_diff(post), n) {
                        1 => {}
                        divisor => return divisor,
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
