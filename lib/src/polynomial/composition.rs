//! A series in place of another's variable.

use super::series::head;
use super::Poly;
use crate::modular::{convolution, Modulus, Residue, Spectrum};
use crate::ntt::size_for;

impl<M: Modulus> Poly<Residue<M>> {
    /// `self(inner)` to `n` terms, for any modulus, in O(n log² n) (Kinoshita and Li). Panics unless
    /// the constant term of `inner` is 0.
    ///
    /// ```
    /// use cplib::{modular::ModInt998244353 as Mint, polynomial::Poly};
    /// // The Catalan series undoes `x - x²`.
    /// let f = Poly::<Mint>::from([0, 1, -1]);
    /// assert_eq!(f.compositional_inverse(6), Poly::from([0, 1, 1, 2, 5, 14]));
    /// assert_eq!(f.compose(&f.compositional_inverse(6), 6), Poly::x());
    /// ```
    #[track_caller]
    pub fn compose(&self, inner: &Self, n: usize) -> Self {
        assert!(
            inner.coefficient(0).value() == 0,
            "the inner constant term must be 0"
        );
        let width = n.next_power_of_two();
        // The result is the term without y of `self(1 / y) / (1 - y * inner(x))`.
        let rows = [Self::from(1), Self(head(inner, n).to_vec()) * -1];
        let below = rows.map(|row| row.resized(width).0).concat();
        Self(self.over(&below, width)).resized(n)
    }

    /// `below` is a polynomial in y of degree k, with a row of `width` terms in x for each power. The
    /// result has the rows for `y^(1 - k)` up to `y^0` of `self(1 / y) / below`.
    fn over(&self, below: &[Residue<M>], width: usize) -> Vec<Residue<M>> {
        let k = below.len() / width - 1;
        if width == 1 {
            return (0..k).rev().map(|i| self.coefficient(i)).collect();
        }
        // Times `below(-x)`, the denominator has only even powers of x. Each half of `below` gets
        // its own product, with rows that are padded so that no term runs into the next row.
        let half = width / 2;
        let padded = |list: &[Residue<M>], row: usize, skip: usize| {
            let mut spread = vec![Residue::default(); list.len() / row * width];
            for (to, from) in spread.chunks_mut(width).zip(list.chunks(row)) {
                to.iter_mut()
                    .zip(from.iter().skip(skip).step_by(row / half))
                    .for_each(|(x, y)| *x = *y);
            }
            spread.truncate(spread.len() - half);
            spread
        };
        let [even, odd] = [0, 1].map(|parity| padded(below, width, parity));
        let square = Self(convolution(&even, &even)) - (Self(convolution(&odd, &odd)) << 1);
        let rows = square.chunks(width).map(|row| &row[..half]);
        let upper = padded(
            &self.over(&rows.collect::<Vec<_>>().concat(), half),
            half,
            0,
        );
        // What wraps around lands in the lower rows, which are not needed.
        let (length, size) = (k * width, size_for(2 * k * width));
        let upper = Spectrum::new(&upper, size);
        let [even, odd] = [even, odd].map(|part| {
            Spectrum::new(&part, size)
                .times(&upper)
                .terms(length..2 * length)
        });
        let places = (0..k * half).map(|i| i / half * width + i % half);
        places.flat_map(|at| [even[at], -odd[at]]).collect()
    }

    /// The series `g` with `self(g) = x`, to `n` terms, in O(n log² n). Panics unless the constant
    /// term is 0 and the next one has an inverse.
    #[track_caller]
    pub fn compositional_inverse(&self, n: usize) -> Self {
        assert!(
            self.coefficient(0).value() == 0,
            "the constant term must be 0"
        );
        if n <= 2 {
            return Self::monomial(self.coefficient(1).inv(), 1).resized(n);
        }
        // Newton's step. Since `self(g)` is nearly x, `1 / self'(g)` is nearly `g'`.
        let known = self.compositional_inverse(n / 2 + 1);
        let error = self.compose(&known, n) - Self::x();
        (&known - error * known.derivative()).resized(n)
    }
}
