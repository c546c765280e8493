//! Divisors and bits of plain integers. The Chinese remainder theorem and floor sums are in
//! ac-library-rs.

mod divisors;
mod euclid;
mod xor_basis;

pub use divisors::{divisors, mobius, mobius_table, totient, totient_table};
pub use euclid::{extended_gcd, gcd, lcm};
pub use xor_basis::XorBasis;
