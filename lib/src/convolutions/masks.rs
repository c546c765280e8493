//! Transforms of lists that are indexed by masks.

use std::ops::{Add, Div, Mul, Sub};

use crate::vectorize::vectorized;

/// Calls `step(without, with)` on the values of each two masks that differ in one bit. A value meets
/// its partners from the lowest bit up. Every transform over masks is such a pass.
///
/// O(n log n). Panics unless the length is a power of two, as do all the functions on masks.
///
/// ```
/// // The largest value of any submask.
/// let mut best = [1, 5, 3, 2];
/// cplib::convolutions::for_mask_pairs(&mut best, |without, with| *with = *without.max(with));
/// assert_eq!(best, [1, 5, 3, 5]);
/// ```
#[track_caller]
pub fn for_mask_pairs<T>(values: &mut [T], mut step: impl FnMut(&mut T, &mut T)) {
    /// So many values are finished at a time, while they are in the cache.
    const BLOCK: usize = 1 << 12;
    let n = values.len();
    assert!(n.is_power_of_two(), "the length {n} is no power of two");
    vectorized(
        #[inline(always)]
        || {
            let block = n.min(BLOCK);
            for end in (block..=n).step_by(block) {
                // Constant distances let the compiler unroll the shortest loops.
                pass(&mut values[end - block..end], 1, &mut step);
                pass(&mut values[end - block..end], 2, &mut step);
                pass(&mut values[end - block..end], 4, &mut step);
                pass(&mut values[end - block..end], 8, &mut step);
                pass(&mut values[end - block..end], 16, &mut step);
                for bit in 5..end.trailing_zeros() {
                    pass(
                        &mut values[end - block.max(2 << bit)..end],
                        1 << bit,
                        &mut step,
                    );
                }
            }
        },
    )
}

#[inline(always)]
fn pass<T>(values: &mut [T], distance: usize, step: &mut impl FnMut(&mut T, &mut T)) {
    for part in values.chunks_exact_mut(2 * distance) {
        let (lows, highs) = part.split_at_mut(distance);
        for (low, high) in lows.iter_mut().zip(highs) {
            step(low, high);
        }
    }
}

/// Replaces each value by the sum over its mask's subsets. O(n log n).
///
/// ```
/// use cplib::convolutions::{subset_mobius, subset_zeta, superset_zeta};
/// let mut values = [1, 2, 3, 4];
/// subset_zeta(&mut values);
/// assert_eq!(values, [1, 3, 4, 10]);
/// subset_mobius(&mut values);
/// superset_zeta(&mut values);
/// assert_eq!(values, [10, 6, 7, 4]);
/// ```
#[track_caller]
pub fn subset_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_mask_pairs(values, |without, with| *with = *with + *without);
}

/// Undoes [`subset_zeta`]. O(n log n).
#[track_caller]
pub fn subset_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_mask_pairs(values, |without, with| *with = *with - *without);
}

/// Replaces each value by the sum over its mask's supersets. O(n log n).
#[track_caller]
pub fn superset_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_mask_pairs(values, |without, with| *without = *without + *with);
}

/// Undoes [`superset_zeta`]. O(n log n).
#[track_caller]
pub fn superset_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_mask_pairs(values, |without, with| *without = *without - *with);
}

/// Replaces value `i` by the sum of all values `j`, negated where `i & j` has an odd number of bits.
/// Doing it twice multiplies by the length. O(n log n).
#[track_caller]
pub fn walsh_hadamard<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    for_mask_pairs(values, |a, b| (*a, *b) = (*a + *b, *a - *b));
}

/// Multiplies the transforms of two lists, term by term, and undoes the transform.
#[track_caller]
pub(super) fn through<T: Copy + Mul<Output = T>>(
    lists: [&[T]; 2],
    transform: fn(&mut [T]),
    undo: fn(&mut [T]),
) -> Vec<T> {
    assert!(
        lists[0].len() == lists[1].len(),
        "the lists differ in length"
    );
    let [mut a, b] = lists.map(|list| {
        let mut copy = crate::pages::large(list.len(), Vec::with_capacity);
        copy.extend_from_slice(list);
        transform(&mut copy);
        copy
    });
    a.iter_mut().zip(b).for_each(|(a, b)| *a = *a * b);
    undo(&mut a);
    a
}

/// `c[k]` is the sum of `a[i] * b[j]` with `i & j == k`. O(n log n). Panics unless the lengths are
/// the same power of two.
///
/// ```
/// use cplib::convolutions::{and_convolution, or_convolution, xor_convolution};
/// let (a, b) = ([1, 2], [3, 4]);
/// assert_eq!(and_convolution(&a, &b), [13, 8]);
/// assert_eq!(or_convolution(&a, &b), [3, 18]);
/// assert_eq!(xor_convolution(&a, &b), [11, 10]);
/// ```
#[track_caller]
pub fn and_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    through([a, b], superset_zeta, superset_mobius)
}

/// [`and_convolution`] for `i | j == k`.
#[track_caller]
pub fn or_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>,
{
    through([a, b], subset_zeta, subset_mobius)
}

/// [`and_convolution`] for `i ^ j == k`. A modulus must be odd. An integer type must be signed, and
/// hold the results times the length.
#[track_caller]
pub fn xor_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Copy + PartialEq + From<u8> + Add<Output = T> + Sub<Output = T>,
    T: Mul<Output = T> + Div<Output = T>,
{
    let mut sums = through([a, b], walsh_hadamard, walsh_hadamard);
    let length = (0..a.len().ilog2()).fold(T::from(1), |power, _| power + power);
    // Division is slow, but only integers have no reciprocal to multiply by.
    match T::from(1) / length {
        none if none == T::from(0) => sums.iter_mut().for_each(|sum| *sum = *sum / length),
        reciprocal => sums.iter_mut().for_each(|sum| *sum = *sum * reciprocal),
    }
    sums
}
