//! A library for programming contests: fast IO, algorithms and data structures. Start with
//! [`prelude`].
//!
//! It needs only std, means the same in editions 2021 and 2024, and compiles on Rust 1.75.

pub mod annealing;
#[cfg(feature = "ac-library-rs")]
mod atcoder;
mod barrett;
pub mod beam;
pub mod bits;
pub mod combinatorics;
pub mod convolutions;
mod debug;
mod foreign;
pub mod games;
pub mod geometry;
pub mod graph;
pub mod grid;
mod hashing;
mod improve;
pub mod io;
pub mod jury;
pub mod linear;
pub mod maps;
pub mod modular;
mod ntt;
pub mod numbers;
mod pages;
#[doc(hidden)]
pub mod parameter;
pub mod polynomial;
pub mod prelude;
pub mod primes;
pub mod random;
mod ranges;
mod recursion;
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

#[doc(hidden)]
pub use {recursion::Memo, stack::extend_stack, stack::is_stack_low};
