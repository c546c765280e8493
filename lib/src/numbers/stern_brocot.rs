//! The Stern-Brocot tree of the positive fractions, which are pairs `(numerator, denominator)`.

/// The path from 1/1 down to a fraction, as the lengths of its runs: to the right, to the left, and
/// so on. Only the first can be 0. O(log). Panics unless both numbers are positive.
///
/// ```
/// use cplib::numbers::{stern_brocot_node, stern_brocot_path};
/// assert_eq!(stern_brocot_path((3, 7)), [0, 2, 2]);
/// assert_eq!(stern_brocot_node([0, 2, 2]), [(2, 5), (3, 7), (1, 2)]);
/// ```
#[track_caller]
pub fn stern_brocot_path((mut a, mut b): (u64, u64)) -> Vec<u64> {
    assert!(a > 0 && b > 0, "the fraction must be positive");
    let mut runs = Vec::with_capacity(32);
    while a != b {
        runs.push((a - 1) / b);
        (a, b) = (b, (a - 1) % b + 1);
    }
    runs
}

/// The fraction at the end of such a path, between the two that bound its subtree. Those may be
/// 0/1 and 1/0. O(runs).
pub fn stern_brocot_node(runs: impl IntoIterator<Item = u64>) -> [(u64, u64); 3] {
    let mut bounds = [(0, 1), (1, 0)];
    for (index, steps) in runs.into_iter().enumerate() {
        bounds[index % 2] = moved(bounds[index % 2], bounds[1 - index % 2], steps);
    }
    [bounds[0], moved(bounds[0], bounds[1], 1), bounds[1]]
}

#[inline]
fn moved(from: (u64, u64), toward: (u64, u64), steps: u64) -> (u64, u64) {
    (from.0 + steps * toward.0, from.1 + steps * toward.1)
}

/// Binary search over the fractions whose two numbers are in `1..=limit`. `is_small` holds up to some
/// point and fails after it. Gives the last fraction where it holds, or 0/1, and the first where it
/// fails, or 1/0, both in lowest terms.
///
/// Calls `is_small(numerator, denominator)` O(log limit) times. Panics unless the limit is below 2^62.
///
/// ```
/// let around_root_two = cplib::numbers::search_fractions(100, |a, b| a * a <= 2 * b * b);
/// assert_eq!(around_root_two, [(41, 29), (99, 70)]);
/// ```
#[track_caller]
pub fn search_fractions(limit: u64, mut is_small: impl FnMut(u64, u64) -> bool) -> [(u64, u64); 2] {
    assert!(limit < 1 << 62, "the limit must be below 2^62");
    let (mut bounds, mut side) = ([(0, 1), (1, 0)], 0);
    let fits = |(a, b): (u64, u64)| a.max(b) <= limit;
    while fits(moved(bounds[0], bounds[1], 1)) {
        // One bound moves toward the other, by strides that double and then halve.
        let (mut stride, mut growing) = (1, true);
        while stride > 0 {
            let next = moved(bounds[side], bounds[1 - side], stride);
            if fits(next) && is_small(next.0, next.1) == (side == 0) {
                bounds[side] = next;
            } else {
                growing = false;
            }
            stride = if growing { stride * 2 } else { stride / 2 };
        }
        side = 1 - side;
    }
    bounds
}
