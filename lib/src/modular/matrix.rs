//! Matrices, their products and their powers.

use std::ops::{Index, IndexMut, Mul};

use super::any::{one, zero, Modular};
use super::combination::Combination;

/// A matrix of modular integers. `matrix[row][column]` is an entry, and `a * b` or `&a * &b` a product, which
/// costs one step for each row of `a` and entry of `b`, and panics if the shapes do not fit.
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

impl<T: Modular> Matrix<T> {
    /// With `entry(row, column)` at each place.
    pub fn from_fn(height: usize, width: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        let places = 0..height * width;
        Self {
            entries: places.map(|at| entry(at / width, at % width)).collect(),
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
        Self::from_fn(height, width, |_, _| zero())
    }

    /// Ones on the diagonal, and zeros elsewhere.
    pub fn identity(n: usize) -> Self {
        Self::from_fn(
            n,
            n,
            |row, column| if row == column { one() } else { zero() },
        )
    }

    /// The height and the width.
    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(|row| &self[row])
    }

    /// The product with a column, in one step for each entry. Panics unless that is as long as a row.
    #[track_caller]
    pub fn apply(&self, column: &[T]) -> Vec<T> {
        assert!(column.len() == self.width, "the shapes do not fit");
        let dot = |row: &[T]| {
            row.iter()
                .zip(column)
                .fold(zero(), |sum: T, (&a, &b)| sum + a * b)
        };
        self.rows().map(dot).collect()
    }

    /// The power, in O(n³ log exponent). Panics unless the matrix is square.
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        let mut power = Self::identity(self.side());
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power = &power * self;
            }
        }
        power
    }

    #[track_caller]
    pub(super) fn side(&self) -> usize {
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

impl<T: Modular> Mul for &Matrix<T> {
    type Output = Matrix<T>;
    #[track_caller]
    fn mul(self, other: Self) -> Matrix<T> {
        assert!(self.width == other.height, "the shapes do not fit");
        let (height, width) = (self.height, other.width);
        let mut entries = Vec::with_capacity(height * width);
        for factors in self.rows() {
            let mut sum = Combination::new((0..width).map(|_| 0));
            for (&factor, row) in factors.iter().zip(other.rows()) {
                sum.add(factor, row, 0);
            }
            entries.extend(sum.values::<T>());
        }
        Matrix {
            entries,
            height,
            width,
        }
    }
}

impl<T: Modular> Mul for Matrix<T> {
    type Output = Self;
    #[track_caller]
    fn mul(self, other: Self) -> Self {
        &self * &other
    }
}
