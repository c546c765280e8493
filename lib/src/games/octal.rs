//! Octal games: take objects from a heap, and perhaps split what is left.

use super::Periodic;

/// The Grundy values of the heaps `0..=largest` in an octal game, such as `"0.77"` or `".137"`.
///
/// The `k`th digit after the point says what taking `k` objects may leave: add 1 for nothing, 2 for
/// one heap and 4 for two. A 4 before the point allows splitting a heap and taking nothing.
///
/// O(digits · largest²) at worst, and near linear for the many games in which one class of values
/// is rare.
///
/// # Panics
/// If `code` is not of that form.
///
/// ```
/// assert_eq!(cplib::games::octal_table("0.77", 6), [0, 1, 2, 3, 1, 4, 3]);
/// ```
#[track_caller]
pub fn octal_table(code: &str, largest: usize) -> Vec<u32> {
    Octal::new(code).table(largest)
}

/// Every heap's Grundy value, or `None` if the heaps up to `limit` prove no period.
///
/// The proof is Guy and Smith's: a period `p` from heap `s >= 1` goes on for ever once it holds
/// for `2s + 2p + digits` values. It costs [`octal_table`] up to there, and panics as that does.
///
/// ```
/// let dawsons_kayles = cplib::games::octal_period("0.07", 1000).unwrap();
/// assert_eq!(dawsons_kayles.period(), 34);
/// ```
#[track_caller]
pub fn octal_period(code: &str, limit: usize) -> Option<Periodic> {
    let mut game = Octal::new(code);
    let most_taken = game.digits.len() - 1;
    Periodic::search(
        limit,
        |largest| game.table(largest),
        |start, period| 2 * start.max(1) + 2 * period + most_taken,
    )
}

const LEAVE_NONE: u8 = 1;
const LEAVE_ONE: u8 = 2;
const LEAVE_TWO: u8 = 4;

/// A table that grows, by the sparse-space method.
///
/// A value is common if it has an odd number of the bits of `mask`, and otherwise rare. Two common
/// values XOR to a rare one, so only a split with a rare part can reach a common value. Those few
/// splits show the first common value that is out of reach; the rest are tried only until every
/// rare value below it has been reached.
struct Octal {
    /// By the number of objects taken, from 0.
    digits: Vec<u8>,
    values: Vec<u32>,
    mask: usize,
    /// The heaps from 1 whose values are rare, ascending.
    rare_heaps: Vec<usize>,
    /// For each value, the last heap to reach it. Its length is a power of two above all values.
    reached_from: Vec<usize>,
}

impl Octal {
    #[track_caller]
    fn new(code: &str) -> Self {
        let (whole, fraction) = code.split_once('.').unwrap_or((code, "none"));
        assert!(
            matches!(whole, "" | "0" | "4") && fraction.chars().all(|digit| digit.is_digit(8)),
            "expected an octal game such as \"0.77\" or \"4.3\", found {code:?}"
        );
        let mut digits = vec![if whole == "4" { LEAVE_TWO } else { 0 }];
        digits.extend(
            fraction
                .trim_end_matches('0')
                .bytes()
                .map(|digit| digit - b'0'),
        );
        Self {
            digits,
            values: vec![0],
            mask: 0,
            rare_heaps: Vec::new(),
            reached_from: vec![0; 2],
        }
    }

    fn table(&mut self, largest: usize) -> Vec<u32> {
        for heap in self.values.len()..=largest {
            if heap.is_power_of_two() {
                self.choose_mask();
            }
            let value = self.value(heap);
            self.values.push(value as u32);
            if !self.is_common(value) {
                self.rare_heaps.push(heap);
            }
            if value == self.reached_from.len() {
                self.reached_from.resize(2 * value, 0);
            }
        }
        self.values.clone()
    }

    fn is_common(&self, value: usize) -> bool {
        (value & self.mask).count_ones() % 2 == 1
    }

    fn value(&mut self, heap: usize) -> usize {
        let split =
            |left: usize, rest: usize| (self.values[left] ^ self.values[rest - left]) as usize;
        let mut to_split = Vec::new();
        for (rest, digit) in (0..=heap).rev().zip(&self.digits) {
            if digit & (if rest == 0 { LEAVE_NONE } else { LEAVE_ONE }) != 0 {
                self.reached_from[self.values[rest] as usize] = heap;
            }
            if digit & LEAVE_TWO != 0 {
                to_split.push(rest);
                for &left in self.rare_heaps.iter().take_while(|&&left| left < rest) {
                    self.reached_from[split(left, rest)] = heap;
                }
            }
        }

        let mut value = 0;
        let mut left = 1;
        while value < self.reached_from.len() {
            if self.reached_from[value] == heap {
                value += 1;
            } else if self.is_common(value) || 2 * left > heap {
                break;
            } else {
                for &rest in &to_split {
                    for left in left..(left + 32).min(rest / 2 + 1) {
                        self.reached_from[split(left, rest)] = heap;
                    }
                }
                left += 32;
            }
        }
        value
    }

    /// The Walsh-Hadamard transform of the values' counts is, at each mask, rare less common.
    fn choose_mask(&mut self) {
        let mut excess = vec![0_i64; self.reached_from.len()];
        for &value in &self.values {
            excess[value as usize] += 1;
        }
        for bit in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|low| low & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = (a + b, a - b);
            }
        }
        self.mask = (0..excess.len())
            .min_by_key(|&mask| excess[mask])
            .unwrap_or(0);
        let is_rare = |&heap: &usize| !self.is_common(self.values[heap] as usize);
        self.rare_heaps = (1..self.values.len()).filter(is_rare).collect();
    }
}
