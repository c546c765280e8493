//! A quick random generator.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;

/// A generator for inner loops: one multiplication a draw (wyrand), and a period of 2^64.
///
/// A seed gives the same values on every machine. Every method is O(1) unless it says otherwise.
/// Generators of tests use [`Rng`](crate::random::Rng), which can shrink.
#[derive(Clone, Debug)]
pub struct FastRng(u64);

impl Default for FastRng {
    fn default() -> Self {
        Self::new()
    }
}

impl FastRng {
    /// Differs on each run, so that no prepared test can foresee it.
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(0))
    }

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
