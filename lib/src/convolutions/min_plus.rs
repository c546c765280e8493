//! The convolution of costs.

use std::ops::Add;

use crate::structures::monotone_minima;

/// `c[k]` is the least `a[i] + b[k - i]`. It is empty if either list is. Any two values
/// must have a sum that fits the type.
///
/// A list is convex if its differences never fall. This costs O(n + m) if both lists are convex,
/// O((n + m) log) if one is, and O(nm) if neither is.
///
/// ```
/// // The cheapest ways to buy 0 to 4 things from two shops.
/// assert_eq!(cplib::convolutions::min_plus_convolution(&[0, 2, 5], &[0, 4, 4]), [0, 2, 4, 6, 9]);
/// ```
pub fn min_plus_convolution<T: Copy + PartialOrd + Add<Output = T>>(a: &[T], b: &[T]) -> Vec<T> {
    let is_convex = |list: &[T]| list.windows(3).all(|x| x[1] + x[1] <= x[0] + x[2]);
    let (a, b) = if is_convex(a) { (a, b) } else { (b, a) };
    let length = if a.is_empty() || b.is_empty() {
        0
    } else {
        a.len() + b.len() - 1
    };
    let cost = |k: usize, j: usize| a[k - j] + b[j];
    let choices = |k: usize| (k + 1).saturating_sub(a.len())..b.len().min(k + 1);
    let better = |k, i, j| if cost(k, j) < cost(k, i) { j } else { i };
    let best: Vec<usize> = if !is_convex(a) {
        let search = |k| choices(k).fold(choices(k).start, |i, j| better(k, i, j));
        (0..length).map(search).collect()
    } else if is_convex(b) {
        // Each further step is taken in the list where it is cheaper.
        let step = |j: &mut usize, k| {
            *j = better(
                k,
                choices(k).start.max(*j),
                (choices(k).end - 1).min(*j + 1),
            );
            Some(*j)
        };
        (0..length).scan(0, step).collect()
    } else {
        // A choice that does not exist costs more than any that does.
        let ranked = |k: usize, j: usize| match a.get(k.wrapping_sub(j)) {
            Some(&first) => (false, first + b[j]),
            None => (true, b[0]),
        };
        monotone_minima(length, b.len(), ranked)
    };
    best.into_iter()
        .enumerate()
        .map(|(k, j)| cost(k, j))
        .collect()
}
