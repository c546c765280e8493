//! Number theory and algebra, against brute forces on many tiny inputs.

mod big;
mod combinatorics;
mod convolutions;
mod linear;
mod numbers;
mod polynomial;

#[path = "../support/mod.rs"]
mod support;

use cplib::random::Rng;
use support::*;
