//! Where a text repeats its own beginning, and matching by that.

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

/// For each `i`, the length of the common prefix of `text` and `text[i..]`. O(n).
///
/// ```
/// assert_eq!(cplib::strings::z_function(b"abacaba"), [7, 0, 1, 0, 3, 0, 1]);
/// ```
pub fn z_function<T: PartialEq>(text: &[T]) -> Vec<usize> {
    let mut lengths = vec![text.len(); text.len()];
    // The match that reaches furthest.
    let (mut start, mut end) = (0, 0);
    for i in 1..text.len() {
        let mut length = if i < end {
            lengths[i - start].min(end - i)
        } else {
            0
        };
        while text.get(i + length) == Some(&text[length]) {
            length += 1;
        }
        lengths[i] = length;
        if i + length > end {
            (start, end) = (i, i + length);
        }
    }
    lengths
}
