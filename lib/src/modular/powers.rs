//! Powers modulo a plain number.

use crate::barrett::Divisor;
use crate::numbers::totient;
use crate::primes::{factorize, is_prime};

/// `base^exponent` modulo any `u64`, where 0^0 is 1. O(log exponent). Panics if the modulus is 0.
///
/// ```
/// assert_eq!(cplib::modular::power(2, 64, u64::MAX), 1);
/// ```
#[track_caller]
pub fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    assert!(modulus > 0, "the modulus must be at least 1");
    if modulus <= 1 << 32 {
        return Divisor::new(modulus).power(base, exponent);
    }
    power_with(base, exponent, |product| {
        (product % u128::from(modulus)) as u64
    })
}

fn power_with(base: u64, exponent: u64, reduce: impl Fn(u128) -> u64) -> u64 {
    let times = |a: u64, b: u64| reduce(u128::from(a) * u128::from(b));
    (0..u64::BITS - exponent.leading_zeros())
        .rev()
        .fold(reduce(1), |power, bit| {
            let square = times(power, power);
            if exponent >> bit & 1 == 1 {
                times(square, base)
            } else {
                square
            }
        })
}

/// `tower[0]^(tower[1]^(…))` modulo a number, where 0^0 and the empty tower are 1. Each floor costs
/// at most a [`totient`] and a power. Panics unless the modulus is in `1..2^63`.
///
/// ```
/// // The last digits of 2^(3^2), and of Graham's number.
/// use cplib::modular::power_tower;
/// assert_eq!((power_tower(&[2, 3, 2], 1000), power_tower(&[3; 99], 1000)), (512, 387));
/// ```
#[track_caller]
pub fn power_tower(tower: &[u64], modulus: u64) -> u64 {
    assert!(
        (1..1 << 63).contains(&modulus),
        "the modulus must lie in 1..2^63"
    );
    let chain = std::iter::successors(Some(modulus), |&m| Some(if m > 1 { totient(m) } else { 1 }));
    let floors = Vec::from_iter(tower.iter().zip(chain));
    // Powers repeat with the totient as a period, once the exponent has reached it. So a value that
    // has reached its modulus is kept between that and twice that.
    let top = floors.iter().rfold(1, |exponent, &(&base, m)| {
        power_with(base, exponent, |product| match product < m.into() {
            true => product as u64,
            false => (product % u128::from(m)) as u64 + m,
        })
    });
    top % modulus
}

/// The least number whose powers give every residue but 0. Costs a [`factorize`] of `prime - 1`.
/// Panics unless that is a prime.
///
/// ```
/// assert_eq!(cplib::modular::primitive_root(998_244_353), 3);
/// ```
#[track_caller]
pub fn primitive_root(prime: u64) -> u64 {
    assert!(is_prime(prime), "{prime} is not prime");
    let (factors, mut root) = (factorize(prime - 1), 1);
    while factors
        .iter()
        .any(|&(q, _)| power(root, (prime - 1) / q, prime) == 1)
    {
        root += 1;
    }
    root
}
