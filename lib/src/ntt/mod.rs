//! The number-theoretic transform, on plain numbers.

mod lanes;
mod ring;
mod transform;

pub use ring::Ring;
pub use transform::Transform;

use crate::barrett::Divisor;
use crate::vectorize::vectorized;

/// Each is above 2^29.7, and has the roots of unity for a product of [`LONGEST`] terms.
pub const PRIMES: [u32; 6] = [
    998_244_353,
    985_661_441,
    943_718_401,
    935_329_793,
    918_552_577,
    897_581_057,
];
pub const LONGEST: usize = 1 << 25;

/// The first of [`PRIMES`], whose product is above `largest`.
pub fn primes_above(largest: f64) -> &'static [u32] {
    &PRIMES[..1 + (largest.log2() / 29.7) as usize]
}

/// The size of a transform that holds so many terms.
#[track_caller]
pub fn size_for(length: usize) -> usize {
    assert!(
        length <= LONGEST,
        "a product of {length} terms is above 2^25"
    );
    length.next_power_of_two().max(32)
}

/// The product of two lists that are not empty, or `None` if the modulus has no roots of unity for it.
#[track_caller]
pub fn product<T: Copy>(
    a: &[T],
    b: &[T],
    number: impl Fn(T) -> u32 + Copy,
    modulus: u32,
) -> Option<Vec<u32>> {
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    let length = a.len() + b.len() - 1;
    let whole = size_for(length);
    let size = whole.min(8 * short.len().next_power_of_two().max(32));
    let ring = Ring::get(modulus, size)?;
    let transform = |list, size| Transform::new(ring.clone(), list, number, size);
    let shrunk = |x: u32| x.min(x.wrapping_sub(modulus));
    if size < whole {
        // The long list is taken in parts, which all use one transform of the short one.
        let (factor, mut sums) = (transform(short, size), vec![0; short.len() - 1]);
        for part in long.chunks(size + 1 - short.len()) {
            let mut terms = transform(part, size)
                .times(&factor)
                .terms(0..part.len() + short.len() - 1);
            for (term, sum) in terms
                .iter_mut()
                .zip(sums.drain(sums.len() + 1 - short.len()..))
            {
                *term = shrunk(*term + sum);
            }
            sums.append(&mut terms);
        }
        return Some(sums);
    }
    let (half, excess) = (size / 2, length.saturating_sub(size / 2));
    if size < 128 || excess > size / 8 || long.len() > half {
        return Some(
            transform(a, size)
                .times(&transform(b, size))
                .terms(0..length),
        );
    }
    // The few terms past a power of two wrap around. A small product finds them, to put them back.
    let mut terms = transform(a, half).times(&transform(b, half)).terms(0..half);
    let [a, b] = [a, b].map(|list| &list[list.len() - excess..]);
    let top = &product(a, b, number, modulus)?[excess - 1..];
    for (term, wrapped) in terms.iter_mut().zip(top) {
        *term = shrunk(*term + modulus - wrapped);
    }
    terms.extend(top);
    Some(terms)
}

/// Takes lists of remainders modulo the first of [`PRIMES`], and gives the numbers' digits in the
/// mixed base of those primes, lowest first (Garner).
pub fn digits(remainders: impl Iterator<Item = Option<Vec<u32>>>) -> Vec<Vec<u32>> {
    let mut digits = Vec::<Vec<u32>>::new();
    for (list, p) in remainders.zip(PRIMES) {
        let (mut list, ring) = list.zip(Ring::get(p, 32)).expect("the primes have roots");
        for (lower, base) in digits.iter().zip(PRIMES) {
            let inverse = Divisor::new(p.into()).power(base.into(), (p - 2).into());
            let factor = ring.factor(inverse as u32);
            vectorized(
                #[inline(always)]
                || {
                    for (x, &digit) in list.iter_mut().zip(lower) {
                        let product = lanes::times((*x + 2 * p).wrapping_sub(digit), factor, p);
                        *x = product.min(product.wrapping_sub(p));
                    }
                },
            );
        }
        digits.push(list);
    }
    digits
}
