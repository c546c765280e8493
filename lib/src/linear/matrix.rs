//! Matrices, their products and their powers.

use std::ops::{Add, Index, IndexMut, Mul};

use super::Semiring;
use crate::io::Writable;

/// A matrix over a [`Semiring`]. `matrix[row][column]` is an entry, and `outln!` writes the rows.
///
/// `+` and `*` take two matrices or two references, and panic if the shapes do not fit. A product
/// costs one step for each row of the left side and entry of the right.
///
/// ```
/// use cplib::modular::{Matrix, ModInt1000000007 as Mint};
/// let step = Matrix::from_rows(&[[1, 1], [1, 0]].map(|row| row.map(Mint::new)));
/// assert_eq!(step.pow(10)[0][1], Mint::new(55));
/// assert_eq!(&step * &Matrix::identity(2), step);
/// assert_eq!(step.apply(&[3, 2].map(Mint::new)), [5, 3].map(Mint::new));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<T> {
    entries: Vec<T>,
    height: usize,
    width: usize,
}

impl<T: Semiring> Matrix<T> {
    /// With `entry(row, column)` at each place, row by row.
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let mut entries = Vec::with_capacity(height * width);
        for row in 0..height {
            entries.extend((0..width).map(|column| entry(row, column)));
        }
        Self::from_vec(height, width, entries)
    }

    /// From the entries, row by row. Panics unless there are `height * width`.
    #[track_caller]
    pub fn from_vec(height: usize, width: usize, entries: Vec<T>) -> Self {
        assert!(entries.len() == height * width, "the shapes do not fit");
        Self {
            entries,
            height,
            width,
        }
    }

    /// Panics if the rows differ in length.
    #[track_caller]
    pub fn from_rows(rows: &[impl AsRef<[T]>]) -> Self {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let even = rows.iter().all(|row| row.as_ref().len() == width);
        assert!(even, "the rows differ in length");
        Self::from_fn(rows.len(), width, |row, column| rows[row].as_ref()[column])
    }

    /// All zeros.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self::from_fn(height, width, |_, _| T::zero())
    }

    /// Ones on the diagonal, and zeros elsewhere.
    pub fn identity(n: usize) -> Self {
        let mut matrix = Self::zeros(n, n);
        (0..n).for_each(|i| matrix[i][i] = T::one());
        matrix
    }

    /// The height and the width.
    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|row| &self[row])
    }

    /// With the rows as columns.
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.width, self.height, |row, column| self[column][row])
    }

    /// The product with a column, in one step for each entry. Panics unless that is as long as a row.
    #[track_caller]
    pub fn apply(&self, column: &[T]) -> Vec<T> {
        assert!(column.len() == self.width, "the shapes do not fit");
        let dot = |row: &[T]| {
            let products = row.iter().zip(column).map(|(a, &b)| a.times(b));
            products.fold(T::zero(), T::plus)
        };
        self.rows().map(dot).collect()
    }

    /// The power, in O(n³ log exponent). Panics unless the matrix is square.
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        let side = self.side();
        let Some(bits) = exponent.checked_ilog2() else {
            return Self::identity(side);
        };
        let mut power = self.clone();
        for bit in (0..bits).rev() {
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power = &power * self;
            }
        }
        power
    }

    #[track_caller]
    pub(crate) fn side(&self) -> usize {
        assert!(self.height == self.width, "the matrix must be square");
        self.height
    }
}

impl<T> Index<usize> for Matrix<T> {
    type Output = [T];
    fn index(&self, row: usize) -> &[T] {
        &self.entries[row * self.width..][..self.width]
    }
}

impl<T> IndexMut<usize> for Matrix<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.width..][..self.width]
    }
}

impl<T: Semiring> Mul for &Matrix<T> {
    type Output = Matrix<T>;
    #[track_caller]
    fn mul(self, other: Self) -> Matrix<T> {
        /// So many rows of the right side stay in the cache while every row of the left uses them.
        const BAND: usize = 128;
        assert!(self.width == other.height, "the shapes do not fit");
        if let Some(product) = T::quick_product(self, other) {
            return product;
        }
        let mut product = Matrix::zeros(self.height, other.width);
        for start in (0..self.width).step_by(BAND) {
            for (row, factors) in self.rows().enumerate() {
                let band = start..self.width.min(start + BAND);
                T::add_multiples(&mut product[row], band.map(|k| (factors[k], &other[k])));
            }
        }
        product
    }
}

impl<T: Semiring> Mul for Matrix<T> {
    type Output = Self;
    #[track_caller]
    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}

impl<T: Semiring> Add for &Matrix<T> {
    type Output = Matrix<T>;
    #[track_caller]
    fn add(self, other: Self) -> Matrix<T> {
        assert!(self.shape() == other.shape(), "the shapes do not fit");
        Matrix::from_fn(self.height, self.width, |i, j| self[i][j].plus(other[i][j]))
    }
}

impl<T: Semiring> Add for Matrix<T> {
    type Output = Self;
    #[track_caller]
    fn add(self, other: Self) -> Self {
        &self + &other
    }
}

impl<T: Semiring + Writable> Writable for Matrix<T> {
    const IS_ROW: bool = true;
    fn write(&self) {
        Vec::from_iter(self.rows()).write();
    }
}
