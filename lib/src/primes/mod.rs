//! Primes: a [`Sieve`] for many small numbers, [`is_prime`] and [`factorize`] for any `u64`, and
//! ranges, counts and sums far beyond a sieve.

mod large;
mod montgomery;
mod segments;
mod sieve;
mod sums;

pub use large::{factorize, is_prime};
pub use segments::primes_between;
pub use sieve::Sieve;
pub use sums::{multiplicative_sums, prime_count, prime_sums, QuotientTable};

pub(crate) use montgomery::Montgomery;

/// Counts one more `prime`, which is no smaller than any before it.
fn push_factor<T: PartialEq>(factors: &mut Vec<(T, u32)>, prime: T) {
    match factors.last_mut() {
        Some((last, exponent)) if *last == prime => *exponent += 1,
        _ => factors.push((prime, 1)),
    }
}
