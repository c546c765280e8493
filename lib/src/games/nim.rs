//! Nim and its close relatives.

use std::borrow::Borrow;

/// The Grundy value of Nim, or of any sum of games with these values: their XOR. The player to
/// move wins unless it is 0. O(n).
///
/// ```
/// assert_eq!(cplib::games::nim_sum([1, 2, 3]), 0);
/// ```
pub fn nim_sum(heaps: impl IntoIterator<Item = impl Borrow<u64>>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap.borrow())
}

/// The Grundy value of staircase Nim: a move takes coins from one stair to the next lower, and
/// from the lowest, which comes first, out of the game. O(n).
///
/// ```
/// // The second stair does not count: what is moved from it can be moved on at once.
/// assert_eq!(cplib::games::staircase_nim([1, 50, 4]), 5);
/// ```
pub fn staircase_nim(stairs: impl IntoIterator<Item = impl Borrow<u64>>) -> u64 {
    nim_sum(stairs.into_iter().step_by(2))
}
