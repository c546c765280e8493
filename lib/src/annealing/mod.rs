//! Simulated annealing, and its parts for a loop of your own: a clock and a quick generator.
//!
//! ```
//! use cplib::annealing::Annealing;
//! // Split the weights into two piles that differ as little as possible.
//! let weights = [8, 7, 6, 5, 4_i64];
//! let start = (vec![1; 5], 30_i64);
//! let best = Annealing::counted(10_000, 10.0, 0.5).minimize(start, 30, |(signs, gap), step| {
//!     let i = step.rng.below(5);
//!     let next = *gap - 2 * signs[i] * weights[i];
//!     if step.accepts(next.abs() - gap.abs()) {
//!         (signs[i], *gap) = (-signs[i], next);
//!     }
//! });
//! assert_eq!(best.score, 0);
//! ```

mod clock;
mod rng;
mod search;

pub use clock::Clock;
pub use rng::FastRng;
pub use search::{Annealed, Annealing, Moves, Score, Step};
