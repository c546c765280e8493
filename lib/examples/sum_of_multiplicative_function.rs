//! Sums of the multiplicative function with `f(p^e) = ae + bp`.
//!
//! Input: 2; 6 1 0; 4 0 1
//! Output: 7; 8
use cplib::modular::ModInt;
use cplib::primes::{multiplicative_sums, prime_sums};
use cplib::{prelude::*, print, println};

type Mint = ModInt<469_762_049>;

fn main() {
    buffer_output!();
    for (n, a, b) in read!([(u64, Mint, Mint)]) {
        let counts = prime_sums(n, |x| x);
        let sums = prime_sums(n, |x| Mint::new(x as u128 * (x as u128 + 1) / 2));
        outln!(multiplicative_sums(n, |x| a * counts[x] + b * sums[x], |p, e| a * e + b * p)[n]);
    }
}
