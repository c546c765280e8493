//! A library for programming contests: fast IO, modular arithmetic, primes and game theory.
//!
//! It uses only std, means the same in editions 2021 and 2024, and compiles on Rust 1.75.

#[cfg(feature = "ac-library-rs")]
mod atcoder;
mod debug;
pub mod games;
mod improve;
pub mod io;
pub mod jury;
pub mod modular;
pub mod prelude;
pub mod primes;
pub mod random;
#[cfg(feature = "sources")]
pub mod sources;
mod stack;

pub use debug::IS_LOCAL;
pub use improve::Improve;
pub use stack::with_stack;
