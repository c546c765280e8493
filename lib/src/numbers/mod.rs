//! Integers: divisors, congruences, quotients, bits, the Stern-Brocot tree and [`BigInt`].

mod big;
mod digits;
mod divisors;
mod euclid;
mod floors;
mod fraction;
mod real;
mod rounding;
mod stern_brocot;
mod xor_basis;

pub use big::BigInt;
pub use digits::{digits, from_digits};
pub use divisors::{divisors, mobius, mobius_table, totient, totient_table};
pub use euclid::{chinese_remainder, extended_gcd, gcd, lcm};
pub use floors::{floor_sum, integer_root, min_of_mod, quotient_blocks};
pub use fraction::Fraction;
pub use real::Real;
pub use rounding::{ceil_div, floor_div, floor_sqrt};
pub use stern_brocot::{search_fractions, stern_brocot_node, stern_brocot_path};
pub use xor_basis::XorBasis;
