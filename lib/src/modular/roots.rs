//! Undoing a power: square roots and logarithms.

use std::collections::HashMap;

use crate::hashing::Folding;
use crate::primes::Montgomery;

/// The smaller `x` with `x * x ≡ value` modulo a prime, or `None` (Tonelli-Shanks).
///
/// For any `u64`s, in O(log² prime). For a modulus that is not prime, it gives some root or panics.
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
    if value % prime < 2 {
        return Some(value % prime);
    }
    let ring = Montgomery::new(prime);
    let (one, twos) = (ring.encode(1), (prime - 1).trailing_zeros());
    let (value, odd) = (ring.encode(value), prime >> twos);
    let square = |x| ring.multiply(x, x);
    // How many squarings take `x` to 1. It is at most `twos` for an `odd`-th power modulo a prime.
    let order = |x| {
        std::iter::successors(Some(x), |&x| Some(square(x)))
            .take(twos as usize + 1)
            .position(|x| x == one)
    };
    let half = if odd > 1 {
        ring.power(value, odd / 2)
    } else {
        one
    };
    // Throughout, `root² = value * error`.
    let mut root = ring.multiply(half, value);
    let mut error = ring.multiply(half, root);
    let mut height = twos as usize;
    // An element that takes `height` squarings, found when it is first needed.
    let mut fixer = None;
    loop {
        match order(error) {
            Some(0) => {
                let root = ring.multiply(root, 1);
                return Some(root.min(prime - root));
            }
            Some(needed) if needed < height => {
                let full = |&x: &u64| order(x).map_or(true, |found| found == height);
                let mut candidates = (2..prime).map(|x| ring.power(ring.encode(x), odd));
                let Some(start) = fixer.or_else(|| candidates.find(full)) else {
                    break;
                };
                let step = (needed + 1..height).fold(start, |x, _| square(x));
                (root, error) = (
                    ring.multiply(root, step),
                    ring.multiply(error, square(step)),
                );
                (fixer, height) = (Some(square(step)), needed);
            }
            // Its power to half of `prime - 1` is -1, which that of no square is.
            Some(_)
                if fixer.is_none() && (1..twos).fold(error, |x, _| square(x)) == prime - one =>
            {
                return None;
            }
            _ => break,
        }
    }
    panic!("{prime} is not prime")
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
