//! Moves from cell to cell.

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
) -> impl Iterator<Item = (usize, usize)> + Clone {
    let offsets = [(-1, 0), (0, -1), (0, 1), (1, 0)];
    offsets
        .into_iter()
        .filter_map(move |offset| step(cell, size, offset))
}

/// The cells that share a side or a corner with `cell`, in reading order. O(1).
pub fn neighbors8(
    cell: (usize, usize),
    size: (usize, usize),
) -> impl Iterator<Item = (usize, usize)> + Clone {
    let offsets = (0..9).filter(|&i| i != 4).map(|i| (i / 3 - 1, i % 3 - 1));
    offsets.filter_map(move |offset| step(cell, size, offset))
}

/// The cells of the grid that lie at these offsets from `cell`. O(1) for each offset.
pub fn steps<I: IntoIterator<Item = (isize, isize)>>(
    cell: (usize, usize),
    size: (usize, usize),
    offsets: I,
) -> impl Iterator<Item = (usize, usize)> {
    offsets
        .into_iter()
        .filter_map(move |offset| step(cell, size, offset))
}

/// The cell at `offset` from `cell`, unless that leaves the grid. O(1).
///
/// ```
/// use cplib::grid::{direction, step};
/// assert_eq!(step((0, 1), (2, 2), direction(b'D')), Some((1, 1)));
/// assert_eq!(step((0, 1), (2, 2), direction('>')), None);
/// ```
#[inline]
pub fn step(
    (row, column): (usize, usize),
    (height, width): (usize, usize),
    (down, right): (isize, isize),
) -> Option<(usize, usize)> {
    let cell = (
        row.wrapping_add_signed(down),
        column.wrapping_add_signed(right),
    );
    (cell.0 < height && cell.1 < width).then_some(cell)
}

/// The offset `(down, right)` that a byte or a `char` of `UDLR`, `NSWE` or `^v<>` stands for. Panics on
/// any other.
#[track_caller]
pub fn direction(letter: impl Into<char>) -> (isize, isize) {
    match letter.into() {
        'U' | 'N' | '^' => (-1, 0),
        'D' | 'S' | 'v' => (1, 0),
        'L' | 'W' | '<' => (0, -1),
        'R' | 'E' | '>' => (0, 1),
        other => panic!("{other:?} is not a direction"),
    }
}
