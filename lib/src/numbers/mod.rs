//! Plain integers: divisors, congruences, quotients and bits.

mod divisors;
mod euclid;
mod floors;
mod xor_basis;

pub use divisors::{divisors, mobius, mobius_table, totient, totient_table};
pub use euclid::{chinese_remainder, extended_gcd, gcd, lcm};
pub use floors::{floor_sum, integer_root, min_of_mod, quotient_blocks};
pub use xor_basis::XorBasis;
