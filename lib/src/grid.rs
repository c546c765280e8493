//! Cells `(row, column)` of a grid of a size `(height, width)`.

use std::ops::{Add, RangeBounds, Sub};

use crate::ranges::within;

/// The cells that share a side with `cell`, in reading order. O(1).
///
/// ```
/// use cplib::grid::{neighbors4, neighbors8, steps};
/// assert!(neighbors4((0, 1), (2, 2)).eq([(0, 0), (1, 1)]));
/// assert_eq!(neighbors8((0, 1), (2, 2)).count(), 3);
/// assert!(steps((0, 0), (8, 8), [(1, 2), (-1, 2)]).eq([(1, 2)]));
/// ```
pub fn neighbors4(
    cell: (usize, usize),
    size: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    steps(cell, size, [(-1, 0), (0, -1), (0, 1), (1, 0)])
}

/// The cells that share a side or a corner with `cell`, in reading order. O(1).
pub fn neighbors8(
    cell: (usize, usize),
    size: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> {
    steps(
        cell,
        size,
        (0..9).filter(|&i| i != 4).map(|i| (i / 3 - 1, i % 3 - 1)),
    )
}

/// The cells of the grid that lie at these offsets from `cell`. O(1) for each offset.
pub fn steps(
    (row, column): (usize, usize),
    (height, width): (usize, usize),
    offsets: impl IntoIterator<Item = (isize, isize)>,
) -> impl Iterator<Item = (usize, usize)> {
    let moved = move |(down, right)| {
        (
            row.wrapping_add_signed(down),
            column.wrapping_add_signed(right),
        )
    };
    let inside = move |&(row, column): &(usize, usize)| row < height && column < width;
    offsets.into_iter().map(moved).filter(inside)
}

/// The sum of any rectangle of a fixed grid in O(1), after O(cells). The sums must fit `T`.
///
/// ```
/// let sums = cplib::grid::RectangleSums::new(&[[1, 2, 3], [40, 50, 60]]);
/// assert_eq!(sums.sum(.., 1..=2), 115);
/// ```
#[derive(Clone, Debug)]
pub struct RectangleSums<T> {
    /// `corners[r][c]` sums the first `c` cells of the first `r` rows.
    corners: Vec<Vec<T>>,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> RectangleSums<T> {
    /// Panics if the rows differ in length.
    #[track_caller]
    pub fn new(rows: &[impl AsRef<[T]>]) -> Self {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let mut corners = vec![vec![T::default(); width + 1]];
        for (index, row) in rows.iter().enumerate() {
            assert!(row.as_ref().len() == width, "the rows differ in length");
            let sums = crate::sequences::prefix_sums(row.as_ref()).into_iter();
            corners.push(sums.zip(&corners[index]).map(|(a, &b)| a + b).collect());
        }
        Self { corners }
    }

    /// Panics if a range leaves the grid.
    #[track_caller]
    pub fn sum(&self, rows: impl RangeBounds<usize>, columns: impl RangeBounds<usize>) -> T {
        let rows = within(rows, self.corners.len() - 1);
        let columns = within(columns, self.corners[0].len() - 1);
        let strip = |row: usize| self.corners[row][columns.end] - self.corners[row][columns.start];
        strip(rows.end) - strip(rows.start)
    }
}
