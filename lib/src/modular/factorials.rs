//! Factorials and binomials.

use std::marker::PhantomData;

use super::{Modular, Modulus, Residue};

/// The factorials up to a limit, and their inverses. Every query is O(1), and panics if it needs a
/// factorial above the limit.
///
/// `M` is a modular integer's type or its [`Modulus`]. Leave `S` out.
///
/// ```
/// use cplib::modular::{Factorials, ModInt998244353 as Mint};
/// let table = Factorials::<Mint>::new(100);
/// assert_eq!(table.binomial(10, 5) - table.binomial(10, 6), table.catalan(5));
/// assert_eq!((table.factorial(4).value(), table.permutations(5, 2).value()), (24, 20));
/// // Seven sweets for three children, and the arrangements of "banana".
/// assert_eq!((table.multisets(3, 7).value(), table.multinomial(&[1, 3, 2]).value()), (36, 60));
/// ```
#[derive(Clone)]
#[repr(transparent)]
pub struct Factorials<M, S = ()> {
    /// The residues of `n!` and `1 / n!`.
    table: Vec<[u32; 2]>,
    kind: PhantomData<(M, S)>,
}

/// A modulus, or a modular integer that has one, as in `Factorials::<Mint>`.
pub trait HasModulus {
    /// The modulus itself.
    type Modulus: Modulus;
}

impl<M: Modulus> HasModulus for M {
    type Modulus = M;
}

impl<M: Modulus> HasModulus for Residue<M> {
    type Modulus = M;
}

/// The queries are written for a modulus, so that their results let the compiler infer it. A table
/// that is named by its integer reaches them from here. `S` differs so that the search ends.
impl<M: Modulus> std::ops::Deref for Factorials<Residue<M>> {
    type Target = Factorials<M, M>;
    fn deref(&self) -> &Self::Target {
        // SAFETY: both types are transparent wrappers of the same list.
        unsafe { &*(self as *const Self).cast() }
    }
}

impl<M: HasModulus> Factorials<M> {
    /// The table for `0..=limit`, in O(limit + log M).
    ///
    /// # Panics
    /// Unless every prime factor of the modulus is above `limit`.
    #[track_caller]
    pub fn new(limit: usize) -> Self {
        let mut table = crate::pages::large(limit + 1, Vec::with_capacity);
        let mut product = Residue::<M::Modulus>::from(1);
        // Two steps at a time halve the chain of products that wait for each other.
        for n in (1..=limit as u64 + 1).step_by(2) {
            table.extend([[product.value(), 0], [(product * n).value(), 0]]);
            product *= n * (n + 1);
        }
        table.truncate(limit + 1);
        let Some(mut product) = Residue::<M::Modulus>::from(table[limit][0]).inverse() else {
            panic!("{limit}! has no inverse modulo {}", M::Modulus::get());
        };
        for n in (0..=limit).rev().step_by(2) {
            table[n][1] = product.value();
            if n > 0 {
                table[n - 1][1] = (product * n).value();
                product *= n as u64 * (n as u64 - 1);
            }
        }
        let kind = PhantomData;
        Self { table, kind }
    }
}

impl<M: Modulus, S> Factorials<M, S> {
    /// `n!`.
    #[track_caller]
    pub fn factorial(&self, n: usize) -> Residue<M> {
        Residue::from_residue(self.entry(n)[0])
    }

    /// `1 / n!`.
    #[track_caller]
    pub fn inverse_factorial(&self, n: usize) -> Residue<M> {
        Residue::from_residue(self.entry(n)[1])
    }

    /// The ways to choose `k` of `n` in order: zero if `k > n`.
    #[track_caller]
    pub fn permutations(&self, n: usize, k: usize) -> Residue<M> {
        let all = self.factorial(n);
        n.checked_sub(k).map_or(Residue::default(), |left| {
            all * self.inverse_factorial(left)
        })
    }

    /// The ways to choose `k` of `n`: zero if `k > n`.
    #[track_caller]
    pub fn binomial(&self, n: usize, k: usize) -> Residue<M> {
        self.permutations(n, k) * self.inverse_factorial(k.min(n))
    }

    /// [`binomial`](Self::binomial) for integers of any types: zero unless `0 <= k <= n`.
    #[track_caller]
    pub fn choose(&self, n: impl TryInto<usize>, k: impl TryInto<usize>) -> Residue<M> {
        match (n.try_into(), k.try_into()) {
            (Ok(n), Ok(k)) => self.binomial(n, k),
            _ => Residue::default(),
        }
    }

    /// The ways to choose `k` things of `n` kinds, with repeats. It needs `(n + k - 1)!`.
    #[track_caller]
    pub fn multisets(&self, n: usize, k: usize) -> Residue<M> {
        self.binomial((n + k).saturating_sub(1), k)
    }

    /// The arrangements of so many equal things of each kind. It needs the factorial of their sum.
    #[track_caller]
    pub fn multinomial(&self, counts: &[usize]) -> Residue<M> {
        let all = self.factorial(counts.iter().sum());
        counts
            .iter()
            .fold(all, |ways, &count| ways * self.inverse_factorial(count))
    }

    /// The balanced strings of `n` pairs of brackets. It needs `(2n)!`.
    #[track_caller]
    pub fn catalan(&self, n: usize) -> Residue<M> {
        self.binomial(2 * n, n) - self.binomial(2 * n, n + 1)
    }

    #[track_caller]
    fn entry(&self, n: usize) -> [u32; 2] {
        let limit = self.table.len() - 1;
        assert!(n <= limit, "{n} is above the factorials' limit of {limit}");
        self.table[n]
    }
}
