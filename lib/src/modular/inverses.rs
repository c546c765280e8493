//! Inverses: of one number, of many, and of all up to a limit.

use super::{Modulus, Residue};

/// The `x` in `0..modulus` with `value * x ≡ 1`, or `None` if the two share a factor.
///
/// Takes any `u64`s, in O(log modulus). Panics if the modulus is 0.
///
/// ```
/// use cplib::modular::inverse;
/// assert_eq!(inverse(3, 10), Some(7));
/// assert_eq!(inverse(4, 10), None);
/// ```
#[inline]
#[track_caller]
pub fn inverse(value: u64, modulus: u64) -> Option<u64> {
    assert!(modulus > 0, "the modulus must be at least 1");
    // Euclid's algorithm, keeping `value * x ≡ ∓a` and `value * y ≡ ±b`. The signs alternate.
    let (mut a, mut b) = (modulus, value % modulus);
    let (mut x, mut y, mut negative) = (0, 1, true);
    while b > 0 {
        (x, y, negative) = (y, x + a / b * y, !negative);
        (a, b) = (b, a % b);
    }
    (a == 1).then(|| if negative && x > 0 { modulus - x } else { x })
}

/// The inverse of every value, or `None` if any has none. O(n + log M), for any modulus.
///
/// ```
/// use cplib::modular::{inverses, ModInt};
/// let values = [3, 9].map(ModInt::<10>::from);
/// assert_eq!(inverses(&values), Some([7, 9].map(ModInt::from).to_vec()));
/// ```
pub fn inverses<M: Modulus>(values: &[Residue<M>]) -> Option<Vec<Residue<M>>> {
    let mut product = Residue::from(1);
    let mut results = Vec::with_capacity(values.len());
    for value in values {
        results.push(product);
        product *= value;
    }
    let mut inverse_of_prefix = product.inverse()?;
    for (result, value) in results.iter_mut().zip(values).rev() {
        *result *= inverse_of_prefix;
        inverse_of_prefix *= value;
    }
    Some(results)
}

/// The inverses of `0..=limit`, by index, with zero where there is none.
///
/// O(limit) for a prime modulus, and O(limit log M) at worst for another.
///
/// ```
/// use cplib::modular::{inverse_table, ModInt};
/// let table: Vec<ModInt<7>> = inverse_table(3);
/// assert_eq!(table, [0, 1, 4, 5].map(ModInt::from));
/// ```
pub fn inverse_table<M: Modulus>(limit: usize) -> Vec<Residue<M>> {
    let modulus = M::get() as usize;
    let zero = Residue::default();
    let mut table = vec![zero; limit + 1];
    for i in 1..=limit {
        table[i] = if i >= modulus {
            table[i - modulus]
        } else if table[modulus % i] != zero {
            // From `modulus = i * quotient + rest`.
            -table[modulus % i] * (modulus / i)
        } else {
            Residue::from(i).inverse().unwrap_or(zero)
        };
    }
    table
}
