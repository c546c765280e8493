//! Factorials and binomials.

use super::{Modulus, Residue};

/// The factorials up to a limit, and their inverses. Every query is O(1).
///
/// ```
/// use cplib::modular::{Factorials, ModInt998244353 as Mint};
/// let factorials = Factorials::new(100);
/// let catalan: Mint = factorials.binomial(10, 5) - factorials.binomial(10, 6);
/// assert_eq!(catalan.value(), 42);
/// ```
#[derive(Clone)]
pub struct Factorials<M> {
    factorials: Vec<Residue<M>>,
    inverses: Vec<Residue<M>>,
}

impl<M: Modulus> Factorials<M> {
    /// The table for `0..=limit`, in O(limit + log M).
    ///
    /// # Panics
    /// Unless every prime factor of the modulus is above `limit`.
    ///
    /// ```
    /// use cplib::modular::{Constant, Factorials};
    /// let factorials = Factorials::<Constant<13>>::new(12);
    /// ```
    #[track_caller]
    pub fn new(limit: usize) -> Self {
        let mut factorials = vec![Residue::from(1); limit + 1];
        for n in 1..=limit {
            factorials[n] = factorials[n - 1] * n;
        }
        let Some(last) = factorials[limit].inverse() else {
            panic!("{limit}! has no inverse modulo {}", M::get());
        };
        let mut inverses = vec![last; limit + 1];
        for n in (1..=limit).rev() {
            inverses[n - 1] = inverses[n] * n;
        }
        Self {
            factorials,
            inverses,
        }
    }

    /// `n!`. Panics if `n` is above the limit.
    ///
    /// ```
    /// # use cplib::modular::{Constant, Factorials};
    /// assert_eq!(Factorials::<Constant<101>>::new(9).factorial(4).value(), 24);
    /// ```
    #[track_caller]
    pub fn factorial(&self, n: usize) -> Residue<M> {
        self.check(n);
        self.factorials[n]
    }

    /// `1 / n!`. Panics if `n` is above the limit.
    ///
    /// ```
    /// # use cplib::modular::{Constant, Factorials};
    /// assert_eq!(Factorials::<Constant<101>>::new(9).inverse_factorial(2).value(), 51);
    /// ```
    #[track_caller]
    pub fn inverse_factorial(&self, n: usize) -> Residue<M> {
        self.check(n);
        self.inverses[n]
    }

    /// The ways to choose `k` of `n` in order: zero if `k > n`. Panics if `n` is above the limit.
    ///
    /// ```
    /// # use cplib::modular::{Constant, Factorials};
    /// assert_eq!(Factorials::<Constant<101>>::new(9).permutations(5, 2).value(), 20);
    /// ```
    #[track_caller]
    pub fn permutations(&self, n: usize, k: usize) -> Residue<M> {
        let all = self.factorial(n);
        n.checked_sub(k)
            .map_or(Residue::default(), |left| all * self.inverses[left])
    }

    /// The ways to choose `k` of `n`: zero if `k > n`. Panics if `n` is above the limit.
    ///
    /// ```
    /// # use cplib::modular::{Constant, Factorials};
    /// assert_eq!(Factorials::<Constant<101>>::new(9).binomial(5, 2).value(), 10);
    /// ```
    #[track_caller]
    pub fn binomial(&self, n: usize, k: usize) -> Residue<M> {
        self.permutations(n, k) * self.inverses[k.min(n)]
    }

    #[track_caller]
    fn check(&self, n: usize) {
        let limit = self.factorials.len() - 1;
        assert!(n <= limit, "{n} is above the factorials' limit of {limit}");
    }
}
