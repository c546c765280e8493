//! The source of fresh randomness, which is never recorded.

use std::collections::HashMap;

/// SplitMix64: neighbouring seeds give unrelated streams.
pub(super) struct Noise(pub(super) u64);

impl Noise {
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Uniform in `0..=max`, by rejection, so without the bias of a remainder.
    pub(super) fn up_to(&mut self, max: u64) -> u64 {
        let mask = u64::MAX.checked_shr(max.leading_zeros()).unwrap_or(0);
        loop {
            let value = self.next() & mask;
            if value <= max {
                return value;
            }
        }
    }

    pub(super) fn index(&mut self, len: usize) -> usize {
        self.up_to(len as u64 - 1) as usize
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.index(last + 1));
        }
    }
}

/// Deals `0..=max` in random order: a Fisher-Yates shuffle that stores only the moved cards.
pub(super) struct Deck {
    max: u64,
    dealt: u64,
    moved: HashMap<u64, u64>,
}

impl Deck {
    pub(super) fn new(max: u64) -> Self {
        Self {
            max,
            dealt: 0,
            moved: HashMap::new(),
        }
    }

    pub(super) fn deal(&mut self, noise: &mut Noise) -> u64 {
        let place = self.dealt + noise.up_to(self.max - self.dealt);
        let top = self.moved.get(&self.dealt).copied().unwrap_or(self.dealt);
        self.dealt += 1;
        self.moved.insert(place, top).unwrap_or(place)
    }
}
