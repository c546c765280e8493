//! Longest increasing subsequences.

/// The indexes of a longest strictly increasing subsequence. O(n log n).
///
/// ```
/// use cplib::sequences::{increasing_lengths, longest_increasing, longest_non_decreasing};
/// let heights = [1, 5, 2, 2, 4];
/// assert_eq!(longest_increasing(&heights).len(), 3);
/// assert_eq!(longest_non_decreasing(&heights), [0, 2, 3, 4]);
/// assert_eq!(increasing_lengths(&heights), [1, 2, 2, 2, 3]);
/// ```
pub fn longest_increasing<T: PartialOrd + Clone>(values: &[T]) -> Vec<usize> {
    longest(&lengths(values, T::lt))
}

/// [`longest_increasing`], where equal values may follow each other.
pub fn longest_non_decreasing<T: PartialOrd + Clone>(values: &[T]) -> Vec<usize> {
    longest(&lengths(values, T::le))
}

/// For each index, the length of the longest strictly increasing subsequence that ends there.
/// O(n log n).
pub fn increasing_lengths<T: PartialOrd + Clone>(values: &[T]) -> Vec<usize> {
    lengths(values, T::lt)
}

fn lengths<T: Clone>(values: &[T], may_precede: impl Fn(&T, &T) -> bool) -> Vec<usize> {
    // The least value that ends a subsequence of each length.
    let mut tails: Vec<T> = Vec::new();
    let length_at = |value: &T| {
        let before = tails.partition_point(|tail| may_precede(tail, value));
        match tails.get_mut(before) {
            Some(tail) => *tail = value.clone(),
            None => tails.push(value.clone()),
        }
        before + 1
    };
    values.iter().map(length_at).collect()
}

/// The nearest earlier index whose length is one less was the tail that this value extended.
fn longest(lengths: &[usize]) -> Vec<usize> {
    let mut missing = lengths.iter().copied().max().unwrap_or(0);
    let mut indexes = vec![0; missing];
    for (index, &length) in lengths.iter().enumerate().rev() {
        if length == missing {
            missing -= 1;
            indexes[missing] = index;
        }
    }
    indexes
}
