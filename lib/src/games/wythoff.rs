//! Wythoff's game: take any amount from one of two heaps, or the same amount from both.

const LARGEST: u64 = 1 << 62;

/// The losing position whose heaps differ by `difference`: `(⌊difference · φ⌋, ⌊difference · φ²⌋)`.
///
/// Exact, in O(1). Panics above 2^62.
///
/// ```
/// assert_eq!(cplib::games::wythoff_pair(3), (4, 7));
/// ```
#[track_caller]
pub fn wythoff_pair(difference: u64) -> (u64, u64) {
    assert!(difference <= LARGEST, "{difference} is above 2^62");
    let square = 5 * u128::from(difference).pow(2);
    // The float is good to 52 bits, and one Newton step lands on the root or just above it.
    let guess = (square as f64).sqrt() as u128 + 1;
    let mut root = (guess + square / guess) / 2;
    while root * root > square {
        root -= 1;
    }
    let smaller = (difference + root as u64) / 2;
    (smaller, smaller + difference)
}

/// The heaps, in the same order, after a winning move; `None` if the player to move loses.
///
/// Exact, in O(1). Panics if a heap is above 2^62.
///
/// ```
/// use cplib::games::wythoff_move;
/// assert_eq!(wythoff_move(7, 4), None);
/// assert_eq!(wythoff_move(9, 4), Some((7, 4)));
/// ```
#[track_caller]
pub fn wythoff_move(a: u64, b: u64) -> Option<(u64, u64)> {
    let (smaller, larger) = (a.min(b), a.max(b));
    assert!(larger <= LARGEST, "{larger} is above 2^62");
    let mut target = wythoff_pair(larger - smaller);
    if target.0 == smaller {
        return None;
    }
    if target.0 > smaller {
        // Too far apart to take from both. Every number is in exactly one pair, and
        // `⌊smaller / φ⌋` is its partner or one less than its pair's difference.
        let quotient = wythoff_pair(smaller).0 - smaller;
        target = wythoff_pair(quotient + 1);
        if target.0 != smaller {
            target = (smaller, quotient);
        }
    }
    Some(if a <= b { target } else { (target.1, target.0) })
}
