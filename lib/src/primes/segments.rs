//! A sieve of Eratosthenes that keeps one segment at a time, with a byte for each 30 numbers.

use super::Sieve;

/// The remainders that 2, 3 and 5 do not divide: one for each bit.
const WHEEL: [u64; 8] = [1, 7, 11, 13, 17, 19, 23, 29];
/// So many bytes stay in the cache.
const SEGMENT: u64 = 1 << 15;

/// The primes in `low..=high`, ascending, in O((high - low) log log high + √high) time and O(√high)
/// memory. Panics unless `high` is below 2^50.
///
/// ```
/// let found = cplib::primes::primes_between(1_000_000_000_000, 1_000_000_000_061);
/// assert!(found.eq([1_000_000_000_039, 1_000_000_000_061]));
/// ```
#[track_caller]
pub fn primes_between(low: u64, high: u64) -> impl Iterator<Item = u64> {
    assert!(high < 1 << 50, "{high} is not below 2^50");
    let (first, end) = (low.min(high) / 30, high / 30 + 1);
    let sieve = Sieve::new((high as f64).sqrt() as usize);
    let mut strikers = Vec::from_iter(
        sieve
            .primes()
            .skip(3)
            .map(|prime| Striker::new(prime as u64, first)),
    );
    let words = (first..end)
        .step_by(SEGMENT as usize)
        .flat_map(move |start| {
            let mut bytes = vec![u8::MAX; SEGMENT.min(end - start).next_multiple_of(8) as usize];
            strikers
                .iter_mut()
                .for_each(|striker| striker.strike(&mut bytes));
            let word = |eight: &[u8]| u64::from_le_bytes(eight.try_into().unwrap());
            Vec::from_iter(
                bytes
                    .chunks_exact(8)
                    .map(word)
                    .zip((30 * start..).step_by(240)),
            )
        });
    let large = words.flat_map(|(mut word, base)| {
        (0..word.count_ones()).map(move |_| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            base + (bit / 8 * 30) as u64 + WHEEL[bit % 8]
        })
    });
    [2, 3, 5]
        .into_iter()
        .chain(large)
        .filter(move |&prime| low.max(2) <= prime && prime <= high)
}

struct Striker {
    prime: usize,
    /// For each bit, the next byte where it stands for a multiple, counted from the next segment.
    next: [usize; 8],
}

impl Striker {
    fn new(prime: u64, first_byte: u64) -> Self {
        let (least, mut next) = (prime.max((30 * first_byte).div_ceil(prime)), [0; 8]);
        for rest in WHEEL {
            let multiple = prime * (least + (rest + 30 - least % 30) % 30);
            next[WHEEL.partition_point(|&x| x < multiple % 30)] =
                (multiple / 30 - first_byte) as usize;
        }
        let prime = prime as usize;
        Self { prime, next }
    }

    fn strike(&mut self, bytes: &mut [u8]) {
        // While all eight multiples are inside, they share one loop.
        let (last, mut shift) = (self.next.iter().fold(0, |most, &at| at.max(most)), 0);
        while last + shift < bytes.len() {
            (0..8).for_each(|bit| bytes[self.next[bit] + shift] &= !(1 << bit));
            shift += self.prime;
        }
        for (bit, at) in self.next.iter_mut().enumerate() {
            *at += shift;
            while *at < bytes.len() {
                bytes[*at] &= !(1 << bit);
                *at += self.prime;
            }
            *at -= bytes.len();
        }
    }
}
