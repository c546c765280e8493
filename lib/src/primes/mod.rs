//! Primes: a [`Sieve`] for many small numbers.

mod sieve;

pub use sieve::Sieve;
