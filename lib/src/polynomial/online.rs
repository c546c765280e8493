//! A product whose factors depend on its own earlier terms.

use crate::modular::{convolution, Modular};

/// The product of two series whose terms arrive one at a time, in an amortised O(log² n) each, for
/// any modulus.
///
/// ```
/// use cplib::{modular::ModInt998244353 as Mint, polynomial::OnlineConvolution};
/// // A Catalan number is the sum of `c[i] * c[n - 1 - i]`.
/// let (mut product, mut catalan) = (OnlineConvolution::new(), Mint::new(1));
/// for _ in 0..6 {
///     catalan = product.push(catalan, catalan);
/// }
/// assert_eq!(catalan.value(), 132);
/// ```
#[derive(Clone, Debug, Default)]
pub struct OnlineConvolution<T> {
    factors: [Vec<T>; 2],
    sums: Vec<T>,
}

impl<T: Modular> OnlineConvolution<T> {
    /// With no terms yet.
    pub fn new() -> Self {
        let (factors, sums) = Default::default();
        Self { factors, sums }
    }

    /// Takes term n of both factors, counting from 0, and gives term n of the product.
    pub fn push(&mut self, a: T, b: T) -> T {
        let n = self.factors[0].len();
        self.factors[0].push(a);
        self.factors[1].push(b);
        self.sums.resize(2 * n + 1, T::from_residue(0));
        // Squares of doubling sides tile the pairs of indexes. Each is multiplied as soon as its
        // last terms are known, which is just when its first sum is due.
        let sides = (0..=(n + 2).trailing_zeros()).map(|level| 1 << level);
        for side in sides.take_while(|side| 2 * side <= n + 2) {
            for early in 0..1 + usize::from(2 * side < n + 2) {
                let (early, late) = (&self.factors[early], &self.factors[1 - early]);
                let product = convolution(&early[side - 1..][..side], &late[n + 1 - side..]);
                self.sums[n..]
                    .iter_mut()
                    .zip(product)
                    .for_each(|(sum, x)| *sum = *sum + x);
            }
        }
        self.sums[n]
    }
}
