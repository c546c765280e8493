//! Gaussian elimination in Crout's order, where each row and column is one sum of multiples.

use super::{Matrix, Semiring};
use crate::numbers::Fraction;

/// A [`Semiring`] with subtraction and division: `f64`, [`Fraction`], or the integers modulo a prime.
pub trait Field: Semiring {
    /// `-self`.
    fn negated(self) -> Self;

    /// `1 / self`, if there is one.
    fn reciprocal(self) -> Option<Self>;

    /// The absolute value of a type that rounds. An exact type keeps the default, 0 or 1.
    fn magnitude(self) -> f64 {
        f64::from(u8::from(self != Self::zero()))
    }

    /// The determinant of a matrix with a pivot that has no reciprocal. The default panics.
    #[doc(hidden)]
    fn determinant_without_division(_: &Matrix<Self>) -> Self {
        panic!("{NO_RECIPROCAL}")
    }
}

impl Field for f64 {
    #[inline]
    fn negated(self) -> f64 {
        -self
    }

    #[inline]
    fn reciprocal(self) -> Option<f64> {
        (self != 0.0).then(|| 1.0 / self)
    }

    #[inline]
    fn magnitude(self) -> f64 {
        self.abs()
    }
}

impl Field for Fraction {
    fn negated(self) -> Self {
        -self
    }

    fn reciprocal(self) -> Option<Self> {
        (self != Self::zero()).then(|| Self::one() / self)
    }
}

const NO_RECIPROCAL: &str = "cannot divide by a pivot; is the modulus prime?";
/// What has shrunk by this factor during elimination is taken for a rounding error.
const TOLERANCE: f64 = 1e-11;

/// All solutions of a linear system: `particular` plus any combination of `kernel`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<T> {
    /// One solution.
    pub particular: Vec<T>,
    /// A basis of the solutions for a right side of zeros.
    pub kernel: Vec<Vec<T>>,
}

/// A matrix in row echelon form.
struct Echelon<T> {
    /// The rows that are not zero. Each starts with a one, in its column of `pivots`.
    rows: Vec<Vec<T>>,
    pivots: Vec<usize>,
    /// The product of the pivots, negated for each swap of rows.
    scale: T,
}

impl<T: Field> Matrix<T> {
    /// The determinant, in O(n³), for any modulus. Panics unless the matrix is square.
    ///
    /// [`rank`](Self::rank), [`inverse`](Self::inverse) and [`solve`](Self::solve) divide. For a
    /// modulus that is not prime they panic on a divisor that has no inverse. With `f64`, all four
    /// pivot on the largest entry, and take one that has shrunk by a factor of 10^11 for zero.
    ///
    /// ```
    /// use cplib::modular::{Matrix, ModInt998244353 as Mint};
    /// let matrix = Matrix::from_rows(&[[2, 1], [7, 4]].map(|row| row.map(Mint::new)));
    /// assert_eq!((matrix.determinant(), matrix.rank()), (Mint::new(1), 2));
    /// assert_eq!(matrix.inverse().unwrap()[0], [4, -1].map(Mint::new));
    /// let solutions = matrix.solve(&[4, 15].map(Mint::new)).unwrap();
    /// assert!(solutions.particular == [1, 2].map(Mint::new) && solutions.kernel.is_empty());
    /// ```
    #[track_caller]
    pub fn determinant(&self) -> T {
        let side = self.side();
        match self.echelon(0, |_, _| T::zero()) {
            Some(echelon) if echelon.rows.len() == side => echelon.scale,
            Some(_) => T::zero(),
            None => T::determinant_without_division(self),
        }
    }

    /// How many rows are independent, in O(height · width · rank).
    #[track_caller]
    pub fn rank(&self) -> usize {
        let echelon = self.echelon(0, |_, _| T::zero());
        echelon.expect(NO_RECIPROCAL).rows.len()
    }

    /// The inverse, if there is one, in O(n³). Panics unless the matrix is square.
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let n = self.side();
        let identity = |row, column| if row == column { T::one() } else { T::zero() };
        let echelon = self.echelon(n, identity).expect(NO_RECIPROCAL);
        let regular = echelon.pivots.iter().copied().eq(0..n);
        regular.then(|| Self::from_rows(&echelon.reduced(&Vec::from_iter(n..2 * n))))
    }

    /// The `x` with `self.apply(x) == right`, or `None`, in O(height · width · rank + width²).
    /// Panics unless `right` has a value for each row.
    #[track_caller]
    pub fn solve(&self, right: &[T]) -> Option<Solutions<T>> {
        let (height, width) = self.shape();
        assert!(right.len() == height, "the shapes do not fit");
        let echelon = self.echelon(1, |row, _| right[row]).expect(NO_RECIPROCAL);
        if echelon.pivots.last() == Some(&width) {
            return None;
        }
        let is_free = |column: &usize| echelon.pivots.binary_search(column).is_err();
        let free: Vec<usize> = (0..=width).filter(is_free).collect();
        let mut kernel = vec![vec![T::zero(); width]; free.len()];
        for (row, &pivot) in echelon.reduced(&free).iter().zip(&echelon.pivots) {
            for ((vector, &entry), &column) in kernel.iter_mut().zip(row).zip(&free) {
                vector[pivot] = if column < width {
                    entry.negated()
                } else {
                    entry
                };
            }
        }
        // The last free column is the right side.
        let particular = kernel.pop()?;
        for (vector, &column) in kernel.iter_mut().zip(&free) {
            vector[column] = T::one();
        }
        Some(Solutions { particular, kernel })
    }

    /// Eliminates with `extra` more columns, or gives `None` at a pivot that has no reciprocal.
    fn echelon(&self, extra: usize, entry: impl Fn(usize, usize) -> T) -> Option<Echelon<T>> {
        let (height, width) = self.shape();
        let at = |row: usize, column: usize| match self[row].get(column) {
            Some(&value) => value,
            None => entry(row, column - width),
        };
        // Pivots are compared as if each row had been scaled to a largest entry of 1. In a row of
        // zeros, even a tiny right side counts.
        let weight = |row: &[T]| {
            let largest = row.iter().map(|x| x.magnitude()).fold(0.0, f64::max);
            1.0 / if largest > 0.0 { largest } else { 1e-100 }
        };
        let weights: Vec<f64> = self.rows().map(weight).collect();
        let (mut rows, mut pivots, mut scale) = (Vec::<Vec<T>>::new(), Vec::new(), T::one());
        // Row `unused[i]` has no pivot yet, and still has to gain `factors[k][i]` times `rows[k]`.
        let (mut unused, mut factors) = (Vec::from_iter(0..height), Vec::<Vec<T>>::new());
        for column in 0..width + extra {
            let Some(last) = unused.len().checked_sub(1) else {
                break;
            };
            let size = |row: usize, value: T| value.magnitude() * weights[row];
            let sizes = (0..height).map(|row| size(row, at(row, column)));
            let mut best = (TOLERANCE * sizes.fold(0.0, f64::max), None);
            let mut values = Vec::from_iter(unused.iter().map(|&row| at(row, column)));
            let terms = rows.iter().zip(&factors);
            T::add_multiples(&mut values, terms.map(|(row, by)| (row[column], &by[..])));
            for (index, (&row, &value)) in unused.iter().zip(&values).enumerate() {
                if size(row, value) > best.0 {
                    best = (size(row, value), Some(index));
                }
            }
            let Some(index) = best.1 else { continue };
            let (source, pivot) = (unused.swap_remove(index), values.swap_remove(index));
            let reciprocal = pivot.reciprocal()?;
            // The row swaps with the last unused one, then moves up past all the others.
            let odd = (index < last) != (last % 2 == 1);
            scale = scale.times(if odd { pivot.negated() } else { pivot });

            let mut row = vec![T::zero(); column];
            row.extend((column..width + extra).map(|column| at(source, column)));
            let terms = factors.iter_mut().zip(&rows);
            let terms = terms.map(|(by, row)| (by.swap_remove(index), &row[column..]));
            T::add_multiples(&mut row[column..], terms);
            row[column..]
                .iter_mut()
                .for_each(|x| *x = x.times(reciprocal));
            rows.push(row);
            pivots.push(column);
            factors.push(values.into_iter().map(T::negated).collect());
        }
        Some(Echelon {
            rows,
            pivots,
            scale,
        })
    }
}

impl<T: Field> Echelon<T> {
    /// These columns of each row, once each pivot is the only entry in its column.
    fn reduced(&self, columns: &[usize]) -> Vec<Vec<T>> {
        let mut reduced = Vec::<Vec<T>>::new();
        for row in self.rows.iter().rev() {
            let mut rest = Vec::from_iter(columns.iter().map(|&column| row[column]));
            let below = self.pivots.iter().rev().zip(&reduced);
            let terms = below.map(|(&pivot, done)| (row[pivot].negated(), &done[..]));
            T::add_multiples(&mut rest, terms);
            reduced.push(rest);
        }
        reduced.reverse();
        reduced
    }
}
