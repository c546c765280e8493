//! Set power series: lists indexed by masks, whose product joins disjoint masks.
//!
//! A list is split into layers by the size of the mask. After a zeta transform of each layer, each
//! mask holds a polynomial in the size, and those are multiplied one mask at a time.

use super::{subset_mobius, subset_zeta};
use crate::modular::{folded, Modular};
use crate::vectorize::vectorized;

/// So many masks' polynomials are multiplied side by side.
const BLOCK: usize = 64;

/// `c[k]` is the sum of `a[i] * b[k - i]` over the submasks `i` of `k`, for any modulus.
///
/// O(n log² n) time, and two lists for each bit. Panics unless the lengths are the same power of two.
///
/// ```
/// use cplib::convolutions::{subset_convolution, subset_exp, subset_log};
/// use cplib::modular::ModInt998244353 as Mint;
/// let (a, b) = ([1, 2, 3, 4].map(Mint::new), [5, 6, 7, 8].map(Mint::new));
/// assert_eq!(subset_convolution(&a, &b), [5, 16, 22, 60].map(Mint::new));
/// // The graphs on each subset of three vertices, and those that are connected.
/// let graphs = [1, 1, 1, 2, 1, 2, 2, 8].map(Mint::new);
/// let connected = subset_log(&graphs);
/// assert_eq!((connected[7], subset_exp(&connected)), (Mint::new(4), graphs.to_vec()));
/// ```
#[track_caller]
pub fn subset_convolution<T: Modular>(a: &[T], b: &[T]) -> Vec<T> {
    assert!(a.len() == b.len(), "the lists differ in length");
    bits(a);
    combine(a, b, false)
}

/// For each mask, the sum over its partitions of the product of the parts' values.
///
/// Costs a [`subset_convolution`]. Panics unless `parts[0]` is 0 and the length is a power of two.
#[track_caller]
pub fn subset_exp<T: Modular>(parts: &[T]) -> Vec<T> {
    let mut wholes = vec![T::from_wide(1)];
    for bit in 0..bits(parts) {
        // One part has the highest bit, and the others partition the rest.
        wholes.extend(combine(&parts[1 << bit..2 << bit], &wholes, false));
    }
    assert!(parts[0].residue() == 0, "the empty mask's value must be 0");
    wholes
}

/// Undoes [`subset_exp`], at its cost. Panics unless `wholes[0]` is 1 and the length is a power of two.
#[track_caller]
pub fn subset_log<T: Modular>(wholes: &[T]) -> Vec<T> {
    let mut parts = vec![T::from_wide(0)];
    for bit in 0..bits(wholes) {
        parts.extend(combine(
            &wholes[1 << bit..2 << bit],
            &wholes[..1 << bit],
            true,
        ));
    }
    assert!(
        wholes[0] == T::from_wide(1),
        "the empty mask's value must be 1"
    );
    parts
}

#[track_caller]
fn bits<T>(list: &[T]) -> u32 {
    let n = list.len();
    assert!(n.is_power_of_two(), "the length {n} is no power of two");
    n.ilog2()
}

/// `a * b`, or `a / b` where `b[0]` is 1.
fn combine<T: Modular>(a: &[T], b: &[T], divide: bool) -> Vec<T> {
    let (n, layers) = (a.len(), a.len().ilog2() as usize + 1);
    // The padding keeps the layers from competing for the same lines of the cache.
    let stride = n + BLOCK;
    let place = |mask: usize| mask.count_ones() as usize * stride + mask;
    let [mut a, b] = [a, b].map(|list| {
        let mut ranked = crate::pages::large(layers * stride, Vec::with_capacity);
        ranked.resize(layers * stride, T::from_residue(0));
        (0..n).for_each(|mask| ranked[place(mask)] = list[mask]);
        ranked
            .chunks_mut(stride)
            .for_each(|layer| subset_zeta(&mut layer[..n]));
        ranked
    });
    for start in (0..n).step_by(BLOCK) {
        // A mask's polynomial has no term above its size, and the result needs none below it.
        let smallest = start.count_ones() as usize;
        let largest = smallest + BLOCK.ilog2() as usize;
        let at = |size: usize| size * stride + start..size * stride + start + BLOCK;
        if divide {
            for size in 1..layers {
                let pairs = (1..=size.min(largest)).map(|i| (&a[at(size - i)], &b[at(i)]));
                let known = sum_of_products(pairs);
                a[at(size)]
                    .iter_mut()
                    .zip(known)
                    .for_each(|(x, y)| *x = *x - y);
            }
        } else {
            for size in (smallest..layers).rev() {
                let sizes = size.saturating_sub(largest)..=size.min(largest);
                let sums = sum_of_products(sizes.map(|i| (&a[at(size - i)], &b[at(i)])));
                a[at(size)].copy_from_slice(&sums);
            }
        }
    }
    a.chunks_mut(stride)
        .for_each(|layer| subset_mobius(&mut layer[..n]));
    (0..n).map(|mask| a[place(mask)]).collect()
}

fn sum_of_products<'a, T: Modular + 'a>(
    pairs: impl Iterator<Item = (&'a [T], &'a [T])>,
) -> [T; BLOCK] {
    let (mut sums, carry) = ([0; BLOCK], T::from_wide(1 << 32).residue());
    vectorized(
        #[inline(always)]
        || {
            for (count, (a, b)) in pairs.enumerate() {
                if count % 12 == 11 || T::modulus() > 1 << 30 {
                    sums.iter_mut().for_each(|sum| *sum = folded(*sum, carry));
                }
                for ((sum, a), b) in sums.iter_mut().zip(&a[..BLOCK]).zip(&b[..BLOCK]) {
                    *sum = sum.wrapping_add(u64::from(a.residue()) * u64::from(b.residue()));
                }
            }
        },
    );
    sums.map(T::from_wide)
}
