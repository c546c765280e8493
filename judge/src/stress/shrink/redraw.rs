//! The way out of a dead end: a smaller failure need not resemble the one at hand.

use super::{Draw, Shrinker, Trial};
use crate::stress::draws::fingerprint;

const ATTEMPTS: usize = 300;
/// Small values collide often, and collisions are what most bugs need.
const CEILINGS: [u64; 6] = [1, 2, 3, 5, 9, u64::MAX];

impl<T: Trial> Shrinker<'_, T> {
    /// Tries fresh values under sizes that are no larger than the present ones.
    pub(super) fn redraw(&mut self) {
        let (best, sizes) = (self.best.clone(), self.sizes.clone());
        let candidates = (0..ATTEMPTS).map(|attempt| {
            let ceiling = CEILINGS[attempt % CEILINGS.len()];
            let redrawn = |(place, draw): (usize, &Draw)| {
                let is_size = sizes.contains(&draw.site);
                let max = if is_size {
                    draw.value
                } else {
                    draw.max.min(ceiling)
                };
                let value = fingerprint((attempt, place)) % max.saturating_add(1);
                Draw { value, ..*draw }
            };
            best.draws.iter().enumerate().map(redrawn).collect()
        });
        self.adopt_first(candidates);
    }
}
