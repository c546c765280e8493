//! Arithmetic modulo a constant or a number from the input.
//!
//! ```
//! use cplib::modular::{Factorials, ModInt1000000007 as Mint};
//! let factorials = Factorials::new(10);
//! let five_heads: Mint = factorials.binomial(10, 5) / Mint::from(2).pow(10);
//! assert_eq!(five_heads * 256, Mint::from(63));
//! ```

mod factorials;
mod integer;
mod inverses;
mod modulus;

pub use factorials::Factorials;
pub use integer::{DynModInt, ModInt, ModInt1000000007, ModInt998244353, Residue};
pub use inverses::{inverse, inverse_table, inverses};
pub use modulus::{Constant, Dynamic, Modulus};
