//! Longest common subsequences with every substring at once, by Alves, Cáceres and Song's thresholds.

use std::ops::RangeBounds;

use crate::ranges::within;

/// The length of a longest common subsequence of any prefix of one text and any substring of another.
/// With the second text doubled, that compares all its rotations.
///
/// ```
/// let lcs = cplib::strings::SubstringLcs::new(b"abc", b"cabcab");
/// assert_eq!([0, 1, 2].map(|shift| lcs.length(3, shift..shift + 3)), [2, 3, 2]);
/// ```
#[derive(Clone, Debug)]
pub struct SubstringLcs {
    /// For each prefix and each letter of the second text, the least start of a substring whose result
    /// that letter lengthens.
    thresholds: Vec<Vec<u16>>,
}

impl SubstringLcs {
    /// O(nm) time, and 2nm bytes. Panics if `second` has more than 65,535 letters.
    #[track_caller]
    pub fn new<T: PartialEq>(first: &[T], second: &[T]) -> Self {
        let width = u16::try_from(second.len()).expect("the second text is too long");
        let mut thresholds = vec![Vec::from_iter(1..=width)];
        for (i, letter) in first.iter().enumerate() {
            let (mut row, mut carried) = (thresholds[i].clone(), 0);
            for (threshold, other) in row.iter_mut().zip(second) {
                let swaps = (letter == other) | (carried > *threshold);
                (*threshold, carried) = if swaps {
                    (carried, *threshold)
                } else {
                    (*threshold, carried)
                };
            }
            thresholds.push(row);
        }
        Self { thresholds }
    }

    /// The result for `first[..prefix]` and `second[range]`. O(the range's length), in a loop that
    /// compiles to vector instructions. Panics if either leaves its text.
    #[track_caller]
    pub fn length(&self, prefix: usize, range: impl RangeBounds<usize>) -> usize {
        let row = &self.thresholds[prefix];
        let range = within(range, row.len());
        let start = range.start as u16;
        let gains = row[range]
            .iter()
            .map(|&threshold| u16::from(threshold <= start));
        gains.sum::<u16>().into()
    }
}
