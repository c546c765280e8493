//! The sum of Euler's totient up to a number.
//!
//! Input: 10
//! Output: 32
use cplib::modular::ModInt998244353 as Mint;
use cplib::prelude::*;
use cplib::primes::{multiplicative_sums, prime_sums};

fn main() {
    input! { n: u64 }
    let counts = prime_sums(n, |x| x);
    let sums = prime_sums(n, |x| Mint::new(x as u128 * (x as u128 + 1) / 2));
    let on_power = |p: u64, e| Mint::new((p - 1) * p.pow(e - 1));
    outln!(multiplicative_sums(n, |x| sums[x] - counts[x], on_power)[n]);
}
