//! Data structures, trees and graphs, against brute forces on many tiny inputs.

mod basics;
mod convex;
mod flows;
mod folds;
mod forests;
mod graph;
mod hard_graphs;
mod plane;
mod sets;
mod tree;

#[path = "../support/mod.rs"]
mod support;

use std::ops::Range;

use cplib::random::Rng;
use support::*;
