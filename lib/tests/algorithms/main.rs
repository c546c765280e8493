//! Sequences, strings and geometry, against brute forces on many tiny inputs.

mod convex;
mod everyday;
mod geometry;
mod real_geometry;
mod recursion;
mod sequences;
mod strings;
mod suffixes;

#[path = "../support/mod.rs"]
mod support;

use cplib::random::Rng;
use support::*;
