//! Evaluation and interpolation at any points, on a tree of products of `x - point`.

use super::samples::correlation;
use super::Poly;
use crate::modular::{add_multiple, inverses, Modulus, Residue, Spectrum};
use crate::ntt::size_for;

/// A node with at most this many points is not split, since quadratic loops are faster there.
const LEAF_POINTS: usize = 16;

impl<M: Modulus> Poly<Residue<M>> {
    /// The value at each point, for any modulus. O(n log n + m log² m) for m points.
    ///
    /// ```
    /// use cplib::{modular::ModInt998244353 as Mint, polynomial::Poly};
    /// let (square, points) = (Poly::<Mint>::from([1, 2, 1]), [0, 4, 9].map(Mint::new));
    /// assert_eq!(square.evaluate(&points), [1, 25, 100].map(Mint::new));
    /// assert_eq!(Poly::interpolate(&points, &square.evaluate(&points)), square);
    /// ```
    pub fn evaluate(&self, points: &[Residue<M>]) -> Vec<Residue<M>> {
        Node::new(points).values(self)
    }

    /// The polynomial of n terms that has these n values at these points. O(n log² n).
    ///
    /// # Panics
    /// If the lists differ in length, or if the difference of two points has no inverse.
    #[track_caller]
    pub fn interpolate(points: &[Residue<M>], values: &[Residue<M>]) -> Self {
        assert!(points.len() == values.len(), "the lists differ in length");
        let tree = Node::new(points);
        let weights = inverses(&tree.values(&tree.product.derivative()));
        let mut weights = weights.expect("the points must differ");
        weights
            .iter_mut()
            .zip(values)
            .for_each(|(weight, value)| *weight *= value);
        Self(tree.combination(&weights))
    }
}

struct Node<'a, M> {
    points: &'a [Residue<M>],
    /// Of `x - point` over the points.
    product: Poly<Residue<M>>,
    /// None or two, each with the spectrum of its product.
    halves: Vec<(Node<'a, M>, Spectrum<Residue<M>>)>,
}

impl<'a, M: Modulus> Node<'a, M> {
    fn new(points: &'a [Residue<M>]) -> Self {
        let (n, size) = (points.len(), size_for(points.len()));
        let (mut product, mut halves) = (Poly::monomial(1, n.min(LEAF_POINTS)), Vec::new());
        if n <= LEAF_POINTS {
            for (done, point) in points.iter().enumerate() {
                (n - done..=n).for_each(|i| product.0[i - 1] = product[i - 1] - product[i] * point);
            }
        } else {
            let (left, right) = points.split_at(size / 2);
            for half in [left, right].map(Self::new) {
                let spectrum = Spectrum::new(&half.product, size);
                halves.push((half, spectrum));
            }
            product.0 = halves[0].1.clone().times(&halves[1].1).terms(0..n);
            // The highest term is 1, and may have wrapped around.
            product[0] -= u8::from(n == size);
            product.push(1.into());
        }
        Self {
            points,
            product,
            halves,
        }
    }

    fn values(&self, polynomial: &Poly<Residue<M>>) -> Vec<Residue<M>> {
        let reversed: Poly<Residue<M>> = self.product.iter().rev().collect();
        let n = self.points.len();
        let mut values = Vec::with_capacity(n);
        self.descend(
            &correlation(polynomial, &reversed.inv(polynomial.len()), n),
            &mut values,
        );
        values
    }

    /// `tail` has the terms from `x^0` up of the polynomial divided by the product of `1 - point / x`,
    /// as a series in `1 / x`. With one point, its first term is the value. A half's tail is this one
    /// times the other half's factors, so no level has to divide (Tellegen's principle).
    fn descend(&self, tail: &[Residue<M>], values: &mut Vec<Residue<M>>) {
        let n = self.points.len();
        if let [left, right] = &self.halves[..] {
            let spectrum = Spectrum::new(tail, size_for(n));
            let rest = |(other, product): &(Self, _)| {
                spectrum.clone().times(product).terms(other.points.len()..n)
            };
            left.0.descend(&rest(right), values);
            return right.0.descend(&rest(left), values);
        }
        let mut rest = vec![Residue::default(); n];
        for t in 0..n {
            add_multiple(&mut rest, self.product[n - t], &tail[t..]);
        }
        // All the points take each of Horner's steps together, so that none waits for the last.
        let start = values.len();
        values.resize(start + n, Residue::default());
        for term in rest.iter().rev() {
            values[start..]
                .iter_mut()
                .zip(self.points)
                .for_each(|(x, point)| *x = *x * point + term);
        }
    }

    /// The sum of each weight times the product divided by that point's factor.
    fn combination(&self, weights: &[Residue<M>]) -> Vec<Residue<M>> {
        let n = self.points.len();
        if let [left, right] = &self.halves[..] {
            let (first, second) = weights.split_at(left.0.points.len());
            let [a, b] = [left.0.combination(first), right.0.combination(second)]
                .map(|sum| Spectrum::new(&sum, size_for(n)));
            return a.times(&right.1).plus(&b.times(&left.1)).terms(0..n);
        }
        let (mut sum, mut powers) = (vec![Residue::default(); n], weights.to_vec());
        for k in 1..=n {
            add_multiple(&mut sum, powers.iter().sum(), &self.product[k..]);
            powers
                .iter_mut()
                .zip(self.points)
                .for_each(|(x, point)| *x *= point);
        }
        sum
    }
}
