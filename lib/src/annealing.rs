//! A quick random generator and a clock, for searches that run until the time is up.
//!
//! ```
//! use cplib::annealing::{Clock, FastRng};
//! let (clock, mut rng) = (Clock::start(0.01), FastRng::seeded(1));
//! let score = |x: usize| -(x as f64 - 70.0).abs();
//! let (mut x, mut best) = (0, score(0));
//! while let Some(temperature) = clock.temperature(10.0, 0.01) {
//!     for _ in 0..100 {
//!         let next = rng.below(100);
//!         if rng.accepts(score(next) - score(x), temperature) {
//!             x = next;
//!             best = best.max(score(x));
//!         }
//!     }
//! }
//! println!("{best}");
//! ```

use std::time::Instant;

/// A generator for inner loops: one multiplication a draw (wyrand), and a period of 2^64.
///
/// A seed gives the same values on every machine. Every method is O(1) unless it says otherwise.
/// Generators of tests use [`Rng`](crate::random::Rng), which can shrink.
#[derive(Clone, Debug)]
pub struct FastRng(u64);

impl FastRng {
    /// Any seed will do, 0 too.
    pub fn seeded(seed: u64) -> Self {
        Self(seed)
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    /// A number in `0..limit`, uniform up to a bias of `limit` in 2^64. Panics on 0.
    #[inline]
    #[track_caller]
    pub fn below(&mut self, limit: usize) -> usize {
        assert!(limit > 0, "no number is below 0");
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    /// A uniform number in `0.0..1.0`.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Whether to take a move that raises the score by `gain`: always if that is not negative, and
    /// otherwise with the probability `exp(gain / temperature)`.
    #[inline]
    pub fn accepts(&mut self, gain: f64, temperature: f64) -> bool {
        gain >= 0.0 || self.fraction() < (gain / temperature).exp()
    }

    /// Puts the items in random order, in O(their number).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A budget of wall time. Each look asks the system, so take many steps between two.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    start: Instant,
    seconds: f64,
}

impl Clock {
    /// Starts now. Make it first in `main`, as the judge counts the reading too.
    pub fn start(seconds: f64) -> Self {
        let start = Instant::now();
        Self { start, seconds }
    }

    /// The share of the time that has passed, in `0.0..1.0`, or `None` once it is up.
    pub fn progress(&self) -> Option<f64> {
        let passed = self.start.elapsed().as_secs_f64();
        (passed < self.seconds).then(|| passed / self.seconds)
    }

    /// Falls geometrically from `hot` to `cold`, both positive, and is `None` once the time is up.
    pub fn temperature(&self, hot: f64, cold: f64) -> Option<f64> {
        Some(hot * (cold / hot).powf(self.progress()?))
    }
}
