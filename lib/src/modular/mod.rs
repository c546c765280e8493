//! Arithmetic modulo a constant or a number from the input, with its convolutions and
//! linear recurrences.
//!
//! ```
//! use cplib::modular::{Factorials, ModInt1000000007 as Mint};
//! let factorials = Factorials::<Mint>::new(10);
//! let five_heads = factorials.binomial(10, 5) / Mint::from(2).pow(10);
//! assert_eq!(five_heads * 256, Mint::from(63));
//! ```

mod any;
mod convolution;
mod factorials;
mod integer;
mod inverses;
mod matrix;
mod modulus;
mod powers;
#[cfg(target_arch = "x86_64")]
mod product;
mod recurrences;
mod roots;
mod rows;

pub use crate::linear::{Matrix, Solutions};
pub use any::Modular;
pub use convolution::{convolution, exact_convolution, signed_convolution};
pub use factorials::{Factorials, HasModulus};
pub use integer::{DynModInt, ModInt, ModInt1000000007, ModInt998244353, Residue};
pub use inverses::{inverse, inverse_table, inverses};
pub use modulus::{Constant, Dynamic, Modulus};
pub use powers::{power, power_tower, primitive_root};
pub use recurrences::{find_recurrence, nth_term};
pub use roots::{logarithm, square_root};

pub(crate) use convolution::Spectrum;
pub(crate) use rows::{add_multiple, dot, folded, from_sum};
