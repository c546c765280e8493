//! The time that a search has left.

use std::time::Instant;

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
