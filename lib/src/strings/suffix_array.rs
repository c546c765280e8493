//! The sorted suffixes of a text.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::RangeBounds;

use super::induced_sort::sort_suffixes;
use crate::ranges::within;
use crate::sequences::{compress, inverse_permutation};
use crate::structures::SparseTable;

type Minima = SparseTable<u32, fn(u32, u32) -> u32>;

/// The suffixes of a text of bytes, `char`s or integers in dictionary order, with their common
/// prefixes. Each table is made when it is first needed.
///
/// ```
/// let banana = cplib::strings::SuffixArray::new(b"banana");
/// assert_eq!(banana.starts(), [5, 3, 1, 0, 4, 2]);
/// assert_eq!(banana.lcps(), [1, 3, 0, 0, 2]);
/// assert_eq!(banana.occurrences(b"ana"), [3, 1]);
/// assert_eq!(banana.common_prefix(1, 3), 3);
/// assert!(banana.compare(1..4, 0..2).is_lt());
/// ```
pub struct SuffixArray<'a, T> {
    text: &'a [T],
    starts: Vec<usize>,
    ranks: OnceCell<Vec<usize>>,
    lcps: OnceCell<Vec<usize>>,
    minima: OnceCell<Minima>,
}

impl<'a, T: Copy + Ord + TryInto<u64>> SuffixArray<'a, T> {
    /// O(n) for letters in `0..n + 256`, and O(n log n) for others. Panics on 2^32 letters or more.
    #[track_caller]
    pub fn new(text: &'a [T]) -> Self {
        assert!(u32::try_from(text.len()).is_ok(), "the text is too long");
        let small = |&letter: &T| {
            letter
                .try_into()
                .ok()
                .filter(|&code| code < text.len() as u64 + 256)
        };
        let codes: Option<Vec<u32>> = text
            .iter()
            .map(|letter| Some(small(letter)? as u32))
            .collect();
        let codes =
            codes.unwrap_or_else(|| compress(text).1.iter().map(|&rank| rank as u32).collect());
        let alphabet = codes.iter().max().map_or(0, |&code| code as usize + 1);
        let starts = sort_suffixes(&codes, alphabet);
        Self {
            text,
            starts: starts.iter().map(|&start| start as usize).collect(),
            ranks: OnceCell::new(),
            lcps: OnceCell::new(),
            minima: OnceCell::new(),
        }
    }

    /// Where each of the n suffixes starts, from the least.
    pub fn starts(&self) -> &[usize] {
        &self.starts
    }

    /// For each start, the place of its suffix in [`starts`](Self::starts). O(n) once.
    pub fn ranks(&self) -> &[usize] {
        self.ranks.get_or_init(|| inverse_permutation(&self.starts))
    }

    /// The length of the common prefix of each two neighbours in [`starts`](Self::starts). O(n) once.
    pub fn lcps(&self) -> &[usize] {
        self.lcps.get_or_init(|| {
            let (mut lcps, mut length) = (vec![0; self.text.len().saturating_sub(1)], 0);
            // Dropping a suffix's first letter shortens its match by at most one.
            for (start, &rank) in self.ranks().iter().enumerate() {
                if let Some(&next) = self.starts.get(rank + 1) {
                    let pairs = self.text[start + length..]
                        .iter()
                        .zip(&self.text[next + length..]);
                    length += pairs.take_while(|(a, b)| a == b).count();
                    lcps[rank] = length;
                }
                length = length.saturating_sub(1);
            }
            lcps
        })
    }

    /// The length of the common prefix of `text[a..]` and `text[b..]`. O(1), after O(n log n) once.
    /// Panics if either is above n.
    #[track_caller]
    pub fn common_prefix(&self, a: usize, b: usize) -> usize {
        let shorter = within(a.max(b).., self.text.len()).len();
        if a == b || shorter == 0 {
            return shorter;
        } else if self.text[a] != self.text[b] {
            return 0;
        }
        let minima = self.minima.get_or_init(|| {
            let lcps: Vec<u32> = self.lcps().iter().map(|&length| length as u32).collect();
            Minima::new(&lcps, u32::min)
        });
        let (a, b) = (self.ranks()[a], self.ranks()[b]);
        minima.fold(a.min(b)..a.max(b)) as usize
    }

    /// The dictionary order of two substrings, at the cost of [`common_prefix`](Self::common_prefix).
    /// Panics if a range leaves the text.
    #[track_caller]
    pub fn compare(&self, a: impl RangeBounds<usize>, b: impl RangeBounds<usize>) -> Ordering {
        let (a, b) = (within(a, self.text.len()), within(b, self.text.len()));
        let common = self
            .common_prefix(a.start, b.start)
            .min(a.len())
            .min(b.len());
        self.text[a].get(common).cmp(&self.text[b].get(common))
    }

    /// The starts of the suffixes that begin with `pattern`, in their order. O(its length · log n).
    pub fn occurrences(&self, pattern: &[T]) -> &[usize] {
        let first = self
            .starts
            .partition_point(|&start| self.text[start..] < *pattern);
        let rest = &self.starts[first..];
        &rest[..rest.partition_point(|&start| self.text[start..].starts_with(pattern))]
    }
}
