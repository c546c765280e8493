//! The transform modulo one prime p, stopped at pieces of eight terms.
//!
//! Piece `k` of a level is a remainder modulo `x^2h - roots[k]²`. A butterfly splits it into the
//! remainders modulo `x^h - roots[k]` and `x^h + roots[k]`: pieces `2k` and `2k + 1` of the next
//! level. Pieces of eight are multiplied term by term, so no number ever moves between lanes.

use std::array::from_fn;
use std::ops::Range;
use std::rc::Rc;

use super::lanes::{Eight, Factor, Lanes, Portable};
use super::Ring;
use crate::pages::large;

/// So many vectors are finished at a time, while they are in the cache. It is a power of four.
const BLOCK: usize = 256;
const ZEROS: Eight = Eight([0; 8]);

/// A transformed list. Multiply it by one other, add any such products, and read the terms.
#[derive(Clone)]
pub struct Transform {
    ring: Rc<Ring>,
    vectors: Vec<Eight>,
}

enum Step<'a> {
    /// Splits the pieces from this level down.
    Forward(u32),
    Multiply(&'a [Eight]),
    Add(&'a [Eight]),
    /// Joins all the pieces, and appends these vectors' terms to the list.
    Backward(Range<usize>, &'a mut Vec<u32>),
}

impl Transform {
    /// `size` is a power of two from 32 up, and at least the list's length. The numbers are below 4p,
    /// or any at all if p is one of `PRIMES`.
    pub fn new<T: Copy>(
        ring: Rc<Ring>,
        list: &[T],
        number: impl Fn(T) -> u32,
        size: usize,
    ) -> Self {
        debug_assert!(list.len() <= size);
        // The shift is a cheap test for "2^31 or more", and 2p is below that.
        let twice = 2 * ring.modulus;
        let number = |value| number(value) - (number(value) >> 31) * twice;
        let (mut vectors, eights) = (large(size / 8, Vec::with_capacity), list.chunks_exact(8));
        let rest = eights.remainder();
        vectors.extend(eights.map(|eight| Eight(from_fn(|i| number(eight[i])))));
        if !rest.is_empty() {
            vectors.push(Eight(from_fn(|i| rest.get(i).map_or(0, |&x| number(x)))));
        }
        // A short list is its own remainder in each piece of the first levels.
        let piece = vectors.len().next_power_of_two();
        vectors.resize(piece, ZEROS);
        while vectors.len() < size / 8 {
            vectors.extend_from_within(..);
        }
        Self { ring, vectors }.after(Step::Forward(piece.ilog2()))
    }

    pub fn times(self, other: &Self) -> Self {
        self.after(Step::Multiply(&other.vectors))
    }

    pub fn plus(self, other: &Self) -> Self {
        self.after(Step::Add(&other.vectors))
    }

    /// These coefficients of a product, or of a sum of products, modulo `x^size - 1`.
    pub fn terms(self, range: Range<usize>) -> Vec<u32> {
        let mut terms = large(range.len() + 16, Vec::with_capacity);
        self.after(Step::Backward(
            range.start / 8..range.end.div_ceil(8),
            &mut terms,
        ));
        terms.drain(..range.start % 8);
        terms.truncate(range.len());
        terms
    }

    fn after(mut self, step: Step) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(lanes) = super::lanes::avx2::Avx2::detect() {
            #[target_feature(enable = "avx2")]
            unsafe fn with_avx2(lanes: impl Lanes, transform: &mut Transform, step: Step) {
                run(lanes, transform, step)
            }
            // SAFETY: the processor has AVX2.
            unsafe { with_avx2(lanes, &mut self, step) };
            return self;
        }
        run(Portable, &mut self, step);
        self
    }
}

/// Numbers are below 4p on the way down, below p at the bottom, and below 2p in products and on the
/// way up. What uses lanes is inlined, so that each caller compiles it for its own.
#[inline(always)]
fn run(lanes: impl Lanes, transform: &mut Transform, step: Step) {
    let Transform { ring, vectors } = transform;
    let (p, n, roots) = (ring.modulus, vectors.len(), &ring.roots[..]);
    let (kernel, block) = (Kernel(lanes, p), n.min(BLOCK));
    match step {
        Step::Forward(top) => {
            for start in (0..n).step_by(block) {
                for level in (1..top + 1)
                    .rev()
                    .filter(|&level| level % 2 == 0 || level == top)
                {
                    kernel.level::<true>(vectors, start, block.max(1 << level), level, roots);
                }
                for vector in &mut vectors[start..start + block] {
                    *vector = kernel.shrunk(kernel.shrunk(*vector, 2), 1);
                }
            }
        }
        Step::Multiply(other) => {
            assert!(other.len() == n);
            // Each piece times `x^8`, then itself: any eight in a row are it times a power of x.
            // They are written well before they are read, since such reads wait for recent writes.
            let mut rows = [[ZEROS; 3]; 16];
            for (index, (a, b)) in vectors.chunks_mut(16).zip(other.chunks(16)).enumerate() {
                let pairs = rows.chunks_exact_mut(2).zip(a.chunks_exact(2));
                for ((rows, a), &(root, scaled)) in pairs.zip(&roots[8 * index..]) {
                    rows[0][0] = kernel.shrunk(lanes.times(a[0], (root, scaled), p), 1);
                    rows[1][0] = kernel.shrunk(lanes.times(a[1], (p - root, !scaled), p), 1);
                    (rows[0][1], rows[1][1]) = (a[0], a[1]);
                }
                for ((row, a), b) in rows.iter().zip(a).zip(b) {
                    *a = kernel.shrunk(lanes.slide(row, b, p, ring.magic), 2);
                }
            }
        }
        Step::Add(other) => {
            for (a, &b) in vectors.iter_mut().zip(other) {
                *a = kernel.shrunk(lanes.add(*a, b), 2);
            }
        }
        Step::Backward(range, terms) => {
            let top = n.ilog2();
            for end in (block..n + 1).step_by(block) {
                for level in (1..top + 1).filter(|&level| level % 2 == 0 || level == top) {
                    let span = block.max(1 << level);
                    kernel.level::<false>(vectors, end.wrapping_sub(span), span, level, roots);
                }
            }
            // The way up multiplied by n, and the pieces' products divided by 2^32. It also took
            // the roots in place of their inverses, which mirrors the vectors.
            let scale = ring.factor(((u64::from(p - (p >> top)) << 32) % u64::from(p)) as u32);
            for k in range {
                let scaled = lanes.times(vectors[(n - k) & (n - 1)], scale, p);
                terms.extend_from_slice(&kernel.shrunk(scaled, 1).0);
            }
        }
    }
}

/// With the modulus.
#[derive(Clone, Copy)]
struct Kernel<L>(L, u32);

impl<L: Lanes> Kernel<L> {
    /// Splits or joins each piece of `2^level` vectors in the span, if that starts at a multiple of
    /// its length. An even level takes the one below it in the same pass.
    #[inline(always)]
    fn level<const SPLIT: bool>(
        self,
        all: &mut [Eight],
        start: usize,
        span: usize,
        level: u32,
        roots: &[Factor],
    ) {
        if start & (span - 1) != 0 {
            return;
        }
        let (vectors, first) = (&mut all[start..start + span], start >> level);
        if level % 2 == 1 {
            for (piece, &root) in vectors.chunks_exact_mut(1 << level).zip(&roots[first..]) {
                let (lows, highs) = piece.split_at_mut(piece.len() / 2);
                for (low, high) in lows.iter_mut().zip(highs) {
                    (*low, *high) = self.butterfly::<SPLIT>(*low, *high, root);
                }
            }
        } else if level == 2 {
            // A constant length leaves no inner loop.
            self.two_levels::<SPLIT>(vectors, 1, first, roots);
        } else {
            self.two_levels::<SPLIT>(vectors, 1 << (level - 2), first, roots);
        }
    }

    #[inline(always)]
    fn two_levels<const SPLIT: bool>(
        self,
        vectors: &mut [Eight],
        quarter: usize,
        first: usize,
        roots: &[Factor],
    ) {
        let roots = roots[first..]
            .iter()
            .zip(roots[2 * first..].chunks_exact(2));
        for (piece, (&outer, inner)) in vectors.chunks_exact_mut(4 * quarter).zip(roots) {
            let (a, rest) = piece.split_at_mut(quarter);
            let (b, rest) = rest.split_at_mut(quarter);
            let (c, d) = rest.split_at_mut(quarter);
            let (left, right) = (inner[0], inner[1]);
            for ((a, b), (c, d)) in a.iter_mut().zip(b).zip(c.iter_mut().zip(d)) {
                if SPLIT {
                    let (w, y) = self.butterfly::<true>(*a, *c, outer);
                    let (x, z) = self.butterfly::<true>(*b, *d, outer);
                    (*a, *b) = self.butterfly::<true>(w, x, left);
                    (*c, *d) = self.butterfly::<true>(y, z, right);
                } else {
                    let (w, x) = self.butterfly::<false>(*a, *b, left);
                    let (y, z) = self.butterfly::<false>(*c, *d, right);
                    (*a, *c) = self.butterfly::<false>(w, y, outer);
                    (*b, *d) = self.butterfly::<false>(x, z, outer);
                }
            }
        }
    }

    #[inline(always)]
    fn butterfly<const SPLIT: bool>(
        self,
        mut x: Eight,
        mut y: Eight,
        root: Factor,
    ) -> (Eight, Eight) {
        let Kernel(lanes, p) = self;
        if SPLIT {
            (x, y) = (self.shrunk(x, 2), lanes.times(y, root, p));
        }
        (x, y) = (
            lanes.add(x, y),
            lanes.sub(lanes.add(x, Eight([2 * p; 8])), y),
        );
        if !SPLIT {
            (x, y) = (self.shrunk(x, 2), lanes.times(y, root, p));
        }
        (x, y)
    }

    /// Less `count * p`, where they reach that.
    #[inline(always)]
    fn shrunk(self, numbers: Eight, count: u32) -> Eight {
        self.0
            .min(numbers, self.0.sub(numbers, Eight([count * self.1; 8])))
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
            for n in [4, 8, 2 * BLOCK, 4 * BLOCK] {
                let number =
                    || rng.pick(&[0, modulus - 1, 4 * modulus - 1, rng.range(..4 * modulus)]);
                let start = Transform {
                    ring: Ring::get(modulus, 8 * n).unwrap(),
                    vectors: rng.vec(n, || Eight(from_fn(|_| number()))),
                };
                let detected = start.clone().after(Step::Forward(n.ilog2()));
                let square = detected.clone().times(&detected);
                let expected = square.clone().plus(&square).terms(0..8 * n);

                let (mut portable, mut terms) = (start, Vec::new());
                run(Portable, &mut portable, Step::Forward(n.ilog2()));
                run(Portable, &mut portable, Step::Multiply(&detected.vectors));
                run(Portable, &mut portable, Step::Add(&square.vectors));
                run(Portable, &mut portable, Step::Backward(0..n, &mut terms));
                assert!(terms == expected, "{n} vectors modulo {modulus}");
            }
        }
    }
}
