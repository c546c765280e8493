//! An array of three dimensions in one block of memory.

use std::ops::{Index, IndexMut, Range};

/// An array indexed as `a[(i, j, k)]`, or as `a[(i, j)]` for a slice along the last dimension. An
/// index outside it panics. A short last dimension wastes no memory, as it does in nested `Vec`s.
///
/// ```
/// let mut best = cplib::grid::Array3::new((100, 100, 2), i64::MAX);
/// best[(7, 9, 1)] = 5;
/// assert_eq!(best[(7, 9)].iter().min(), Some(&5));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Array3<T> {
    size: (usize, usize, usize),
    values: Vec<T>,
}

impl<T> Array3<T> {
    /// An array with `value` in every cell. O(cells).
    pub fn new(size: (usize, usize, usize), value: T) -> Self
    where
        T: Clone,
    {
        let values = vec![value; size.0.saturating_mul(size.1).saturating_mul(size.2)];
        Self { size, values }
    }

    /// The three lengths.
    pub fn size(&self) -> (usize, usize, usize) {
        self.size
    }

    /// Every value, in the order of the indexes.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.values.iter()
    }

    /// Puts `value` in every cell. O(cells).
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    #[track_caller]
    fn line(&self, (i, j): (usize, usize)) -> Range<usize> {
        let (a, b, c) = self.size;
        assert!(
            i < a && j < b,
            "({i}, {j}) is not within the size {:?}",
            self.size
        );
        (i * b + j) * c..(i * b + j + 1) * c
    }
}

impl<T> Index<(usize, usize)> for Array3<T> {
    type Output = [T];
    fn index(&self, index: (usize, usize)) -> &[T] {
        &self.values[self.line(index)]
    }
}

impl<T> IndexMut<(usize, usize)> for Array3<T> {
    fn index_mut(&mut self, index: (usize, usize)) -> &mut [T] {
        let line = self.line(index);
        &mut self.values[line]
    }
}

impl<T> Index<(usize, usize, usize)> for Array3<T> {
    type Output = T;
    fn index(&self, (i, j, k): (usize, usize, usize)) -> &T {
        &self[(i, j)][k]
    }
}

impl<T> IndexMut<(usize, usize, usize)> for Array3<T> {
    fn index_mut(&mut self, (i, j, k): (usize, usize, usize)) -> &mut T {
        &mut self[(i, j)][k]
    }
}
