//! Nim and its close relatives. Heaps are any `u64`s, and nothing here panics.

use std::borrow::Borrow;

/// The Grundy value of Nim, or of any sum of games with these values: their XOR. O(n).
///
/// ```
/// assert_eq!(cplib::games::nim_sum([1, 2, 3]), 0);
/// ```
pub fn nim_sum(heaps: impl IntoIterator<Item = impl Borrow<u64>>) -> u64 {
    heaps.into_iter().fold(0, |sum, heap| sum ^ heap.borrow())
}

/// A winning move in Nim, if there is one: the first heap that allows it, and its new size. O(n).
///
/// ```
/// assert_eq!(cplib::games::nim_move(&[1, 2, 7]), Some((2, 3)));
/// ```
pub fn nim_move(heaps: &[u64]) -> Option<(usize, u64)> {
    let sum = nim_sum(heaps);
    let index = heaps.iter().position(|&heap| heap ^ sum < heap)?;
    Some((index, heaps[index] ^ sum))
}

/// Whether the player to move wins Nim in which taking the last object loses. O(n).
///
/// ```
/// assert!(cplib::games::misere_nim_wins(&[1, 1]));
/// assert!(!cplib::games::misere_nim_wins(&[2, 2]));
/// ```
pub fn misere_nim_wins(heaps: &[u64]) -> bool {
    (nim_sum(heaps) == 0) == heaps.iter().all(|&heap| heap <= 1)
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
