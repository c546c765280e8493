//! Polynomial hashes modulo 2^61 - 1. The base is drawn once a run, so no prepared test can aim at it.

use std::collections::hash_map::RandomState;
use std::hash::BuildHasher;
use std::ops::{Add, RangeBounds};
use std::sync::OnceLock;

use crate::ranges::within;

const PRIME: u64 = (1 << 61) - 1;

fn base() -> u64 {
    static BASE: OnceLock<u64> = OnceLock::new();
    *BASE.get_or_init(|| 2 + RandomState::new().hash_one(0) % (PRIME - 3))
}

/// `a * b + c`, each below the prime.
#[inline]
fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    let exact = u128::from(a) * u128::from(b) + u128::from(c);
    let folded = (exact >> 61) as u64 + (exact as u64 & PRIME);
    folded.min(folded.wrapping_sub(PRIME))
}

/// Stands for a text within one run. Two texts of up to n letters collide with a chance of about n
/// in 2^61. `+` joins two in O(1), and the default is the empty text, so it fits a segment tree.
///
/// A letter is a byte, a `char` or an unsigned integer below 2^61 - 1.
///
/// ```
/// use cplib::strings::TextHash;
/// assert_eq!(TextHash::of(b"ab") + TextHash::of(b"c"), TextHash::of(b"abc"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextHash {
    value: u64,
    /// The base to the text's length.
    power: u64,
}

impl TextHash {
    /// In O(n). Panics on a letter that is negative or too large.
    pub fn of(text: &[impl Copy + TryInto<u64>]) -> Self {
        text.iter()
            .fold(Self::default(), |hash, &next| hash + Self::letter(next))
    }

    #[inline]
    fn letter(letter: impl TryInto<u64>) -> Self {
        let value = letter.try_into().unwrap_or(PRIME);
        assert!(value < PRIME, "a letter must lie in 0..2^61 - 1");
        let power = base();
        Self { value, power }
    }
}

impl Default for TextHash {
    fn default() -> Self {
        Self { value: 0, power: 1 }
    }
}

impl Add for TextHash {
    type Output = Self;
    #[inline]
    fn add(self, next: Self) -> Self {
        Self {
            value: multiply_add(self.value, next.power, next.value),
            power: multiply_add(self.power, next.power, 0),
        }
    }
}

/// The [`TextHash`] of any range of a text in O(1), after O(n). A range that leaves the text panics.
///
/// ```
/// let hashes = cplib::strings::PrefixHashes::new(b"banana");
/// assert_eq!(hashes.get(1..4), hashes.get(3..));
/// assert_eq!(hashes.common_prefix(1, &hashes, 3), 3);
/// ```
#[derive(Clone, Debug)]
pub struct PrefixHashes(Vec<TextHash>);

impl PrefixHashes {
    /// With the panics of [`TextHash::of`].
    pub fn new(text: &[impl Copy + TryInto<u64>]) -> Self {
        let mut prefixes = vec![TextHash::default(); text.len() + 1];
        for (index, &letter) in text.iter().enumerate() {
            prefixes[index + 1] = prefixes[index] + TextHash::letter(letter);
        }
        Self(prefixes)
    }

    /// The hash of the letters in the range.
    #[inline]
    #[track_caller]
    pub fn get(&self, range: impl RangeBounds<usize>) -> TextHash {
        let range = within(range, self.0.len() - 1);
        let power = self.0[range.len()].power;
        let value = multiply_add(
            self.0[range.start].value,
            PRIME - power,
            self.0[range.end].value,
        );
        TextHash { value, power }
    }

    /// For how many letters this text from `start` agrees with `other` from `other_start`. O(log n).
    #[track_caller]
    pub fn common_prefix(&self, start: usize, other: &Self, other_start: usize) -> usize {
        let rest = within(start.., self.0.len() - 1).len();
        let (mut low, mut high) = (0, rest.min(within(other_start.., other.0.len() - 1).len()));
        while low < high {
            let length = (low + high).div_ceil(2);
            if self.get(start..start + length) == other.get(other_start..other_start + length) {
                low = length;
            } else {
                high = length - 1;
            }
        }
        low
    }
}
