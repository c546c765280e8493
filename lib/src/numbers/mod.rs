//! Plain integers: divisors, congruences, quotients and bits.

mod digits;
mod divisors;
mod euclid;
mod floors;
mod fraction;
mod real;
mod rounding;
mod xor_basis;

pub use digits::{digits, from_digits};
pub use divisors::{divisors, mobius, mobius_table, totient, totient_table};
pub use euclid::{chinese_remainder, extended_gcd, gcd, lcm};
pub use floors::{floor_sum, integer_root, min_of_mod, quotient_blocks};
pub use fraction::Fraction;
pub use real::Real;
pub use rounding::{ceil_div, floor_div, floor_sqrt};
pub use xor_basis::XorBasis;
