//! A library for programming contests: fast IO, and the algorithms that ac-library-rs lacks.
//!
//! It needs only std, means the same in editions 2021 and 2024, and compiles on Rust 1.75.

pub mod annealing;
#[cfg(feature = "ac-library-rs")]
mod atcoder;
pub mod beam;
pub mod convolutions;
mod debug;
pub mod games;
pub mod geometry;
pub mod graph;
pub mod grid;
mod hashing;
mod improve;
pub mod io;
pub mod jury;
pub mod linear;
pub mod modular;
pub mod numbers;
mod pages;
#[doc(hidden)]
pub mod parameter;
pub mod prelude;
pub mod primes;
pub mod random;
mod ranges;
pub mod sequences;
#[cfg(feature = "sources")]
pub mod sources;
mod stack;
pub mod strings;
pub mod structures;
pub mod tree;
mod vectorize;

pub use debug::IS_LOCAL;
pub use improve::Improve;
pub use stack::with_stack;
