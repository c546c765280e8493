//! A sorted list, kept in short pieces.

use std::fmt;
use std::iter::Flatten;
use std::ops::{Bound::Unbounded, RangeBounds};

/// A bucket is halved when it grows past twice this.
const BUCKET: usize = 128;

/// A sorted collection that allows repeats, and finds a value by its rank and a rank by its value.
///
/// A question costs O(log n). A change also moves up to 256 values, and takes an amortised
/// n / 16,384 steps, which is little up to several million values.
///
/// ```
/// let mut scores: cplib::structures::Multiset<i32> = [30, 10, 30].into_iter().collect();
/// scores.insert(20);
/// assert_eq!((scores.nth(1), scores.count_below(&30), scores.count(&30)), (Some(&20), 2, 2));
/// assert_eq!((scores.at_most(&29), scores.at_least(&31)), (Some(&20), None));
/// assert!(scores.remove(&30) && scores.range(15..).eq(&[20, 30]));
/// assert_eq!((scores.pop_first(), scores.last()), (Some(10), Some(&30)));
/// ```
#[derive(Clone)]
pub struct Multiset<T> {
    /// None is empty.
    buckets: Vec<Vec<T>>,
    /// The last value of each bucket.
    lasts: Vec<T>,
    /// A Fenwick tree: entry `i` counts the values in the buckets `i & (i + 1)..=i`.
    counts: Vec<usize>,
    len: usize,
}

impl<T: Ord + Clone> Multiset<T> {
    /// An empty one.
    pub fn new() -> Self {
        Self::from_iter([])
    }

    /// How many values there are, with repeats.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds one copy.
    pub fn insert(&mut self, value: T) {
        let Some(last) = self.buckets.len().checked_sub(1) else {
            return *self = Self::from_iter([value]);
        };
        let index = self.lasts[..last].partition_point(|other| *other <= value);
        let bucket = &mut self.buckets[index];
        bucket.insert(bucket.partition_point(|other| *other <= value), value);
        self.changed(index, 1);
    }

    /// Takes out one copy, and says whether there was one.
    pub fn remove(&mut self, value: &T) -> bool {
        let place = self.first_not(|other| other < value);
        self.get(place) == Some(value) && self.take(place).is_some()
    }

    /// Takes out all copies, and says how many there were. Each costs a change.
    pub fn remove_all(&mut self, value: &T) -> usize {
        std::iter::from_fn(|| self.remove(value).then_some(())).count()
    }

    /// Takes out the value with this rank.
    pub fn remove_nth(&mut self, rank: usize) -> Option<T> {
        self.take(self.place(rank))
    }

    /// Takes out the smallest value.
    pub fn pop_first(&mut self) -> Option<T> {
        self.take((0, 0))
    }

    /// Takes out the largest value.
    pub fn pop_last(&mut self) -> Option<T> {
        let offset = self.buckets.last()?.len() - 1;
        self.take((self.buckets.len() - 1, offset))
    }

    /// Takes out all values.
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// The smallest value, in O(1).
    pub fn first(&self) -> Option<&T> {
        self.get((0, 0))
    }

    /// The largest value, in O(1).
    pub fn last(&self) -> Option<&T> {
        self.lasts.last()
    }

    /// Whether there is a copy.
    pub fn contains(&self, value: &T) -> bool {
        self.at_least(value) == Some(value)
    }

    /// How many copies there are.
    pub fn count(&self, value: &T) -> usize {
        self.count_at_most(value) - self.count_below(value)
    }

    /// How many values are smaller: the rank of the first copy.
    pub fn count_below(&self, value: &T) -> usize {
        self.rank(self.first_not(|other| other < value))
    }

    /// How many values are smaller or equal.
    pub fn count_at_most(&self, value: &T) -> usize {
        self.rank(self.first_not(|other| other <= value))
    }

    /// How many values lie in a range.
    pub fn count_in(&self, range: impl RangeBounds<T>) -> usize {
        let [start, end] = self.places(range);
        self.rank(end) - self.rank(start)
    }

    /// The value with this rank, where the smallest has rank 0.
    pub fn nth(&self, rank: usize) -> Option<&T> {
        self.get(self.place(rank))
    }

    /// The smallest value that is not smaller than this.
    pub fn at_least(&self, value: &T) -> Option<&T> {
        self.get(self.first_not(|other| other < value))
    }

    /// The largest value that is not larger than this.
    pub fn at_most(&self, value: &T) -> Option<&T> {
        self.before(self.first_not(|other| other <= value))
    }

    /// The smallest value that is larger than this.
    pub fn above(&self, value: &T) -> Option<&T> {
        self.get(self.first_not(|other| other <= value))
    }

    /// The largest value that is smaller than this.
    pub fn below(&self, value: &T) -> Option<&T> {
        self.before(self.first_not(|other| other < value))
    }

    /// The values, ascending. O(1) each.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.buckets.iter().flatten()
    }

    /// The values that lie in a range, ascending. O(1) each.
    pub fn range(&self, range: impl RangeBounds<T>) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let [start, end] = self.places(range);
        (start.0..self.buckets.len().min(end.0 + 1)).flat_map(move |index| {
            let bucket = &self.buckets[index];
            let from = if index == start.0 { start.1 } else { 0 };
            &bucket[from..if index == end.0 { end.1 } else { bucket.len() }]
        })
    }

    /// Where a range of values starts and ends.
    fn places(&self, range: impl RangeBounds<T>) -> [(usize, usize); 2] {
        let start = self.first_not(|value| !(range.start_bound(), Unbounded).contains(value));
        let end = self.first_not(|value| (Unbounded, range.end_bound()).contains(value));
        [start, end.max(start)]
    }

    /// Where the value with this rank is.
    fn place(&self, mut rank: usize) -> (usize, usize) {
        let mut index = 0;
        for bit in (0..=self.counts.len().max(1).ilog2()).rev() {
            let count = *self
                .counts
                .get(index + (1 << bit) - 1)
                .unwrap_or(&usize::MAX);
            if count <= rank {
                (index, rank) = (index + (1 << bit), rank - count);
            }
        }
        (index, rank)
    }

    fn before(&self, place: (usize, usize)) -> Option<&T> {
        match place {
            (index, 0) => self.lasts.get(index.checked_sub(1)?),
            (index, offset) => self.get((index, offset - 1)),
        }
    }

    fn take(&mut self, (index, offset): (usize, usize)) -> Option<T> {
        let value = self.buckets.get_mut(index)?.remove(offset);
        self.changed(index, -1);
        Some(value)
    }

    /// A bucket, perhaps past the last, and an offset in it.
    fn first_not(&self, before: impl Fn(&T) -> bool) -> (usize, usize) {
        let index = self.lasts.partition_point(&before);
        let bucket = self.buckets.get(index);
        (
            index,
            bucket.map_or(0, |values| values.partition_point(before)),
        )
    }

    fn get(&self, (index, offset): (usize, usize)) -> Option<&T> {
        self.buckets.get(index)?.get(offset)
    }

    fn rank(&self, (mut index, mut rank): (usize, usize)) -> usize {
        while index > 0 {
            rank += self.counts[index - 1];
            index &= index - 1;
        }
        rank
    }

    fn changed(&mut self, mut index: usize, change: isize) {
        self.len = self.len.wrapping_add_signed(change);
        let bucket = &mut self.buckets[index];
        let Some(last) = bucket.last() else {
            self.buckets.remove(index);
            self.lasts.remove(index);
            return self.recount();
        };
        self.lasts[index].clone_from(last);
        if bucket.len() > 2 * BUCKET {
            let upper = bucket.split_off(BUCKET);
            self.lasts.insert(index, bucket[BUCKET - 1].clone());
            self.buckets.insert(index + 1, upper);
            return self.recount();
        }
        while let Some(count) = self.counts.get_mut(index) {
            *count = count.wrapping_add_signed(change);
            index |= index + 1;
        }
    }

    fn recount(&mut self) {
        self.counts.clear();
        self.counts.extend(self.buckets.iter().map(Vec::len));
        for index in 0..self.counts.len() {
            let count = self.counts[index];
            if let Some(wider) = self.counts.get_mut(index | (index + 1)) {
                *wider += count;
            }
        }
    }
}

impl<T: Ord + Clone> Default for Multiset<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord + Clone> FromIterator<T> for Multiset<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        let pieces = || values.chunks(BUCKET);
        let mut set = Self {
            buckets: pieces().map(<[T]>::to_vec).collect(),
            lasts: pieces().flat_map(<[T]>::last).cloned().collect(),
            counts: Vec::new(),
            len: values.len(),
        };
        set.recount();
        set
    }
}

impl<T: Ord + Clone> Extend<T> for Multiset<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.insert(value));
    }
}

impl<T> IntoIterator for Multiset<T> {
    type Item = T;
    type IntoIter = Flatten<std::vec::IntoIter<Vec<T>>>;
    fn into_iter(self) -> Self::IntoIter {
        self.buckets.into_iter().flatten()
    }
}

impl<'a, T> IntoIterator for &'a Multiset<T> {
    type Item = &'a T;
    type IntoIter = Flatten<std::slice::Iter<'a, Vec<T>>>;
    fn into_iter(self) -> Self::IntoIter {
        self.buckets.iter().flatten()
    }
}

impl<T: PartialEq> PartialEq for Multiset<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len == other.len && self.into_iter().eq(other)
    }
}

impl<T: Eq> Eq for Multiset<T> {}

impl<T: fmt::Debug> fmt::Debug for Multiset<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_set().entries(self).finish()
    }
}
