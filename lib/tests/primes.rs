//! Primes against trial division, and against numbers known to fool weaker tests.

mod support;

use cplib::primes::{factorize, is_prime, Sieve};
use cplib::random::Rng;
use support::panic_message;

/// With repeats, ascending.
fn by_trial_division(mut n: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut divisor = 2;
    while divisor * divisor <= n {
        if n % divisor == 0 {
            primes.push(divisor);
            n /= divisor;
        } else {
            divisor += 1;
        }
    }
    primes.extend((n > 1).then_some(n));
    primes
}

fn with_exponents(primes: &[u64]) -> Vec<(u64, u32)> {
    let count = |prime| primes.iter().filter(|&&other| other == prime).count() as u32;
    let mut factors: Vec<_> = primes.iter().map(|&prime| (prime, count(prime))).collect();
    factors.sort_unstable();
    factors.dedup();
    factors
}

#[test]
fn a_sieve_of_any_limit_agrees_with_trial_division() {
    // The last spans three of the sieve's segments.
    for limit in (0..=130).chain([270_000]) {
        let sieve = Sieve::new(limit);
        let (counts, mut listed) = (sieve.factor_counts(), sieve.primes());
        assert_eq!(counts.len(), limit + 1);
        for (n, count) in counts.into_iter().enumerate() {
            let primes = by_trial_division(n as u64);
            assert_eq!(usize::from(count), primes.len(), "{n}");
            assert_eq!(sieve.is_prime(n), primes.len() == 1);
            assert_eq!(
                sieve.smallest_factor(n),
                primes.first().map(|&p| p as usize)
            );
            if primes.len() == 1 {
                assert_eq!(listed.next(), Some(n));
            }
            if n > 0 {
                let factors = sieve.factorize(n).into_iter().map(|(p, e)| (p as u64, e));
                assert!(factors.eq(with_exponents(&primes)), "{n}");
            }
        }
        assert_eq!(listed.next(), None);
    }
}

#[test]
fn there_are_664_579_primes_below_ten_million() {
    assert_eq!(Sieve::new(10_000_000).primes().count(), 664_579);
}

#[test]
fn single_numbers_agree_with_trial_division() {
    let rng = Rng::seeded(1);
    // These primes divide a witness.
    let special = [407_521, 299_210_837, 73 * 193, 193 * 407_521];
    let large = rng.vec(300, || rng.range(1..1 << 36));
    for n in (1..30_000).chain(special).chain(large) {
        let primes = by_trial_division(n);
        assert_eq!(is_prime(n), primes.len() == 1, "{n}");
        assert_eq!(factorize(n), with_exponents(&primes), "{n}");
    }
    assert!(!is_prime(0));
}

/// The smallest that pass Miller-Rabin for the first few primes: OEIS A014233.
#[test]
fn strong_pseudoprimes_are_composite() {
    for primes in [
        &[23, 89][..],
        &[829, 1657],
        &[2251, 11_251],
        &[151, 751, 28_351],
        &[6763, 10_627, 29_947],
        &[1303, 16_927, 157_543],
        &[10_670_053, 32_010_157],
        &[149_491, 747_451, 34_233_211],
    ] {
        let n = primes.iter().product();
        assert!(!is_prime(n), "{n}");
        assert_eq!(factorize(n), with_exponents(primes));
    }
}

#[test]
fn the_top_of_the_range() {
    let below_2_to_64: Vec<u64> = (1..=363).filter(|k| is_prime(u64::MAX - k + 1)).collect();
    assert_eq!(
        below_2_to_64,
        [59, 83, 95, 179, 189, 257, 279, 323, 353, 363]
    );
    let fermat_factors = [3, 5, 17, 257, 641, 65_537, 6_700_417];
    assert_eq!(factorize(u64::MAX), with_exponents(&fermat_factors));
}

#[test]
fn products_of_equally_large_primes_come_apart() {
    let rng = Rng::seeded(2);
    for count in [2, 3, 4, 6, 9].repeat(8) {
        let bits = 64 / count;
        let prime = || {
            let top = rng.range(1_u64 << (bits - 1)..1 << bits);
            let mut below = (0..top).rev();
            below.find(|&n| by_trial_division(n) == [n]).unwrap()
        };
        for primes in [rng.vec(count, prime), vec![prime(); count]] {
            assert_eq!(factorize(primes.iter().product()), with_exponents(&primes));
        }
    }
}

#[test]
fn numbers_out_of_range_are_refused() {
    let sieve = Sieve::new(10);
    assert!(panic_message(|| sieve.is_prime(12)).contains("12 is above the sieve's limit of 10"));
    assert!(panic_message(|| sieve.factorize(11)).contains("11 is above"));
    assert!(panic_message(|| sieve.factorize(0)).contains("0 has no"));
    assert!(panic_message(|| factorize(0)).contains("0 has no"));
    assert!(panic_message(|| Sieve::new(1 << 32)).contains("below 2^32"));
}
