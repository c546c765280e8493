//! Modular integers as the entries of matrices.

use super::any::{one, zero, Modular};
use super::rows::{add_multiple, add_multiples};
use crate::linear::{Field, Matrix, Semiring};

impl<T: Modular> Semiring for T {
    fn zero() -> T {
        zero()
    }

    fn one() -> T {
        one()
    }

    fn plus(self, other: T) -> T {
        self + other
    }

    fn times(self, other: T) -> T {
        self * other
    }

    fn add_multiples<'a>(sums: &mut [T], terms: impl Iterator<Item = (T, &'a [T])>)
    where
        T: 'a,
    {
        add_multiples(sums, terms);
    }

    #[cfg(target_arch = "x86_64")]
    fn quick_product(left: &Matrix<T>, right: &Matrix<T>) -> Option<Matrix<T>> {
        super::product::by_tiles(left, right)
    }
}

impl<T: Modular> Field for T {
    fn negated(self) -> T {
        zero::<T>() - self
    }

    fn reciprocal(self) -> Option<T> {
        super::inverse(self.residue().into(), T::modulus().into()).map(T::from_wide)
    }

    /// Clears each column by Euclid's algorithm on pairs of rows.
    fn determinant_without_division(matrix: &Matrix<T>) -> T {
        let mut rows = Vec::from_iter(matrix.rows().map(<[T]>::to_vec));
        let mut determinant = one::<T>();
        while let Some(mut kept) = rows.pop() {
            let last = rows.len();
            for row in &mut rows {
                while row[last] != zero() {
                    if kept[last] != zero() {
                        let times = T::from_residue(row[last].residue() / kept[last].residue());
                        add_multiple(&mut row[..=last], times.negated(), &kept);
                    }
                    if row[last] != zero() {
                        std::mem::swap(row, &mut kept);
                        determinant = determinant.negated();
                    }
                }
            }
            determinant = determinant * kept[last];
        }
        determinant
    }
}

impl<T: Modular> Matrix<T> {
    /// The coefficients of `det(xI - self)`, from the constant up, modulo a prime. O(n³). Panics
    /// unless the matrix is square.
    ///
    /// ```
    /// use cplib::modular::{Matrix, ModInt998244353 as Mint};
    /// let step = Matrix::from_rows(&[[1, 1], [1, 0]].map(|row| row.map(Mint::new)));
    /// assert_eq!(step.characteristic_polynomial(), [-1, -1, 1].map(Mint::new));
    /// ```
    #[track_caller]
    pub fn characteristic_polynomial(&self) -> Vec<T> {
        // A unit vector is multiplied by the matrix until it depends on the vectors so far. That
        // relation is a factor of the result. Each vector is followed by the polynomial in the
        // matrix that made it, times the earlier factors.
        let n = self.side();
        let (mut basis, mut product) = (Vec::<(usize, Vec<T>)>::new(), vec![one::<T>()]);
        while let Some(free) = (0..n).find(|&i| basis.iter().all(|known| known.0 != i)) {
            let mut vector = [vec![zero(); n], product].concat();
            vector[free] = one();
            vector.resize(2 * n + 1, zero());
            while let Some(pivot) = vector[..n].iter().position(|&x| x != zero()) {
                let scale = one::<T>() / vector[pivot];
                let unit = Vec::from_iter(vector.iter().map(|&x| x * scale));
                vector = [&vec![zero(); n + 1], &unit[n..2 * n]].concat();
                add_multiples(&mut vector[..n], unit.iter().copied().zip(self.rows()));
                basis.push((pivot, unit));
                clear_pivots(&mut vector[..=n + basis.len()], &basis);
            }
            let scale = one::<T>() / vector[n + basis.len()];
            product = Vec::from_iter(vector[n..=n + basis.len()].iter().map(|&x| x * scale));
            basis.iter_mut().for_each(|known| known.1[n..].fill(zero()));
        }
        product
    }
}

/// Subtracts multiples of the basis until each pivot's entry is zero. A basis vector has a one at
/// its pivot, and zeros at the pivots before it in the list.
fn clear_pivots<T: Modular>(vector: &mut [T], basis: &[(usize, Vec<T>)]) {
    for group in basis.chunks(32) {
        let mut terms = Vec::<(T, &[T])>::new();
        for (pivot, row) in group {
            let added = terms.iter().map(|&(factor, row)| factor * row[*pivot]);
            terms.push((added.fold(vector[*pivot], T::add).negated(), row));
        }
        add_multiples(vector, terms.into_iter());
    }
}
