//! Binary search that starts from a guess.

use std::ops::RangeInclusive;

/// The first number in `range` for which `holds`, which is taken for granted at the range's end.
///
/// It steps away from `guess` in growing strides and then halves, so a right guess costs two calls.
pub fn first(
    range: RangeInclusive<usize>,
    guess: usize,
    mut holds: impl FnMut(usize) -> Option<bool>,
) -> Option<usize> {
    let (mut low, mut high) = range.into_inner();
    let (mut at, mut stride) = (guess, 1_usize);
    let (mut has_held, mut has_failed) = (false, false);
    while low < high {
        at = at.clamp(low, high - 1);
        if holds(at)? {
            (high, has_held) = (at, true);
            at = at.saturating_sub(stride);
        } else {
            (low, has_failed) = (at + 1, true);
            at = at.saturating_add(stride);
        }
        stride = stride.saturating_mul(4);
        if has_held && has_failed {
            at = low.midpoint(high);
        }
    }
    Some(high)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_guess_finds_every_target_and_a_right_one_takes_two_calls() {
        for target in 3..=70 {
            for guess in 0..80 {
                let mut calls = 0;
                let found = super::first(3..=70, guess, |at| {
                    calls += 1;
                    Some(at >= target)
                });
                assert_eq!(found, Some(target));
                assert!(calls <= if guess == target { 2 } else { 12 });
            }
        }
    }
}
