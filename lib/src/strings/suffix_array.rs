//! The sorted suffixes of a text.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::RangeBounds;

use super::induced_sort::sort_suffixes;
use crate::pages::large;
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
    /// O(n) for bytes and for letters in `0..n`, and O(n log n) for others. Panics on 2^32 letters or more.
    #[track_caller]
    pub fn new(text: &'a [T]) -> Self {
        assert!(u32::try_from(text.len()).is_ok(), "the text is too long");
        let code = |&letter: &T| letter.try_into().unwrap_or(u64::MAX);
        let sorted = match text.iter().map(code).max().unwrap_or(0) {
            0..=255 => sort_suffixes(
                &Vec::from_iter(text.iter().map(|letter| code(letter) as u8)),
                256,
            ),
            most if most < text.len() as u64 => sort_suffixes(
                &Vec::from_iter(text.iter().map(|letter| code(letter) as u32)),
                most as usize + 1,
            ),
            _ => sort_suffixes(
                &Vec::from_iter(compress(text).1.iter().map(|&rank| rank as u32)),
                text.len(),
            ),
        };
        let mut starts = large(text.len(), Vec::with_capacity);
        starts.extend(sorted.iter().map(|&start| start as usize));
        Self {
            text,
            starts,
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
            // For each start, first its next neighbour and then their match.
            let (text, mut length) = (self.text, 0);
            let mut matches = vec![text.len() as u32; text.len()];
            self.starts
                .windows(2)
                .for_each(|pair| matches[pair[0]] = pair[1] as u32);
            for (start, entry) in matches.iter_mut().enumerate() {
                let pairs = text[start + length..]
                    .iter()
                    .zip(&text[*entry as usize + length..]);
                length += pairs.take_while(|(a, b)| a == b).count();
                *entry = length as u32;
                // Dropping a suffix's first letter shortens its match by at most one.
                length = length.saturating_sub(1);
            }
            let mut lcps = large(text.len(), Vec::with_capacity);
            lcps.extend(self.starts.windows(2).map(|pair| matches[pair[0]] as usize));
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
