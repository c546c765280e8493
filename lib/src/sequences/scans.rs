//! What one pass over a list finds.

use std::ops::Add;

/// The n + 1 sums of the first values, from none to all. They must fit `T`. O(n).
///
/// ```
/// let sums = cplib::sequences::prefix_sums(&[3, 1, 4]);
/// assert_eq!(sums[3] - sums[1], 1 + 4);
/// ```
pub fn prefix_sums<T: Copy + Default + Add<Output = T>>(values: &[T]) -> Vec<T> {
    let mut sums = vec![T::default(); values.len() + 1];
    for (index, &value) in values.iter().enumerate() {
        sums[index + 1] = sums[index] + value;
    }
    sums
}

/// Each run of equal values, with its length. O(n).
///
/// ```
/// assert_eq!(cplib::sequences::run_lengths("aab".chars()), [('a', 2), ('b', 1)]);
/// ```
pub fn run_lengths<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut runs: Vec<(T, usize)> = Vec::new();
    for value in values {
        match runs.last_mut() {
            Some((last, length)) if *last == value => *length += 1,
            _ => runs.push((value, 1)),
        }
    }
    runs
}

/// For each index, the nearest earlier one for which `beats(earlier, value)`. `beats` is a comparison
/// such as `<` or `>=`. O(n).
///
/// ```
/// use cplib::sequences::{nearest_after, nearest_before};
/// let heights = [2, 5, 3];
/// assert_eq!(nearest_before(&heights, |a, b| a < b), [None, Some(0), Some(0)]);
/// assert_eq!(nearest_after(&heights, |a, b| a < b), [None, Some(2), None]);
/// ```
pub fn nearest_before<T>(values: &[T], beats: impl Fn(&T, &T) -> bool) -> Vec<Option<usize>> {
    nearest(values, 0..values.len(), beats)
}

/// For each index, the nearest later one for which `beats(later, value)`. O(n).
pub fn nearest_after<T>(values: &[T], beats: impl Fn(&T, &T) -> bool) -> Vec<Option<usize>> {
    nearest(values, (0..values.len()).rev(), beats)
}

fn nearest<T>(
    values: &[T],
    order: impl Iterator<Item = usize>,
    beats: impl Fn(&T, &T) -> bool,
) -> Vec<Option<usize>> {
    let (mut found, mut candidate) = (vec![None; values.len()], None);
    for index in order {
        // What a loser has skipped would lose here too.
        while let Some(loser) =
            candidate.filter(|&other: &usize| !beats(&values[other], &values[index]))
        {
            candidate = found[loser];
        }
        found[index] = candidate.replace(index);
    }
    found
}
