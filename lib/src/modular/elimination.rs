//! Gaussian elimination, modulo a prime.

use super::any::{one, zero, Modular};
use super::combination::Combination;
use super::Matrix;

/// All solutions of a linear system: `particular` plus any combination of `kernel`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solutions<T> {
    /// One solution.
    pub particular: Vec<T>,
    /// A basis of the solutions for a right side of zeros.
    pub kernel: Vec<Vec<T>>,
}

impl<T: Modular> Matrix<T> {
    /// The determinant, in O(n³). Panics unless the matrix is square.
    ///
    /// This, [`rank`](Self::rank), [`inverse`](Self::inverse) and [`solve`](Self::solve) divide. For
    /// a modulus that is not prime they panic on a divisor that has no inverse.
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
        self.side();
        self.echelon(0, |_, _| zero()).1
    }

    /// How many rows are independent, in O(height · width · rank).
    pub fn rank(&self) -> usize {
        let (pivots, _) = self.echelon(0, |_, _| zero());
        pivots.iter().filter(|row| !row.is_empty()).count()
    }

    /// The inverse, if there is one, in O(n³). Panics unless the matrix is square.
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let n = self.side();
        let (mut pivots, _) =
            self.echelon(n, |row, column| if row == column { one() } else { zero() });
        if pivots[..n].iter().any(Vec::is_empty) {
            return None;
        }
        clear_above(&mut pivots);
        Some(Self::from_fn(n, n, |row, column| {
            pivots[row][n - row + column]
        }))
    }

    /// The `x` with `self.apply(x) == right`, or `None`, in O(height · width · rank + width²).
    /// Panics unless `right` has a value for each row.
    #[track_caller]
    pub fn solve(&self, right: &[T]) -> Option<Solutions<T>> {
        let (height, width) = self.shape();
        assert!(right.len() == height, "the shapes do not fit");
        let (mut pivots, _) = self.echelon(1, |row, _| right[row]);
        if !pivots[width].is_empty() {
            return None;
        }
        clear_above(&mut pivots);
        // The entry in `column` of the row whose pivot is that of the unknown.
        let entry = |unknown: usize, column: usize| {
            let found = column
                .checked_sub(unknown)
                .and_then(|at| pivots[unknown].get(at));
            found.copied().unwrap_or(zero())
        };
        let direction = |free: usize| {
            let mut vector: Vec<T> = (0..width).map(|x| zero::<T>() - entry(x, free)).collect();
            vector[free] = one();
            vector
        };
        Some(Solutions {
            particular: (0..width).map(|unknown| entry(unknown, width)).collect(),
            kernel: (0..width)
                .filter(|&x| pivots[x].is_empty())
                .map(direction)
                .collect(),
        })
    }

    /// Eliminates with `extra` more columns. For each column it gives the row whose first entry is a
    /// one there, from that entry on, or nothing. The second result is a square's determinant.
    fn echelon(&self, extra: usize, entry: impl Fn(usize, usize) -> T) -> (Vec<Vec<T>>, T) {
        let mut pivots = vec![Vec::new(); self.shape().1 + extra];
        let mut determinant = one::<T>();
        'rows: for (index, row) in self.rows().enumerate() {
            let whole = row
                .iter()
                .copied()
                .chain((0..extra).map(|column| entry(index, column)));
            let mut rest = Combination::new(whole.map(T::residue));
            for column in 0..pivots.len() {
                let leading: T = rest.get(column);
                if leading == zero() {
                    continue;
                }
                if pivots[column].is_empty() {
                    let scale = one::<T>() / leading;
                    pivots[column] = (column..pivots.len())
                        .map(|at| scale * rest.get(at))
                        .collect();
                    let swaps = pivots[column + 1..]
                        .iter()
                        .filter(|row| !row.is_empty())
                        .count();
                    determinant = determinant * [leading, zero::<T>() - leading][swaps % 2];
                    continue 'rows;
                }
                rest.add(zero::<T>() - leading, &pivots[column], column);
            }
            determinant = zero();
        }
        (pivots, determinant)
    }
}

/// Makes each pivot the only entry in its column.
fn clear_above<T: Modular>(pivots: &mut [Vec<T>]) {
    for first in (0..pivots.len()).rev() {
        let row = &pivots[first];
        let mut cleared = Combination::new(row.iter().map(|entry| entry.residue()));
        for (offset, &entry) in row.iter().enumerate().skip(1) {
            if entry != zero() && !pivots[first + offset].is_empty() {
                cleared.add(zero::<T>() - entry, &pivots[first + offset], offset);
            }
        }
        pivots[first] = cleared.values().collect();
    }
}
