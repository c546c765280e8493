//! The number-theoretic transform, stopped at pieces of eight terms.
//!
//! Piece `k` of a level is a remainder modulo `x^2h - roots[k]²`. A butterfly splits it into the
//! remainders modulo `x^h - roots[k]` and `x^h + roots[k]`: pieces `2k` and `2k + 1` of the next
//! level. Pieces of eight are multiplied term by term, so no number ever moves between lanes.

use std::array::from_fn;

use super::lanes::{Eight, Factor, Lanes, Portable};

/// So many vectors of both lists are finished at a time, while they are in the cache.
const BLOCK: usize = 128;

pub const fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut power = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            power = power * base % modulus;
        }
        (base, exponent) = (base * base % modulus, exponent / 2);
    }
    power
}

/// The product of two lists that are not empty, or `None` if the modulus has no roots of unity for
/// it. Their numbers are below twice the modulus.
pub fn product<T: Copy>(
    lists: [&[T]; 2],
    number: impl Fn(T) -> u32,
    modulus: u64,
) -> Option<Vec<u32>> {
    #[cfg(target_arch = "x86_64")]
    if let Some(lanes) = super::lanes::avx2::Avx2::detect() {
        #[target_feature(enable = "avx2")]
        unsafe fn with_avx2<T: Copy>(
            ring: Ring<impl Lanes>,
            lists: [&[T]; 2],
            number: impl Fn(T) -> u32,
        ) -> Option<Vec<u32>> {
            ring.product(lists, number)
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(Ring(lanes, modulus as u32), lists, number) };
    }
    Ring(Portable, modulus as u32).product(lists, number)
}

/// Vectors that straddle no cache line, and how many numbers come before them.
fn aligned(numbers: &mut [u32]) -> (usize, &mut [Eight]) {
    let skipped = (numbers.as_ptr() as usize).wrapping_neg() % 32 / 4;
    let rest = &mut numbers[skipped..];
    // SAFETY: an array is laid out as its elements are.
    (skipped, unsafe {
        std::slice::from_raw_parts_mut(rest.as_mut_ptr().cast(), rest.len() / 8)
    })
}

/// With the modulus p. What uses lanes is inlined, so that each caller compiles it for its own.
#[derive(Clone, Copy)]
struct Ring<L>(L, u32);

impl<L: Lanes> Ring<L> {
    /// Numbers are below 4p on the way down, and below 2p on the way up.
    #[inline(always)]
    fn product<T: Copy>(self, lists: [&[T]; 2], number: impl Fn(T) -> u32) -> Option<Vec<u32>> {
        let (p, length) = (self.1 as u64, lists[0].len() + lists[1].len() - 1);
        let n = length.div_ceil(8).next_power_of_two().max(8);
        let (roots, quarter) = (self.roots(n as u64)?, n / 4);
        let (block, magic) = (
            BLOCK.min(quarter),
            power(p, (1 << 31) - 1, 1 << 32).wrapping_neg(),
        );
        // The way up multiplies by n, and the pieces' products divide by 2^32.
        let scale = self.factor(((p - p / n as u64) << 32) % p);
        // Fresh memory is slow, so `b` holds one quarter at a time.
        let mut result = crate::pages::large(8 * (n + quarter) + 7, |count| vec![0; count]);
        let (skipped, vectors) = aligned(&mut result);
        let (a, b) = vectors.split_at_mut(n);
        let mut rows = vec![[0; 16]; block];
        for start in (0..n).step_by(block) {
            let (end, offset) = (start + block, start % quarter);
            for (list, vectors) in [(lists[0], &mut a[start..]), (lists[1], &mut b[offset..])] {
                if offset == 0 {
                    let wrap = self.wrap(&roots, start / quarter);
                    self.fold(list, &number, &mut vectors[..quarter], wrap);
                }
                for level in (1..=quarter.ilog2()).rev() {
                    let span = block.max(1 << level);
                    if start & (span - 1) == 0 {
                        self.butterflies::<true>(
                            &mut vectors[..span],
                            level,
                            &roots[start >> level..],
                        );
                    }
                }
            }
            // Each piece times `x^8`, then itself: any eight in a row are it times a power of x.
            for (k, (row, b)) in (start..end).zip(rows.iter_mut().zip(&mut b[offset..])) {
                let wrapped = self.0.times(a[k], self.wrap(&roots, k), self.1);
                row[..8].copy_from_slice(&self.shrunk(wrapped, 1));
                row[8..].copy_from_slice(&self.shrunk(self.shrunk(a[k], 2), 1));
                *b = self.shrunk(self.0.times(*b, scale, self.1), 1);
            }
            for ((row, a), b) in rows.iter().zip(&mut a[start..]).zip(&b[offset..]) {
                *a = self.shrunk(self.0.slide(row, b, self.1, magic as u32), 2);
            }
            for level in 1..=n.ilog2() {
                let span = block.max(1 << level);
                if end & (span - 1) == 0 {
                    let first = end - span;
                    self.butterflies::<false>(&mut a[first..end], level, &roots[first >> level..]);
                }
            }
        }
        // The way up took the roots in place of their inverses, which mirrors the vectors.
        for k in 0..=n / 2 {
            let mirror = (n - k) & (n - 1);
            (a[k], a[mirror]) = (self.shrunk(a[mirror], 1), self.shrunk(a[k], 1));
        }
        result.truncate(skipped + length);
        result.drain(..skipped);
        result.shrink_to_fit();
        Some(result)
    }

    /// The first half of the powers of an `n`-th root of unity, with their exponents' bits reversed.
    /// Its power to `n / 2` is -1. That is all the transform needs, whether p is prime or not.
    fn roots(self, n: u64) -> Option<Vec<Factor>> {
        let p = Some(self.1 as u64).filter(|&p| p < 1 << 30 && p % n == 1)?;
        let generator = (2..50).find(|&x| power(x, p / 2, p) == p - 1)?;
        let mut roots = Vec::with_capacity(n as usize / 2);
        roots.push(self.factor(1));
        for level in 2..=n.ilog2() {
            let step = power(generator, p >> level, p);
            for k in 0..roots.len() {
                roots.push(self.factor(roots[k].0 as u64 * step % p));
            }
        }
        Some(roots)
    }

    fn factor(self, residue: u64) -> Factor {
        (residue as u32, ((residue << 32) / self.1 as u64) as u32)
    }

    /// What piece `k` takes for x to its length: `roots[k]²`.
    #[inline(always)]
    fn wrap(self, roots: &[Factor], k: usize) -> Factor {
        let (root, scaled) = roots[k / 2];
        if k % 2 == 0 {
            (root, scaled)
        } else {
            (self.1 - root, !scaled)
        }
    }

    /// Fills `piece` with the remainder of `list`, where x to its length is `wrap` (Horner).
    #[inline(always)]
    fn fold<T: Copy>(
        self,
        list: &[T],
        number: impl Fn(T) -> u32,
        piece: &mut [Eight],
        wrap: Factor,
    ) {
        let mut parts = list.chunks(8 * piece.len()).rev();
        let last = parts.next().unwrap_or_default();
        let (whole, rest) = piece.split_at_mut(last.len() / 8);
        for (sum, eight) in whole.iter_mut().zip(last.chunks_exact(8)) {
            *sum = from_fn(|i| number(eight[i]));
        }
        rest.fill([0; 8]);
        for (term, &value) in rest.iter_mut().flatten().zip(&last[8 * whole.len()..]) {
            *term = number(value);
        }
        for part in parts {
            for (sum, eight) in piece.iter_mut().zip(part.chunks_exact(8)) {
                let term = from_fn(|i| number(eight[i]));
                *sum = self.0.add(self.0.times(*sum, wrap, self.1), term);
            }
        }
    }

    /// Splits or joins each piece of `2^level` vectors.
    #[inline(always)]
    fn butterflies<const SPLIT: bool>(self, list: &mut [Eight], level: u32, roots: &[Factor]) {
        let Ring(lanes, p) = self;
        for (piece, &root) in list.chunks_exact_mut(1 << level).zip(roots) {
            let (lows, highs) = piece.split_at_mut(1 << (level - 1));
            for (low, high) in lows.iter_mut().zip(highs) {
                let (mut x, mut y) = (*low, *high);
                if SPLIT {
                    (x, y) = (self.shrunk(x, 2), lanes.times(y, root, p));
                }
                (x, y) = (lanes.add(x, y), lanes.sub(lanes.add(x, [2 * p; 8]), y));
                if !SPLIT {
                    (x, y) = (self.shrunk(x, 2), lanes.times(y, root, p));
                }
                (*low, *high) = (x, y);
            }
        }
    }

    /// Less `count * p`, where they reach that.
    #[inline(always)]
    fn shrunk(self, numbers: Eight, count: u32) -> Eight {
        self.0
            .min(numbers, self.0.sub(numbers, [count * self.1; 8]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn the_portable_path_agrees_with_the_vector_path() {
        let rng = Rng::seeded(1);
        // The last is the largest prime below 2^30 with roots of order 2^10.
        for modulus in [12_289, 998_244_353, 1_073_738_753] {
            for lengths in [[1, 1], [50, 15], [3, 500], [30 * BLOCK, 34 * BLOCK]] {
                let extremes = [0, modulus - 1, 2 * modulus - 1];
                let number = || rng.pick(&[rng.pick(&extremes), rng.range(..2 * modulus)]);
                let [a, b] = lengths.map(|length| rng.vec(length, number));
                let portable = Ring(Portable, modulus).product([&a, &b], |x| x).unwrap();
                let detected = product([&a, &b], |x| x, modulus.into()).unwrap();
                assert!(portable == detected, "{lengths:?} modulo {modulus}");
            }
        }
    }
}
