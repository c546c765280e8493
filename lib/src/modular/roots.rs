//! Undoing a power: square roots and logarithms.

use std::collections::HashMap;

use crate::hashing::Folding;
use crate::primes::Montgomery;

/// The smaller `x` with `x * x ≡ value` modulo a prime, or `None` (Müller's method).
///
/// For any `u64`s, in O(log prime). For a modulus that is not prime, it may panic or give another
/// root.
///
/// ```
/// use cplib::modular::square_root;
/// assert_eq!((square_root(2, 7), square_root(3, 7)), (Some(3), None));
/// ```
#[track_caller]
pub fn square_root(value: u64, prime: u64) -> Option<u64> {
    assert!(
        prime == 2 || prime > 2 && prime % 2 == 1,
        "{prime} is not prime"
    );
    let value = value % prime;
    if value < 2 {
        return Some(value);
    }
    if jacobi(value, prime) == -1 {
        return None;
    }
    let ring = Montgomery::new(prime);
    let square = ring.encode(value);
    let root = match prime % 4 {
        3 => Some(ring.multiply(ring.powers([square], prime / 4 + 1)[0], 1)),
        _ => lucas_root(ring, square, prime),
    };
    match root {
        Some(root) if ring.multiply(ring.encode(root), root) == value => {
            Some(root.min(prime - root))
        }
        _ => panic!("{prime} is not prime"),
    }
}

/// If `square * t² - 4` is no square, term `(prime - 1) / 4` of the Lucas sequence that begins
/// `2, square * t² - 2` is `t` times a root. Half of all `t` will do.
fn lucas_root(ring: Montgomery, square: u64, prime: u64) -> Option<u64> {
    let two = ring.encode(2);
    let second_term = |t: u64| ring.subtract(ring.multiply(square, ring.encode(t * t)), two);
    // Encoding multiplies by 2^64, which is a square.
    let t = (1..10_000).find(|&t| jacobi(ring.subtract(second_term(t), two), prime) == -1)?;
    let second = second_term(t);
    let mut terms = [two, second];
    for place in (2..=prime.ilog2()).rev() {
        let bit = (prime >> place & 1) as usize;
        let odd = ring.subtract(ring.multiply(terms[0], terms[1]), second);
        terms[bit] = ring.subtract(ring.multiply(terms[bit], terms[bit]), two);
        terms[1 - bit] = odd;
    }
    Some(ring.multiply(terms[0], super::inverse(t, prime)?))
}

/// The Jacobi symbol. For an odd prime it is 1 at squares, 0 at 0, and else -1.
fn jacobi(mut a: u64, mut odd: u64) -> i32 {
    // Only its second bit counts.
    let mut flips = 0;
    while a > 0 {
        let twos = a.trailing_zeros();
        a >>= twos;
        flips ^= (u64::from(twos) << 1) & (odd ^ odd >> 1) ^ a & odd & (2 * u64::from(a < odd));
        (a, odd) = (a.abs_diff(odd), a.min(odd));
    }
    i32::from(odd == 1) * (1 - (flips & 2) as i32)
}

/// The least `k` with `base^k ≡ target`, where 0^0 is 1, or `None` (baby steps and giant steps).
///
/// For any modulus, prime or not, in O(√modulus) time and memory. Panics on a modulus of 0 or
/// above 2^48.
///
/// ```
/// use cplib::modular::logarithm;
/// assert_eq!((logarithm(2, 8, 24), logarithm(2, 3, 7)), (Some(3), None));
/// ```
#[track_caller]
pub fn logarithm(base: u64, target: u64, modulus: u64) -> Option<u64> {
    assert!(
        (1..=1 << 48).contains(&modulus),
        "the modulus must lie in 1..=2^48"
    );
    let times = |a: u64, b: u64| match a.checked_mul(b) {
        Some(product) => product % modulus,
        None => (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64,
    };
    let (base, target) = (base % modulus, target % modulus);
    // After this many the powers are in their cycle, where multiplying by the base loses nothing.
    let lead = u64::from(modulus.ilog2());
    let mut power = 1 % modulus;
    for k in 0..lead {
        if power == target {
            return Some(k);
        }
        power = times(power, base);
    }
    // The cycle holds only multiples of the factors that the base shares with the modulus.
    if target % crate::numbers::gcd(power, modulus) != 0 {
        return None;
    }
    let stride = (modulus as f64).sqrt() as u64 + 1;
    let mut steps = HashMap::with_capacity_and_hasher(stride as usize, Folding::default());
    let (mut baby, mut giant) = (target, 1);
    for step in 1..=stride {
        (baby, giant) = (times(baby, base), times(giant, base));
        steps.insert(baby, step);
    }
    (1..=stride).find_map(|leap| {
        power = times(power, giant);
        Some(lead + leap * stride - steps.get(&power)?)
    })
}
