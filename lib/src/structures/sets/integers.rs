//! A set of small numbers that finds neighbors quickly.

use crate::structures::lists::below;

/// A set of numbers below a size, which finds the next or previous member in O(log size / 6).
///
/// It takes about size / 8 bytes. Inserting or removing a number that is not below the size panics.
///
/// ```
/// let mut free = cplib::structures::IntegerSet::from_fn(1000, |seat| seat % 100 == 0);
/// free.remove(300);
/// assert_eq!((free.at_least(201), free.at_most(399)), (Some(400), Some(200)));
/// ```
#[derive(Clone, Debug)]
pub struct IntegerSet {
    /// A bit for each number, and in each later level a bit for each word that is not zero.
    levels: Vec<Vec<u64>>,
    size: usize,
}

impl IntegerSet {
    /// An empty set, for the numbers `0..size`.
    pub fn new(size: usize) -> Self {
        Self::from_fn(size, |_| false)
    }

    /// The numbers of `0..size` that `has` accepts, in O(size).
    pub fn from_fn(size: usize, has: impl Fn(usize) -> bool) -> Self {
        fn packed(len: usize, has: impl Fn(usize) -> bool) -> Vec<u64> {
            let word = |start| {
                (start..len.min(start + 64)).rfold(0, |word, i| word << 1 | u64::from(has(i)))
            };
            (0..=len).step_by(64).map(word).collect()
        }
        let mut levels = vec![packed(size, has)];
        while let Some(words @ [_, _, ..]) = levels.last().map(Vec::as_slice) {
            levels.push(packed(words.len(), |index| words[index] != 0));
        }
        Self { levels, size }
    }

    /// Whether the number is in the set, in O(1).
    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        number < self.size && self.levels[0][number / 64] >> (number % 64) & 1 == 1
    }

    /// Puts the number in.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, number: usize) {
        let mut bit = below(number, self.size);
        for words in &mut self.levels {
            words[bit / 64] |= 1 << (bit % 64);
            bit /= 64;
        }
    }

    /// Takes the number out.
    #[inline]
    #[track_caller]
    pub fn remove(&mut self, number: usize) {
        let mut bit = below(number, self.size);
        for words in &mut self.levels {
            words[bit / 64] &= !(1 << (bit % 64));
            bit /= 64;
            if words[bit] != 0 {
                break;
            }
        }
    }

    /// The smallest member that is not smaller than the number.
    #[inline]
    pub fn at_least(&self, mut number: usize) -> Option<usize> {
        for (height, words) in self.levels.iter().enumerate() {
            let later = words.get(number / 64)? >> (number % 64);
            if later != 0 {
                let first = |index: usize, words: &Vec<u64>| {
                    64 * index + words[index].trailing_zeros() as usize
                };
                return Some(
                    self.levels[..height]
                        .iter()
                        .rfold(number + later.trailing_zeros() as usize, first),
                );
            }
            number = number / 64 + 1;
        }
        None
    }

    /// The largest member that is not larger than the number.
    #[inline]
    pub fn at_most(&self, number: usize) -> Option<usize> {
        let mut number = number.min(self.size);
        for (height, words) in self.levels.iter().enumerate() {
            let earlier = words[number / 64] << (63 - number % 64);
            if earlier != 0 {
                let last =
                    |index: usize, words: &Vec<u64>| 64 * index + words[index].ilog2() as usize;
                return Some(
                    self.levels[..height]
                        .iter()
                        .rfold(number - earlier.leading_zeros() as usize, last),
                );
            }
            number = (number / 64).checked_sub(1)?;
        }
        None
    }

    /// The members, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::successors(self.at_least(0), |number| self.at_least(number + 1))
    }
}
