//! A library for programming contests.

pub mod jury;
pub mod random;
