//! Matching with letters that match anything, by convolution.

use crate::modular::{convolution, ModInt998244353 as Mint};

/// For each place where `pattern` fits in `text`, whether it matches there. `wildcard` matches any letter,
/// on either side. It is exact, and takes O(n log n). Panics if the pattern has 10^8 letters or more.
///
/// ```
/// let matches = cplib::strings::wildcard_matches(b"ab?bb", b"?bb", b'?');
/// assert_eq!(matches, [true, true, true]);
/// assert_eq!(cplib::strings::wildcard_matches(b"abc", b"?c", b'?'), [false, true]);
/// ```
#[track_caller]
#[inline]
pub fn wildcard_matches(text: &[u8], pattern: &[u8], wildcard: u8) -> Vec<bool> {
    assert!(pattern.len() < 100_000_000, "the pattern is too long");
    let mut matches = vec![true; (text.len() + 1).saturating_sub(pattern.len())];
    if pattern.is_empty() || matches.is_empty() {
        return matches;
    }
    let letters = || {
        text.iter()
            .chain(pattern)
            .copied()
            .filter(|&letter| letter != wildcard)
    };
    let (low, high) = (letters().min().unwrap_or(0), letters().max().unwrap_or(0));
    // A match is where the squared differences sum to zero. That sum must stay below the modulus, so a
    // wide alphabet is compared one digit at a time.
    let base = (998_244_352.0 / pattern.len() as f64).sqrt() as u32 + 1;
    let mut unit = 1;
    while unit <= u32::from(high - low) {
        let mut sums = vec![Mint::new(0); matches.len()];
        for (power, factor) in [(0, 1), (1, -2), (2, 1)] {
            let table = |power: u32, factor: i32| -> Vec<Mint> {
                let digit = |letter: u8| u32::from(letter.wrapping_sub(low)) / unit % base;
                let term = |letter| {
                    Mint::new(
                        i32::from(letter != wildcard) * factor * digit(letter).pow(power) as i32,
                    )
                };
                (0..=255).map(term).collect()
            };
            let (left, right) = (table(power, factor), table(2 - power, 1));
            let a: Vec<Mint> = text.iter().map(|&letter| left[letter as usize]).collect();
            let b: Vec<Mint> = pattern
                .iter()
                .rev()
                .map(|&letter| right[letter as usize])
                .collect();
            for (sum, &term) in sums
                .iter_mut()
                .zip(&convolution(&a, &b)[pattern.len() - 1..])
            {
                *sum += term;
            }
        }
        matches
            .iter_mut()
            .zip(sums)
            .for_each(|(is_match, sum)| *is_match &= sum == Mint::new(0));
        unit *= base;
    }
    matches
}
