//! Answering many ranges with one sliding window.

use std::ops::Range;

/// What [`mo`] asks for next. All but the last name an index of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoStep {
    /// This one joins the window at its start.
    PushFront(usize),
    /// This one joins it at its end.
    PushBack(usize),
    /// Its first leaves.
    PopFront(usize),
    /// Its last leaves.
    PopBack(usize),
    /// The window is now the range with this index.
    Answer(usize),
}

/// The indexes of q ranges of `0..n`, in an order in which their ends move O(n √q) in all.
///
/// O(q log q). See [`mo`], which also moves the window.
pub fn mo_order(ranges: &[Range<usize>]) -> Vec<usize> {
    let n = ranges.iter().map(|range| range.end).max().unwrap_or(0);
    let width = 1 + (n as f64 * (1.5 / (ranges.len() + 1) as f64).sqrt()) as usize;
    let mut order: Vec<usize> = (0..ranges.len()).collect();
    // The end sweeps up for one block of starts, and back down for the next.
    order.sort_by_cached_key(|&index| match ranges[index].start / width {
        block if block % 2 == 0 => (block, ranges[index].end),
        block => (block, !ranges[index].end),
    });
    order
}

/// Mo's algorithm: moves a window, empty at first, onto each range in [`mo_order`].
///
/// Calls `step` O(n √q) times. Panics on a range that ends before its start.
///
/// ```
/// use cplib::structures::{mo, MoStep::*};
/// let colors = [0, 1, 0, 2];
/// let (mut counts, mut answers) = ([0; 3], [0; 2]);
/// mo(&[0..3, 1..4], |step| match step {
///     PushFront(i) | PushBack(i) => counts[colors[i]] += 1,
///     PopFront(i) | PopBack(i) => counts[colors[i]] -= 1,
///     Answer(query) => answers[query] = counts.iter().filter(|&&count| count > 0).count(),
/// });
/// assert_eq!(answers, [2, 3]);
/// ```
#[track_caller]
pub fn mo(ranges: &[Range<usize>], mut step: impl FnMut(MoStep)) {
    let mut window = 0..0;
    for index in mo_order(ranges) {
        let Range { start, end } = ranges[index];
        assert!(start <= end, "the range {start}..{end} is reversed");
        (start..window.start)
            .rev()
            .for_each(|i| step(MoStep::PushFront(i)));
        (window.end..end).for_each(|i| step(MoStep::PushBack(i)));
        (window.start..start).for_each(|i| step(MoStep::PopFront(i)));
        (end..window.end)
            .rev()
            .for_each(|i| step(MoStep::PopBack(i)));
        window = start..end;
        step(MoStep::Answer(index));
    }
}
