//! Prefix sums in two dimensions.

use std::ops::{Add, RangeBounds, Sub};

use crate::ranges::within;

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
        let is_rectangle = rows.iter().all(|row| row.as_ref().len() == width);
        assert!(is_rectangle, "the rows differ in length");
        Self::from_fn((rows.len(), width), |(r, c)| rows[r].as_ref()[c])
    }

    /// The same for a grid of this size, in which each `(row, column)` holds `value` of it.
    pub fn from_fn(
        (height, width): (usize, usize),
        mut value: impl FnMut((usize, usize)) -> T,
    ) -> Self {
        let mut corners = vec![vec![T::default(); width + 1]; height + 1];
        for r in 0..height {
            let mut in_row = T::default();
            for c in 0..width {
                in_row = in_row + value((r, c));
                corners[r + 1][c + 1] = corners[r][c + 1] + in_row;
            }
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
