//! Knuth, Morris and Pratt's matching.

/// For each `i`, the length of the longest proper prefix of `text[..=i]` that also ends it. O(n).
///
/// ```
/// assert_eq!(cplib::strings::prefix_function(b"abacaba"), [0, 0, 1, 0, 1, 2, 3]);
/// ```
pub fn prefix_function<T: PartialEq>(text: &[T]) -> Vec<usize> {
    let mut borders = vec![0; text.len()];
    for i in 1..text.len() {
        borders[i] = extended(text, &borders, borders[i - 1], &text[i]);
    }
    borders
}

/// Where `pattern` starts in `text`, ascending and with overlaps. O(both lengths).
///
/// ```
/// assert_eq!(cplib::strings::occurrences(b"banana", b"ana"), [1, 3]);
/// ```
pub fn occurrences<T: PartialEq>(text: &[T], pattern: &[T]) -> Vec<usize> {
    if pattern.is_empty() {
        return (0..=text.len()).collect();
    }
    let (borders, mut matched, mut starts) = (prefix_function(pattern), 0, Vec::new());
    for (i, letter) in text.iter().enumerate() {
        matched = extended(pattern, &borders, matched, letter);
        if matched == pattern.len() {
            starts.push(i + 1 - matched);
        }
    }
    starts
}

/// How much of `pattern` is matched when `letter` follows its first `matched` letters.
fn extended<T: PartialEq>(
    pattern: &[T],
    borders: &[usize],
    mut matched: usize,
    letter: &T,
) -> usize {
    while pattern.get(matched) != Some(letter) {
        if matched == 0 {
            return 0;
        }
        matched = borders[matched - 1];
    }
    matched + 1
}
