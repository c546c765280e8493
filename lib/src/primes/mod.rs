//! Primes: a [`Sieve`] for many small numbers, and [`is_prime`] and [`factorize`] for any `u64`.

mod large;
mod montgomery;
mod sieve;

pub use large::{factorize, is_prime};
pub use sieve::Sieve;

pub(crate) use montgomery::Montgomery;

/// Counts one more `prime`, which is no smaller than any before it.
fn push_factor<T: PartialEq>(factors: &mut Vec<(T, u32)>, prime: T) {
    match factors.last_mut() {
        Some((last, exponent)) if *last == prime => *exponent += 1,
        _ => factors.push((prime, 1)),
    }
}
