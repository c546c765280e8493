//! Counting: the classic sequences, and binomials for any modulus.
//!
//! A function takes the modular integer's type, as in `bell_numbers::<Mint>(n)`. Ordinary binomials
//! are in [`Factorials`](crate::modular::Factorials).

mod binomials;
mod sequences;
mod stirling;

pub use binomials::Binomials;
pub use sequences::{bell_numbers, bernoulli_numbers, derangements, factorial};
pub use sequences::{partition_numbers, power_table, subset_sum_counts};
pub use stirling::{stirling_first_column, stirling_first_row};
pub use stirling::{stirling_second_column, stirling_second_row};
