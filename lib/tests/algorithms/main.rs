//! Sequences, strings and geometry, against brute forces on many tiny inputs.

mod everyday;
mod geometry;
mod recursion;
mod sequences;
mod strings;

#[path = "../support/mod.rs"]
mod support;

use cplib::random::Rng;
use support::*;
