//! A sorted list, kept in short pieces.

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
/// assert!(scores.remove(&30) && scores.iter().eq(&[10, 20, 30]));
/// ```
#[derive(Clone, Debug)]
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
        let (index, offset) = self.first_not(|other| other < value);
        let found = self.get((index, offset)) == Some(value);
        if found {
            self.buckets[index].remove(offset);
            self.changed(index, -1);
        }
        found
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

    /// The value with this rank, where the smallest has rank 0.
    pub fn nth(&self, mut rank: usize) -> Option<&T> {
        let mut index = 0;
        for bit in (0..=self.counts.len().checked_ilog2()?).rev() {
            let count = *self
                .counts
                .get(index + (1 << bit) - 1)
                .unwrap_or(&usize::MAX);
            if count <= rank {
                (index, rank) = (index + (1 << bit), rank - count);
            }
        }
        self.get((index, rank))
    }

    /// The smallest value that is not smaller than this.
    pub fn at_least(&self, value: &T) -> Option<&T> {
        self.get(self.first_not(|other| other < value))
    }

    /// The largest value that is not larger than this.
    pub fn at_most(&self, value: &T) -> Option<&T> {
        match self.first_not(|other| other <= value) {
            (index, 0) => self.lasts[..index].last(),
            (index, offset) => self.get((index, offset - 1)),
        }
    }

    /// The values, ascending. O(1) each.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.buckets.iter().flatten()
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
