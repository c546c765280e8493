//! The table of a subtraction game with many steps, on bit sets.
//!
//! Values are dealt out one at a time. Going up through the heaps that have none yet, a heap takes
//! the value unless it is one step above a heap that has it, a holder. Striking out all that lies a
//! step above each holder would cost a pass over the steps for every heap. Two things avoid that:
//!
//! - After the first few, a holder strikes only once it is caught blocking a heap. A few strikes
//!   remove nearly all the heaps that cannot take the value, and no holder strikes twice, which
//!   bounds the cost.
//! - A heap that is left is checked against the holders by remainder modulo [`LANES`]. Holders are
//!   never a step apart, so they gather in remainders between which there are few steps or none.

/// Any number gives the same table. This one sees the patterns modulo 2, 3, 4 and 6.
const LANES: usize = 12;
/// So many holders of each remainder strike at once. Most remainders have no more, and then need
/// no checks.
const EAGER: usize = 48;
/// If no step is this long, a strike costs less than the checks.
const SHORT: usize = 1 << 14;

/// `steps` are ascending, and in `1..=largest`.
pub fn table(steps: &[usize], largest: usize) -> Vec<u32> {
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        unsafe fn with_avx2(steps: &[usize], largest: usize) -> Vec<u32> {
            deal_values(steps, largest)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(steps, largest) };
    }
    deal_values(steps, largest)
}

/// Inlined, with all that it calls, so that each caller compiles it for its own instructions.
#[inline(always)]
fn deal_values(steps: &[usize], largest: usize) -> Vec<u32> {
    // A word of zeros comes first, for the part of a word that lies below the striking holder.
    let mut strikes = Bits::new(largest + 64);
    // `largest - step`, which grows with the holder that the step reaches.
    let mut reaches = vec![Bits::new(2 * largest / LANES); LANES];
    // The shortest steps, which break any pattern, cost nothing to strike for every holder.
    let mut near = 0_u64;
    for step in steps {
        strikes.insert(step + 64);
        if *step < 64 {
            near |= 1 << step;
        } else {
            reaches[(largest - step) % LANES].insert((largest - step) / LANES);
        }
    }

    let mut values = vec![0; largest + 1];
    let mut unvalued = vec![u64::MAX; largest / 64];
    unvalued.extend([u64::MAX >> (63 - largest % 64), 0]);
    let mut holders = vec![Bits::new(largest / LANES); LANES];
    let checks_pay = strikes.last >= SHORT && reaches.iter().any(|lane| lane.count == 0);
    let mut open = unvalued.clone();
    let (mut value, mut first_word) = (0, 0);
    while let Some(skipped) = unvalued[first_word..].iter().position(|&word| word != 0) {
        first_word += skipped;
        open[first_word..].copy_from_slice(&unvalued[first_word..]);
        let mut eager = [if checks_pay { EAGER } else { usize::MAX }; LANES];
        let mut held_lanes: Vec<usize> = Vec::new();
        for word in first_word..open.len() {
            'heaps: while open[word] != 0 {
                let heap = 64 * word + open[word].trailing_zeros() as usize;
                open[word] &= open[word] - 1;
                for (index, &lane) in held_lanes.iter().enumerate() {
                    let offset = largest - heap + lane;
                    if let Some(row) = holders[lane].meet(&reaches[offset % LANES], offset / LANES)
                    {
                        strike(&mut open, word, &strikes, row * LANES + lane);
                        if holders[lane].remove(row) {
                            held_lanes.swap_remove(index);
                        }
                        continue 'heaps;
                    }
                }
                values[heap] = value;
                unvalued[word] ^= 1 << (heap % 64);
                if eager[heap % LANES] > 0 {
                    eager[heap % LANES] -= 1;
                    strike(&mut open, word, &strikes, heap);
                    continue;
                }
                let struck = u128::from(near) << (heap % 64);
                open[word] &= !struck as u64;
                open[word + 1] &= !(struck >> 64) as u64;
                if holders[heap % LANES].count == 0 {
                    held_lanes.push(heap % LANES);
                }
                holders[heap % LANES].insert(heap / LANES);
            }
        }
        for lane in held_lanes {
            holders[lane].clear();
        }
        value += 1;
    }
    values
}

/// Removes the heaps a step above `holder` from `open[word..]`.
#[inline(always)]
fn strike(open: &mut [u64], word: usize, strikes: &Bits, holder: usize) {
    let end = open.len().min((holder + strikes.last) / 64);
    let above = strikes.words_from(64 * word + 64 - holder);
    for (open, struck) in open[word..end].iter_mut().zip(above) {
        *open &= !struck;
    }
}

/// A set of numbers, all within `first..=last`.
#[derive(Clone)]
struct Bits {
    words: Vec<u64>,
    count: usize,
    first: usize,
    last: usize,
}

impl Bits {
    fn new(largest: usize) -> Self {
        Self {
            words: vec![0; largest / 64 + 4],
            count: 0,
            first: usize::MAX,
            last: 0,
        }
    }

    #[inline(always)]
    fn insert(&mut self, bit: usize) {
        self.words[bit / 64] |= 1 << (bit % 64);
        self.count += 1;
        (self.first, self.last) = (self.first.min(bit), self.last.max(bit));
    }

    /// Says whether that was the only one.
    fn remove(&mut self, bit: usize) -> bool {
        self.words[bit / 64] ^= 1 << (bit % 64);
        self.count -= 1;
        if self.count == 0 {
            (self.first, self.last) = (usize::MAX, 0);
        }
        self.count == 0
    }

    fn clear(&mut self) {
        self.words[self.first / 64..=self.last / 64].fill(0);
        (self.count, self.first, self.last) = (0, usize::MAX, 0);
    }

    /// The set less `bit`, word by word.
    #[inline(always)]
    fn words_from(&self, bit: usize) -> impl Iterator<Item = u64> + '_ {
        let (words, shift) = (&self.words[bit / 64..], bit % 64);
        let pairs = words.iter().zip(&words[1..]);
        pairs.map(move |(low, high)| low >> shift | high << 1 << (63 - shift))
    }

    /// An `x` of this set with `x + offset` in the other.
    #[inline(always)]
    fn meet(&self, other: &Self, offset: usize) -> Option<usize> {
        let first = self.first.max(other.first.saturating_sub(offset));
        let last = self.last.min(other.last.checked_sub(offset)?);
        if first > last {
            return None;
        }
        let start = first / 64 * 64;
        let common = || {
            let pairs = self.words[first / 64..=last / 64]
                .iter()
                .zip(other.words_from(start + offset));
            pairs.map(|(ours, theirs)| ours & theirs)
        };
        // Most sets do not meet, and a loop with no exit becomes vector code.
        if common().fold(0, |any, word| any | word) == 0 {
            return None;
        }
        let (index, word) = common().enumerate().find(|&(_, word)| word != 0)?;
        Some(start + 64 * index + word.trailing_zeros() as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::{deal_values, table, SHORT};

    /// `table` takes the vector path wherever the processor has one.
    #[test]
    fn the_portable_path_agrees_with_the_vector_path() {
        let largest = SHORT + 4000;
        let sieve = crate::primes::Sieve::new(largest);
        let counts = sieve.factor_counts();
        let few_factors: Vec<usize> = (3..=largest).filter(|&n| counts[n] <= 2).collect();
        let scattered: Vec<usize> = (1..=largest).filter(|n| n * n % 1009 < 40).collect();
        for steps in [sieve.primes().collect(), few_factors, scattered] {
            assert_eq!(deal_values(&steps, largest), table(&steps, largest));
        }
    }
}
