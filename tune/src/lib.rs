//! Searches a noisy program's parameters in few runs. It starts no program, and prints nothing.
//!
//! A [`Study`] proposes [`Round`]s. A round runs a few settings on the same few inputs, so how hard
//! an input is cancels out. Only the best setting so far is sure to be run again. The others are
//! chosen by a Gaussian process over all earlier rounds, in which a setting also learns from its
//! neighbours. The last round runs the winner and the defaults on inputs that the search has not
//! seen, which gives a [`Comparison`] that the search's luck has no part in.
//!
//! ```
//! use cpw_tune::{Objective, Study};
//! let mut study = Study::new(vec!["0..=100".parse()?], vec![80.0], Objective::Max, 200, 100);
//! while let Some(round) = study.next_round() {
//!     let score = |(x, input): (&[f64], usize)| 1e4 + input as f64 - (x[0] - 30.0).powi(2);
//!     let scores = round.runs().map(score).map(Some).collect();
//!     study.record(round, scores);
//! }
//! assert!((study.best()[0] - 30.0).abs() <= 2.0);
//! # Ok::<(), String>(())
//! ```

mod comparison;
mod model;
mod proposal;
mod range;
mod study;

pub use comparison::{Comparison, Finding, Objective};
pub use range::Range;
pub use study::{Round, Stage, Study, Trial};
