//! Grundy values that repeat.

/// The Grundy value of every heap of a game whose period is proved.
///
/// ```
/// let kayles = cplib::games::octal_period("0.77", 1000).unwrap();
/// assert_eq!((kayles.start(), kayles.period()), (71, 12));
/// assert_eq!(kayles.value(10_u64.pow(18)), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Periodic {
    /// Up to the end of the first period.
    values: Vec<u32>,
    start: usize,
}

impl Periodic {
    /// The Grundy value of any heap, in O(1).
    ///
    /// ```
    /// let game = cplib::games::subtraction_period([1, 2], 100).unwrap();
    /// assert_eq!(game.value(u64::MAX), 0);
    /// ```
    pub fn value(&self, heap: u64) -> u32 {
        match heap.checked_sub(self.start as u64) {
            Some(beyond) => self.values[self.start + (beyond % self.period() as u64) as usize],
            None => self.values[heap as usize],
        }
    }

    /// The smallest heap from which the values repeat, in O(1).
    ///
    /// ```
    /// assert_eq!(cplib::games::subtraction_period([2, 4, 7], 100).unwrap().start(), 8);
    /// ```
    pub fn start(&self) -> usize {
        self.start
    }

    /// The shortest period, in O(1).
    ///
    /// ```
    /// assert_eq!(cplib::games::subtraction_period([1, 3, 4], 100).unwrap().period(), 7);
    /// ```
    pub fn period(&self) -> usize {
        self.values.len() - self.start
    }

    /// Tries ever longer tables, up to the heap `limit`. `proof_length(start, period)` is how many
    /// values prove that a repetition goes on for ever.
    pub(super) fn search(
        limit: usize,
        mut table: impl FnMut(usize) -> Vec<u32>,
        proof_length: impl Fn(usize, usize) -> usize,
    ) -> Option<Self> {
        let mut largest = limit.min(proof_length(0, 1).max(64));
        loop {
            let mut values = table(largest);
            let proved =
                |&(start, period): &(usize, usize)| proof_length(start, period) <= values.len();
            let found = repetitions(&values).find(proved);
            if let Some((start, period)) = found {
                values.truncate(start + period);
                return Some(Self { values, start });
            }
            if largest == limit {
                return None;
            }
            largest = limit.min(largest + largest / 2);
        }
    }
}

/// For each period from 1, the first index from which `values` has it, and the period. This is the
/// Z-function of the values read backwards, so all of them take linear time.
fn repetitions(values: &[u32]) -> impl Iterator<Item = (usize, usize)> + '_ {
    let count = values.len();
    let from_end = move |index: usize| values[count - 1 - index];
    let mut matched = vec![0_usize; count + 1];
    let mut farthest = 0;
    (1..=count).map(move |period| {
        let known = (farthest + matched[farthest]).saturating_sub(period);
        let mut length = known.min(matched[period - farthest]);
        while period + length < count && from_end(length) == from_end(period + length) {
            length += 1;
        }
        matched[period] = length;
        if length >= known {
            farthest = period;
        }
        (count - period - length, period)
    })
}
