//! Convolutions over masks, over divisors and with `min`, and the transforms behind them.
//!
//! The ordinary one, over sums of indexes, is [`modular::convolution`](crate::modular::convolution).

mod divisors;
mod masks;
mod min_plus;
mod subsets;

pub use divisors::{divisor_mobius, divisor_zeta, multiple_mobius, multiple_zeta};
pub use divisors::{gcd_convolution, lcm_convolution};
pub use masks::{and_convolution, or_convolution, walsh_hadamard, xor_convolution};
pub use masks::{for_mask_pairs, subset_mobius, subset_zeta, superset_mobius, superset_zeta};
pub use min_plus::min_plus_convolution;
pub use subsets::{subset_convolution, subset_exp, subset_log};
