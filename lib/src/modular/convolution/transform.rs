//! The number-theoretic transform, stopped at pieces of eight terms.
//!
//! Piece `k` of a level is a remainder modulo `x^2h - roots[k]²`. A butterfly splits it into the
//! remainders modulo `x^h - roots[k]` and `x^h + roots[k]`: pieces `2k` and `2k + 1` of the next
//! level. Pieces of eight are multiplied term by term, so no number ever moves between lanes.

use super::lanes::{reduce, Eight, Lanes, Portable};

/// So many vectors of both lists are finished at a time, while they are in the cache.
const BLOCK: usize = 256;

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

/// A modulus that suits products of one length.
#[derive(Clone, Copy)]
pub struct Ring {
    modulus: u32,
    magic: u32,
    /// A power of two, from 2 up.
    vectors: usize,
    /// Its power to half of `vectors` is -1. That is all the transform needs, prime modulus or not.
    root: u64,
}

impl Ring {
    pub fn new(modulus: u64, length: usize) -> Option<Self> {
        let vectors = length.div_ceil(8).next_power_of_two().max(2);
        if modulus >= 1 << 30 || modulus % vectors as u64 != 1 {
            return None;
        }
        let generator = (2..50).find(|&x| power(x, modulus / 2, modulus) == modulus - 1)?;
        Some(Self {
            modulus: modulus as u32,
            magic: (power(modulus, (1 << 31) - 1, 1 << 32) as u32).wrapping_neg(),
            vectors,
            root: power(generator, modulus / vectors as u64, modulus),
        })
    }

    /// The product of two lists that are not empty. Their numbers may be above the modulus.
    pub fn product<T: Copy>(self, a: &[T], b: &[T], number: impl Fn(T) -> u32) -> Vec<u32> {
        let [(mut x, i), (mut y, j)] = [a, b].map(|list| {
            let mut padded = Vec::<u32>::with_capacity(8 * self.vectors + 7);
            // From here on, no vector straddles two cache lines.
            let start = (padded.as_ptr() as usize).wrapping_neg() % 32 / 4;
            padded.resize(start, 0);
            padded.extend(list.iter().map(|&value| number(value)));
            padded.resize(start + 8 * self.vectors, 0);
            (padded, start)
        });
        self.dispatch(as_vectors(&mut x[i..]), as_vectors(&mut y[j..]));
        x.truncate(i + a.len() + b.len() - 1);
        x.drain(..i);
        x
    }

    fn dispatch(self, a: &mut [Eight], b: &mut [Eight]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = super::lanes::avx2::Avx2::detect() {
            #[target_feature(enable = "avx2")]
            unsafe fn with_avx2(work: Transform<impl Lanes>, a: &mut [Eight], b: &mut [Eight]) {
                work.multiply(a, b)
            }
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(Transform(self, lanes), a, b) };
        }
        Transform(self, Portable).multiply(a, b)
    }

    /// `value * 2^32`, which is how a factor is given.
    fn factor(self, value: u64) -> u32 {
        ((value << 32) % self.modulus as u64) as u32
    }

    /// The first half of the powers of `root`, as factors, with the bits of their exponents reversed.
    fn roots(self, root: u64) -> Vec<u32> {
        let mut roots = vec![self.factor(1); self.vectors / 2];
        for level in 0..roots.len().ilog2() {
            let step = self.factor(power(
                root,
                self.vectors as u64 >> (level + 2),
                self.modulus as u64,
            ));
            let (known, rest) = roots.split_at_mut(1 << level);
            for (next, &mut root) in rest.iter_mut().zip(known) {
                let product = reduce(root as u64 * step as u64, self.modulus, self.magic);
                *next = product.min(product.wrapping_sub(self.modulus));
            }
        }
        roots
    }
}

fn as_vectors(numbers: &mut [u32]) -> &mut [Eight] {
    // SAFETY: an array is laid out as its elements are.
    unsafe { std::slice::from_raw_parts_mut(numbers.as_mut_ptr().cast(), numbers.len() / 8) }
}

/// All of it is inlined, so that each caller compiles it for its own instructions.
#[derive(Clone, Copy)]
struct Transform<L>(Ring, L);

impl<L: Lanes> Transform<L> {
    /// Leaves the cyclic product in `a`. With p the modulus, numbers are below 4p on the way down,
    /// and below 2p on the way up.
    #[inline(always)]
    fn multiply(self, a: &mut [Eight], b: &mut [Eight]) {
        let (ring, n, p) = (self.0, a.len(), self.0.modulus as u64);
        let (roots, inverse_roots) = (
            ring.roots(ring.root),
            ring.roots(power(ring.root, n as u64 - 1, p)),
        );
        // The way up multiplies by n, and the pieces' products divide by 2^32.
        let scale = ring.factor(ring.factor(p - p / n as u64).into());
        for (a, b) in a.iter_mut().zip(&mut *b) {
            (*a, *b) = (self.times(*a, roots[0]), self.times(*b, scale));
        }
        let block = BLOCK.min(n);
        let mut wrapped = vec![[0; 16]; block];
        for start in (0..n).step_by(block) {
            let end = start + block;
            for level in (1..=n.ilog2()).rev() {
                let span = block.max(1 << level);
                if start % span == 0 {
                    for list in [&mut *a, &mut *b] {
                        self.butterflies::<true>(
                            &mut list[start..start + span],
                            level,
                            &roots[start >> level..],
                        );
                    }
                }
            }
            self.multiply_pieces(
                &mut a[start..end],
                &mut b[start..end],
                &roots[start / 2..],
                &mut wrapped,
            );
            for level in 1..=n.ilog2() {
                let span = block.max(1 << level);
                if end % span == 0 {
                    self.butterflies::<false>(
                        &mut a[end - span..end],
                        level,
                        &inverse_roots[(end - span) >> level..],
                    );
                }
            }
        }
        for a in a {
            *a = self.shrunk(*a, 1);
        }
    }

    /// Splits or joins each piece of `2^level` vectors.
    #[inline(always)]
    fn butterflies<const SPLIT: bool>(self, list: &mut [Eight], level: u32, roots: &[u32]) {
        let (lanes, twice) = (self.1, [2 * self.0.modulus; 8]);
        for (piece, &root) in list.chunks_exact_mut(1 << level).zip(roots) {
            let (lows, highs) = piece.split_at_mut(1 << (level - 1));
            for (low, high) in lows.iter_mut().zip(highs) {
                let (x, y) = match SPLIT {
                    true => (self.shrunk(*low, 2), self.times(*high, root)),
                    false => (*low, *high),
                };
                let (sum, difference) = (lanes.add(x, y), lanes.sub(lanes.add(x, twice), y));
                (*low, *high) = match SPLIT {
                    true => (sum, difference),
                    false => (self.shrunk(sum, 2), self.times(difference, root)),
                };
            }
        }
    }

    #[inline(always)]
    fn multiply_pieces(
        self,
        a: &mut [Eight],
        b: &mut [Eight],
        roots: &[u32],
        wrapped: &mut [[u32; 16]],
    ) {
        // Each piece of `a` times `x^8`, then itself: any eight in a row are it times a power of x.
        for (k, ((row, a), b)) in wrapped.iter_mut().zip(&*a).zip(&mut *b).enumerate() {
            let root = [roots[k / 2], self.0.modulus - roots[k / 2]][k % 2];
            row[..8].copy_from_slice(&self.shrunk(self.times(*a, root), 1));
            row[8..].copy_from_slice(&self.shrunk(self.shrunk(*a, 2), 1));
            *b = self.shrunk(self.shrunk(*b, 2), 1);
        }
        for ((row, a), b) in wrapped.iter().zip(a).zip(b) {
            let shifted = |i: usize| row[8 - i..][..8].try_into().unwrap();
            *a = self.shrunk(self.1.dot(shifted, b, self.0.modulus, self.0.magic), 2);
        }
    }

    /// Any numbers times a factor, below 2p.
    #[inline(always)]
    fn times(self, numbers: Eight, factor: u32) -> Eight {
        self.1
            .dot(|_| numbers, &[factor], self.0.modulus, self.0.magic)
    }

    /// Less `count` moduli, where they reach that.
    #[inline(always)]
    fn shrunk(self, numbers: Eight, count: u32) -> Eight {
        self.1
            .min(numbers, self.1.sub(numbers, [count * self.0.modulus; 8]))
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
            for vectors in [2, 8, 4 * BLOCK] {
                let ring = Ring::new(modulus, 8 * vectors).unwrap();
                let extremes = [0, modulus as u32 - 1, u32::MAX];
                let number = || {
                    if rng.chance(0.5) {
                        rng.pick(&extremes)
                    } else {
                        rng.range(..)
                    }
                };
                let [mut a, mut b] = [(); 2].map(|_| rng.vec(8 * vectors, number));
                let (mut x, mut y) = (a.clone(), b.clone());
                ring.dispatch(as_vectors(&mut a), as_vectors(&mut b));
                Transform(ring, Portable).multiply(as_vectors(&mut x), as_vectors(&mut y));
                assert!(a == x, "{vectors} vectors modulo {modulus}");
            }
        }
    }
}
