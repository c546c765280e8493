//! A table in one block of memory.

use std::fmt;
use std::ops::{Index, IndexMut};

use super::moves;
use crate::io::Writable;

type Cell = (usize, usize);

/// A table, indexed as `a[row][column]` or as `a[cell]`. An index outside it panics. It is written with
/// one row on each line; for letters use `lines(a.rows().map(text))`.
///
/// Indexing is O(1), and whatever makes or searches a table is O(cells).
///
/// ```
/// use cplib::grid::Array2;
/// let maze = Array2::from(vec![b"S.#".to_vec(), b"#..".to_vec()]); // as `[Bytes; h]` is read
/// let start = maze.position(b'S').unwrap();
/// assert!(maze.neighbors4(start).filter(|&cell| maze[cell] != b'#').eq([(0, 1)]));
///
/// let mut ways = Array2::new(maze.size(), 0);
/// ways[start] = 1;
/// ways[0][1] += ways[0][0];
/// assert_eq!(ways.transposed()[1], [1, 0]);
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Array2<T> {
    height: usize,
    width: usize,
    /// Row after row.
    values: Vec<T>,
}

impl<T> Array2<T> {
    /// A table with `value` in every cell.
    pub fn new((height, width): Cell, value: T) -> Self
    where
        T: Clone,
    {
        let values = vec![value; height.saturating_mul(width)];
        Self {
            height,
            width,
            values,
        }
    }

    /// A table of `value(cell)`, called in reading order.
    pub fn from_fn((height, width): Cell, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(height.saturating_mul(width));
        cells((height, width))
            .map(value)
            .for_each(|value| values.push(value));
        Self {
            height,
            width,
            values,
        }
    }

    /// `(height, width)`.
    pub fn size(&self) -> Cell {
        (self.height, self.width)
    }

    /// Every cell, in reading order. The iterator does not borrow the table.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone + 'static {
        cells(self.size())
    }

    /// The cells that share a side with `cell`. The iterator does not borrow the table.
    pub fn neighbors4(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + 'static {
        moves::neighbors4(cell, self.size())
    }

    /// The cells that share a side or a corner with `cell`. The iterator does not borrow the table.
    pub fn neighbors8(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone + 'static {
        moves::neighbors8(cell, self.size())
    }

    /// Every value, in reading order.
    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.values.iter()
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + Clone {
        (0..self.height).map(|row| &self[row])
    }

    /// The values of one column, from the top.
    pub fn column(&self, column: usize) -> impl DoubleEndedIterator<Item = &T> + Clone {
        self.rows().map(move |row| &row[column])
    }

    /// The first cell that holds `value`.
    pub fn position(&self, value: T) -> Option<Cell>
    where
        T: PartialEq,
    {
        let index = self.values.iter().position(|other| *other == value)?;
        Some((index / self.width, index % self.width))
    }

    /// Puts `value` in every cell.
    pub fn fill(&mut self, value: T)
    where
        T: Clone,
    {
        self.values.fill(value);
    }

    /// A table of the same size, with each value converted.
    pub fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> Array2<U> {
        Array2::from_fn(self.size(), |cell| convert(&self[cell]))
    }

    /// The table whose rows are this one's columns.
    pub fn transposed(&self) -> Self
    where
        T: Clone,
    {
        Self::from_fn((self.width, self.height), |(r, c)| self[c][r].clone())
    }

    /// The table after a quarter turn clockwise.
    pub fn rotated(&self) -> Self
    where
        T: Clone,
    {
        Self::from_fn((self.width, self.height), |(r, c)| {
            self[self.height - 1 - c][r].clone()
        })
    }

    #[track_caller]
    fn row(&self, row: usize) -> std::ops::Range<usize> {
        assert!(
            row < self.height,
            "row {row} is not within 0..{}",
            self.height
        );
        row * self.width..(row + 1) * self.width
    }
}

fn cells((height, width): Cell) -> impl DoubleEndedIterator<Item = Cell> + Clone {
    (0..height).flat_map(move |row| (0..width).map(move |column| (row, column)))
}

/// Panics if the rows differ in length.
impl<T> From<Vec<Vec<T>>> for Array2<T> {
    #[track_caller]
    fn from(rows: Vec<Vec<T>>) -> Self {
        let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
        assert!(
            rows.iter().all(|row| row.len() == width),
            "the rows differ in length"
        );
        let values = rows.into_iter().flatten().collect();
        Self {
            height,
            width,
            values,
        }
    }
}

impl<T> Index<usize> for Array2<T> {
    type Output = [T];
    fn index(&self, row: usize) -> &[T] {
        &self.values[self.row(row)]
    }
}

impl<T> IndexMut<usize> for Array2<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        let row = self.row(row);
        &mut self.values[row]
    }
}

impl<T> Index<Cell> for Array2<T> {
    type Output = T;
    fn index(&self, (row, column): Cell) -> &T {
        &self[row][column]
    }
}

impl<T> IndexMut<Cell> for Array2<T> {
    fn index_mut(&mut self, (row, column): Cell) -> &mut T {
        &mut self[row][column]
    }
}

impl<T: Writable> Writable for Array2<T> {
    const IS_ROW: bool = true;
    fn write(&self) {
        Vec::from_iter(self.rows()).write();
    }
}

impl<T: fmt::Debug> fmt::Debug for Array2<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.rows()).finish()
    }
}
