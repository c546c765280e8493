//! Lyndon words, which are less than all their other rotations, and the repetitions that they reveal.

use std::ops::Range;

use super::suffix_array::SuffixArray;
use crate::sequences::{last_true, nearest_after};

/// The only way to cut `text` into Lyndon words that never increase. O(n), by Duval's algorithm.
///
/// ```
/// use cplib::strings::{least_rotation, lyndon_factors};
/// assert_eq!(lyndon_factors(b"banana"), [0..1, 1..3, 3..5, 5..6]);
/// assert_eq!(least_rotation(b"banana"), 5);
/// ```
pub fn lyndon_factors<T: Ord>(text: &[T]) -> Vec<Range<usize>> {
    let (mut factors, mut start) = (Vec::new(), 0);
    while start < text.len() {
        let (period, end) = repeated_word(start..text.len(), |i| &text[i]);
        while start + period <= end {
            factors.push(start..start + period);
            start += period;
        }
    }
    factors
}

/// The first `k` for which `rotate_left(k)` gives the least text. O(n).
pub fn least_rotation<T: Ord>(text: &[T]) -> usize {
    let (n, mut start) = (text.len(), 0);
    let mut best = 0;
    while start < n {
        best = start;
        let (period, end) = repeated_word(start..2 * n, |i| &text[if i < n { i } else { i - n }]);
        start += (end - start) / period * period;
    }
    best
}

/// The length of the Lyndon word that starts the range, and where its repeats stop, perhaps midway.
fn repeated_word<T: Ord>(range: Range<usize>, letter: impl Fn(usize) -> T) -> (usize, usize) {
    let mut period = 1;
    for end in range.start + 1..range.end {
        match letter(end - period).cmp(&letter(end)) {
            std::cmp::Ordering::Less => period = end + 1 - range.start,
            std::cmp::Ordering::Equal => {}
            std::cmp::Ordering::Greater => return (period, end),
        }
    }
    (period, range.end)
}

/// A repetition `text[start..end]`: it is at least twice as long as its least period, and a letter more
/// on either side would break that period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Run {
    /// The least period.
    pub period: usize,
    /// The index of the first letter.
    pub start: usize,
    /// The index after the last letter.
    pub end: usize,
}

/// All runs, sorted. There are fewer than n, and every square lies in one. O(n log n).
///
/// ```
/// use cplib::strings::{runs, Run};
/// assert_eq!(runs(b"banana"), [Run { period: 2, start: 1, end: 6 }]);
/// ```
pub fn runs<T: Copy + Ord + TryInto<u64>>(text: &[T]) -> Vec<Run> {
    let (suffixes, mut runs) = (SuffixArray::new(text), Vec::new());
    // In the order of the letters or in its reverse, one rotation of a run's period is the longest Lyndon
    // word at its place. Such a word ends where the next lesser suffix starts.
    for is_less in [usize::lt, usize::gt] {
        for (i, j) in nearest_after(suffixes.ranks(), is_less)
            .into_iter()
            .enumerate()
        {
            let Some(j) = j else { continue };
            let (period, ahead) = (j - i, suffixes.common_prefix(i, j));
            let extends =
                |back: usize| back <= i && suffixes.common_prefix(i - back, j - back) >= back;
            // Only the run's first such word counts.
            if extends(period.saturating_sub(ahead)) && !extends(period) {
                let start = i - last_true(1..period, extends).unwrap_or(0);
                runs.push(Run {
                    period,
                    start,
                    end: j + ahead,
                });
            }
        }
    }
    runs.sort_unstable();
    runs.dedup();
    runs
}
