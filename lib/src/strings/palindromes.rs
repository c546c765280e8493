//! Manacher's algorithm.

/// The length of the longest palindrome around each of the 2n - 1 centers: letter `i` is center
/// `2i`, and the gap after it `2i + 1`. O(n).
///
/// `text[start..end]` is a palindrome just if the length at `start + end - 1` is at least its own.
///
/// ```
/// assert_eq!(cplib::strings::palindromes(b"abaa"), [1, 0, 3, 0, 1, 2, 1]);
/// ```
pub fn palindromes<T: PartialEq>(text: &[T]) -> Vec<usize> {
    let mut lengths = vec![0; (2 * text.len()).saturating_sub(1)];
    // The center of the palindrome that reaches furthest, and its end.
    let (mut leader, mut reach) = (0, 0);
    for center in 0..lengths.len() {
        let mut end = center / 2 + 1;
        if reach > end {
            end = reach.min((center + 1 + lengths[2 * leader - center]) / 2);
        }
        while end <= center && end < text.len() && text[center - end] == text[end] {
            end += 1;
        }
        lengths[center] = 2 * end - center - 1;
        if end > reach {
            (leader, reach) = (center, end);
        }
    }
    lengths
}
