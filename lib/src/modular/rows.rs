//! Sums of multiples of rows, with few reductions. The compiler vectorises the loops.

use super::Modular;
use crate::vectorize::vectorized;

/// Adds each `factor * row` to `sums`. No row is shorter than `sums`.
pub fn add_multiples<'a, T: Modular + 'a>(
    sums: &mut [T],
    terms: impl Iterator<Item = (T, &'a [T])>,
) {
    if sums.len() < 8 {
        for (factor, row) in terms {
            for (sum, &value) in sums.iter_mut().zip(row) {
                *sum = *sum + factor * value;
            }
        }
        return;
    }
    let mut wide = Vec::from_iter(sums.iter().map(|sum| u64::from(sum.residue())));
    let carry = T::from_wide(1 << 32).residue();
    vectorized(
        #[inline(always)]
        || {
            // A sum has room for eight products of numbers below 2^30, and for one of any.
            let (mut group, mut count) = ([(0, &[][..]); 8], 0);
            for (factor, row) in terms.filter(|term| term.0.residue() > 0) {
                group[count] = (factor.residue(), row);
                count += 1;
                if T::modulus() > 1 << 30 {
                    add_group(&mut wide, [group[0]], carry);
                    count = 0;
                } else if count == 8 {
                    add_group(&mut wide, group, carry);
                    count = 0;
                }
            }
            for &term in &group[..count] {
                add_group(&mut wide, [term], carry);
            }
        },
    );
    for (sum, wide) in sums.iter_mut().zip(wide) {
        *sum = T::from_wide(wide);
    }
}

#[inline(always)]
fn add_group<T: Modular, const N: usize>(
    sums: &mut [u64],
    mut group: [(u32, &[T]); N],
    carry: u32,
) {
    for term in &mut group {
        term.1 = &term.1[..sums.len()];
    }
    for (i, sum) in sums.iter_mut().enumerate() {
        let mut total = folded(*sum, carry);
        for &(factor, row) in &group {
            // SAFETY: each row is as long as the sums. The compiler does not see that by itself.
            let value = unsafe { row.get_unchecked(i) }.residue();
            total = total.wrapping_add(u64::from(factor) * u64::from(value));
        }
        *sum = total;
    }
}

/// An equivalent sum with room for more, where `carry` is 2^32 modulo the modulus.
#[inline(always)]
pub fn folded(sum: u64, carry: u32) -> u64 {
    ((sum >> 32) * u64::from(carry)).wrapping_add(sum & 0xffff_ffff)
}

/// Adds `factor * row` to `sums`, as far as both go.
pub fn add_multiple<T: Modular>(sums: &mut [T], factor: T, row: &[T]) {
    let (modulus, by) = (T::modulus(), factor.residue());
    if modulus > 1 << 31 || sums.len().min(row.len()) < 8 {
        let pairs = sums.iter_mut().zip(row);
        return pairs.for_each(|(sum, &value)| *sum = *sum + factor * value);
    }
    // The quotient that this gives is exact or one short (Shoup).
    let scaled = ((u64::from(by) << 32) / u64::from(modulus)) as u32;
    vectorized(
        #[inline(always)]
        || {
            let shrunk = |x: u32| x.min(x.wrapping_sub(modulus));
            for (sum, value) in sums.iter_mut().zip(row) {
                let quotient = ((u64::from(value.residue()) * u64::from(scaled)) >> 32) as u32;
                let product = value.residue().wrapping_mul(by);
                let product = shrunk(product.wrapping_sub(quotient.wrapping_mul(modulus)));
                *sum = T::from_residue(shrunk(sum.residue().wrapping_add(product)));
            }
        },
    )
}

/// The sum of the products, as far as both go.
pub fn dot<T: Modular>(a: &[T], b: &[T]) -> T {
    let (mut high, mut low) = (0_u64, 0_u64);
    vectorized(
        #[inline(always)]
        || {
            for (a, b) in a.iter().zip(b) {
                let product = u64::from(a.residue()) * u64::from(b.residue());
                high = high.wrapping_add(product >> 32);
                low = low.wrapping_add(product & 0xffff_ffff);
            }
        },
    );
    from_sum((u128::from(high) << 32) + u128::from(low))
}

/// The residue of a sum of products, without a slow 128-bit division.
#[inline]
pub fn from_sum<T: Modular>(sum: u128) -> T {
    let low = T::from_wide(sum as u64);
    match (sum >> 64) as u64 {
        0 => low,
        high => T::from_wide(high) * T::from_wide(1 << 32) * T::from_wide(1 << 32) + low,
    }
}
