//! Number theory and algebra, against brute forces on many tiny inputs.

mod convolutions;
mod linear;
mod numbers;

#[path = "../support/mod.rs"]
mod support;

use cplib::random::Rng;
use support::*;
