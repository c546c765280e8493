//! Disjoint intervals, with values or without.

use std::collections::BTreeMap;
use std::ops::{Add, Bound, Range, Sub};

/// A value for some of the keys, kept as disjoint intervals that are as long as they can be.
///
/// Each method costs an amortised O(log n), for n intervals. An empty range changes nothing.
///
/// ```
/// let mut wall = cplib::structures::IntervalMap::new();
/// wall.assign(0..10, "white");
/// // Each change returns the pieces that it replaced.
/// assert_eq!(wall.assign(7..15, "red"), [(7..10, "white")]);
/// assert_eq!(wall.get(3), Some((0..7, &"white")));
/// ```
#[derive(Clone, Debug)]
pub struct IntervalMap<K, V> {
    /// From each interval's end to its start and value.
    by_end: BTreeMap<K, (K, V)>,
}

impl<K: Copy + Ord, V: Clone + PartialEq> IntervalMap<K, V> {
    /// With no values.
    pub fn new() -> Self {
        Self {
            by_end: BTreeMap::new(),
        }
    }

    /// The interval that holds the key, and its value.
    pub fn get(&self, key: K) -> Option<(Range<K>, &V)> {
        self.iter_from(key)
            .next()
            .filter(|piece| piece.0.start <= key)
    }

    /// Gives the range one value, and returns the pieces that it held before, ascending.
    pub fn assign(&mut self, range: Range<K>, value: V) -> Vec<(Range<K>, V)> {
        let Range { mut start, end } = range.clone();
        let pieces = self.remove(range);
        if start < end {
            if let Some(before) = self.by_end.get(&start).filter(|before| before.1 == value) {
                let old_end = std::mem::replace(&mut start, before.0);
                self.by_end.remove(&old_end);
            }
            match self.by_end.range_mut(end..).next() {
                Some((_, after)) if after.0 == end && after.1 == value => after.0 = start,
                _ => _ = self.by_end.insert(end, (start, value)),
            }
        }
        pieces
    }

    /// Leaves the range without values, and returns the pieces that it held, ascending.
    pub fn remove(&mut self, range: Range<K>) -> Vec<(Range<K>, V)> {
        let (mut pieces, mut done) = (Vec::new(), range.start);
        while done < range.end {
            let Some((old, value)) = self
                .iter_from(done)
                .next()
                .filter(|piece| piece.0.start < range.end)
            else {
                break;
            };
            let value = value.clone();
            if old.start < range.start {
                self.by_end.insert(range.start, (old.start, value.clone()));
            }
            match range.end < old.end {
                true => self.by_end.insert(old.end, (range.end, value.clone())),
                false => self.by_end.remove(&old.end),
            };
            pieces.push((old.start.max(range.start)..old.end.min(range.end), value));
            done = old.end;
        }
        pieces
    }

    /// The intervals and their values, ascending.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Range<K>, &V)> + ExactSizeIterator + Clone {
        self.by_end
            .iter()
            .map(|(&end, (start, value))| (*start..end, value))
    }

    /// The same, from the interval that holds the key or comes next after it.
    pub fn iter_from(&self, key: K) -> impl Iterator<Item = (Range<K>, &V)> + Clone {
        let later = self.by_end.range((Bound::Excluded(key), Bound::Unbounded));
        later.map(|(&end, (start, value))| (*start..end, value))
    }
}

impl<K: Copy + Ord, V: Clone + PartialEq> Default for IntervalMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

/// A set of integers, kept as disjoint intervals that are as long as they can be.
///
/// Each method costs an amortised O(log n), for n intervals. An empty range changes nothing. The
/// number of integers in the set must fit their type.
///
/// ```
/// let mut taken = cplib::structures::IntervalSet::new();
/// taken.insert(0..4);
/// assert_eq!(taken.insert(2..9), 5);
/// taken.remove(5..7);
/// assert_eq!((taken.mex(0), taken.interval(8), taken.count()), (5, Some(7..9), 7));
/// ```
#[derive(Clone, Debug, Default)]
pub struct IntervalSet<K: Copy + Ord> {
    map: IntervalMap<K, ()>,
    count: K,
}

impl<K: Copy + Ord + Default + Add<Output = K> + Sub<Output = K>> IntervalSet<K> {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts a range in, and says how many of its integers are new.
    pub fn insert(&mut self, range: Range<K>) -> K {
        let len = range.end.max(range.start) - range.start;
        let new = len - Self::total(&self.map.assign(range, ()));
        self.count = self.count + new;
        new
    }

    /// Takes a range out, and says how many of its integers were in the set.
    pub fn remove(&mut self, range: Range<K>) -> K {
        let gone = Self::total(&self.map.remove(range));
        self.count = self.count - gone;
        gone
    }

    /// How many integers are in the set, in O(1).
    pub fn count(&self) -> K {
        self.count
    }

    /// Whether the integer is in the set.
    pub fn contains(&self, key: K) -> bool {
        self.map.get(key).is_some()
    }

    /// The interval that holds the integer.
    pub fn interval(&self, key: K) -> Option<Range<K>> {
        Some(self.map.get(key)?.0)
    }

    /// The smallest integer from `start` on that is not in the set.
    pub fn mex(&self, start: K) -> K {
        self.interval(start).map_or(start, |interval| interval.end)
    }

    /// The smallest integer from `start` on that is in the set.
    pub fn at_least(&self, start: K) -> Option<K> {
        Some(self.map.iter_from(start).next()?.0.start.max(start))
    }

    /// The intervals, ascending.
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = Range<K>> + ExactSizeIterator + Clone + '_ {
        self.map.iter().map(|piece| piece.0)
    }

    fn total(pieces: &[(Range<K>, ())]) -> K {
        pieces.iter().fold(K::default(), |sum, (piece, _)| {
            sum + (piece.end - piece.start)
        })
    }
}
