//! Ranks and arrangements.

/// Coordinate compression: the distinct values, ascending, and each value's index among them.
/// O(n log n).
///
/// ```
/// assert_eq!(cplib::sequences::compress(&[70, -5, 70, 9]), (vec![-5, 9, 70], vec![2, 0, 2, 1]));
/// ```
pub fn compress<T: Ord + Clone>(values: &[T]) -> (Vec<T>, Vec<usize>) {
    let mut sorted: Vec<(T, usize)> = values.iter().cloned().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let (mut distinct, mut ranks) = (Vec::new(), vec![0; values.len()]);
    for (value, index) in sorted {
        if distinct.last() != Some(&value) {
            distinct.push(value);
        }
        ranks[index] = distinct.len() - 1;
    }
    (distinct, ranks)
}

/// Steps to the next arrangement in dictionary order. After the last it sorts the values and returns
/// `false`. Equal values give no repeats. O(n), and O(1) on average for distinct values.
///
/// ```
/// let mut word = *b"aba";
/// assert!(cplib::sequences::next_permutation(&mut word) && word == *b"baa");
/// assert!(!cplib::sequences::next_permutation(&mut word) && word == *b"aab");
/// ```
pub fn next_permutation<T: Ord>(values: &mut [T]) -> bool {
    let rise = values.windows(2).rposition(|pair| pair[0] < pair[1]);
    values[rise.map_or(0, |rise| rise + 1)..].reverse();
    if let Some(rise) = rise {
        let smaller = values[rise + 1..].partition_point(|value| *value <= values[rise]);
        values.swap(rise, rise + 1 + smaller);
    }
    rise.is_some()
}

/// The indexes in the order of their values. Equal values keep their order. O(n log n).
///
/// ```
/// use cplib::sequences::{inverse_permutation, sorted_indexes};
/// let order = sorted_indexes(&[30, 10, 20]);
/// assert_eq!(order, [1, 2, 0]);
/// assert_eq!(inverse_permutation(&order), [2, 0, 1]);
/// ```
pub fn sorted_indexes<T: Ord>(values: &[T]) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..values.len());
    indexes.sort_by_key(|&index| &values[index]);
    indexes
}

/// Where each of `0..n` stands in a permutation of them. O(n). Panics on any other list.
#[track_caller]
pub fn inverse_permutation(permutation: &[usize]) -> Vec<usize> {
    let n = permutation.len();
    let mut places = vec![n; n];
    for (place, &value) in permutation.iter().enumerate() {
        assert!(
            places.get(value) == Some(&n),
            "not a permutation of 0..{n}: see index {place}"
        );
        places[value] = place;
    }
    places
}

/// How many pairs stand with the strictly larger value first: the fewest swaps of neighbours that sort
/// the list. O(n log n).
///
/// ```
/// assert_eq!(cplib::sequences::inversions(&[3, 1, 3, 2]), 3);
/// ```
pub fn inversions<T: Ord + Clone>(values: &[T]) -> u64 {
    let (mut values, mut left) = (values.to_vec(), Vec::new());
    let (mut count, mut width) = (0, 1);
    while width < values.len() {
        for run in values.chunks_mut(2 * width).filter(|run| run.len() > width) {
            left.clear();
            left.extend_from_slice(&run[..width]);
            let (mut i, mut j) = (0, width);
            while i < width {
                let overtakes = j < run.len() && run[j] < left[i];
                run[i + j - width] = if overtakes { &run[j] } else { &left[i] }.clone();
                count += u64::from(overtakes) * (width - i) as u64;
                (i, j) = (i + usize::from(!overtakes), j + usize::from(overtakes));
            }
        }
        width *= 2;
    }
    count
}
