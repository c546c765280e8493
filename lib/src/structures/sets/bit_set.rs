//! Sets of small numbers, 64 to a word.

use std::borrow::Borrow;
use std::ops;

/// A set of numbers below a size that is chosen at run time.
///
/// One number costs O(1), and whatever concerns the whole set O(size / 64). `&`, `|` and `^` take
/// references, and have their assigning forms. `<<` and `>>` add to and subtract from every number,
/// and drop those that leave the range.
///
/// # Panics
/// On a number that is not below the size, except in `contains`, and on two sets of unequal sizes.
///
/// ```
/// let mut sums = cplib::structures::BitSet::new(10);
/// sums.insert(0);
/// for coin in [3, 5, 5] {
///     sums |= &sums << coin;
/// }
/// assert!(sums.iter().eq([0, 3, 5, 8]));
/// assert_eq!((sums.contains(4), sums.next_from(4), (!&sums).count()), (false, Some(5), 6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitSet {
    /// The bits from `size` on are clear.
    words: Vec<u64>,
    size: usize,
}

impl BitSet {
    /// An empty set, for the numbers `0..size`.
    pub fn new(size: usize) -> Self {
        let words = vec![0; size.div_ceil(64)];
        Self { words, size }
    }

    /// Whether the number is in the set.
    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        number < self.size && self.words[number / 64] >> (number % 64) & 1 == 1
    }

    /// Puts the number in or takes it out.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, number: usize, present: bool) {
        assert!(number < self.size, "{number} is outside 0..{}", self.size);
        let word = &mut self.words[number / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(present) << (number % 64);
    }

    /// Puts the number in.
    #[inline]
    #[track_caller]
    pub fn insert(&mut self, number: usize) {
        self.set(number, true);
    }

    /// Takes the number out.
    #[inline]
    #[track_caller]
    pub fn remove(&mut self, number: usize) {
        self.set(number, false);
    }

    /// How many numbers are in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|w| w.count_ones() as usize).sum()
    }

    /// The smallest number in the set that is at least `start`.
    pub fn next_from(&self, start: usize) -> Option<usize> {
        let mut index = start / 64;
        let mut word = self.words.get(index)? & u64::MAX << (start % 64);
        while word == 0 {
            index += 1;
            word = *self.words.get(index)?;
        }
        Some(64 * index + word.trailing_zeros() as usize)
    }

    /// The numbers in the set, ascending.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::successors(self.next_from(0), |number| self.next_from(number + 1))
    }

    fn trimmed(mut self) -> Self {
        if let Some(last) = self.words.last_mut() {
            *last &= u64::MAX >> (self.size.wrapping_neg() % 64);
        }
        self
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign_name:ident $assign:ident),*) => {$(
        impl<T: Borrow<BitSet>> ops::$assign_name<T> for BitSet {
            #[track_caller]
            fn $assign(&mut self, other: T) {
                let other = other.borrow();
                assert!(self.size == other.size, "the sets differ in size");
                self.words.iter_mut().zip(&other.words).for_each(|(a, b)| a.$assign(b));
            }
        }
        impl ops::$name for &BitSet {
            type Output = BitSet;
            #[track_caller]
            fn $method(self, other: &BitSet) -> BitSet {
                let mut set = self.clone();
                ops::$assign_name::$assign(&mut set, other);
                set
            }
        }
    )*};
}
operators!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

impl ops::Not for &BitSet {
    type Output = BitSet;
    fn not(self) -> BitSet {
        let (words, size) = (self.words.iter().map(|word| !word).collect(), self.size);
        BitSet { words, size }.trimmed()
    }
}

impl ops::Shl<usize> for &BitSet {
    type Output = BitSet;
    fn shl(self, by: usize) -> BitSet {
        let (mut set, bits) = (BitSet::new(self.size), by % 64);
        if let Some([first, rest @ ..]) = set.words.get_mut(by / 64..) {
            *first = self.words[0] << bits;
            for (word, pair) in rest.iter_mut().zip(self.words.windows(2)) {
                *word = pair[1] << bits | pair[0] >> 1 >> (63 - bits);
            }
        }
        set.trimmed()
    }
}

impl ops::Shr<usize> for &BitSet {
    type Output = BitSet;
    fn shr(self, by: usize) -> BitSet {
        let (mut set, bits) = (BitSet::new(self.size), by % 64);
        if let Some(kept @ [.., last]) = self.words.get(by / 64..) {
            set.words[kept.len() - 1] = last >> bits;
            for (word, pair) in set.words.iter_mut().zip(kept.windows(2)) {
                *word = pair[0] >> bits | pair[1] << 1 << (63 - bits);
            }
        }
        set
    }
}
