//! Data structures, trees and graphs, against brute forces on many tiny inputs.

mod graph;
mod structures;
mod tree;

#[path = "../support/mod.rs"]
mod support;

use std::ops::Range;

use cplib::random::Rng;
use support::*;
