//! Subtraction games: a move takes one of a fixed set of amounts, the steps, from a heap.

use super::{dense_steps, Periodic};

/// The Grundy values of the heaps `0..=largest`. Steps may repeat, and come in any order.
///
/// Takes O(largest · min(steps, longest step / 64)) time and linear memory. Sets that avoid some
/// remainders, as primes do, take far less time.
///
/// # Panics
/// If a step is 0.
///
/// ```
/// assert_eq!(cplib::games::subtraction_table([1, 3, 4], 7), [0, 1, 0, 1, 2, 3, 2, 0]);
/// ```
#[track_caller]
pub fn subtraction_table(steps: impl IntoIterator<Item = usize>, largest: usize) -> Vec<u32> {
    let mut steps: Vec<usize> = steps.into_iter().filter(|&step| step <= largest).collect();
    steps.sort_unstable();
    steps.dedup();
    assert!(
        steps.first() != Some(&0),
        "a step of 0 lets the game go on for ever"
    );
    match steps.last() {
        Some(longest) if steps.len() > 16 + longest / 512 => dense_steps::table(&steps, largest),
        _ => step_by_step(&steps, largest),
    }
}

/// Every heap's Grundy value, or `None` if the heaps up to `limit` prove no period.
///
/// The proof is that a run of values as long as the longest step comes again. Every such game has a
/// period, but it can be very long. Costs about three times [`subtraction_table`] up to the heap
/// that completes the proof.
///
/// # Panics
/// If a step is 0.
///
/// ```
/// let game = cplib::games::subtraction_period([1, 3, 4], 1_000_000).unwrap();
/// assert_eq!(game.value(10_u64.pow(18)), 1);
/// ```
#[track_caller]
pub fn subtraction_period(
    steps: impl IntoIterator<Item = usize>,
    limit: usize,
) -> Option<Periodic> {
    let steps: Vec<usize> = steps.into_iter().collect();
    assert!(
        !steps.contains(&0),
        "a step of 0 lets the game go on for ever"
    );
    let longest = steps.iter().copied().max().unwrap_or(0);
    Periodic::search(
        limit,
        |largest| subtraction_table(steps.iter().copied(), largest),
        |start, period| longest.saturating_add(start + period),
    )
}

/// By the definition, for few steps, which are ascending.
fn step_by_step(steps: &[usize], largest: usize) -> Vec<u32> {
    let mut values = vec![0; largest + 1];
    let mut last_reached_from = vec![usize::MAX; steps.len() + 1];
    for heap in 0..=largest {
        for step in steps.iter().take_while(|&&step| step <= heap) {
            last_reached_from[values[heap - step] as usize] = heap;
        }
        values[heap] = last_reached_from
            .iter()
            .take_while(|&&from| from == heap)
            .count() as u32;
    }
    values
}
