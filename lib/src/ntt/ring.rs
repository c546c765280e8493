//! A modulus with its roots of unity, which are found once for each thread.

use std::cell::RefCell;
use std::rc::Rc;

use super::lanes::{times, Factor};
use crate::barrett::Divisor;

pub struct Ring {
    pub modulus: u32,
    /// Its product with the modulus is -1 modulo 2^32.
    pub magic: u32,
    /// The first half of the powers of a root of unity, with their exponents' bits reversed. The
    /// list for a smaller order is the start of this one.
    pub roots: Vec<Factor>,
    /// 2^96 over the modulus.
    reciprocal: u128,
}

thread_local!(static KNOWN: RefCell<Vec<Rc<Ring>>> = const { RefCell::new(Vec::new()) });

impl Ring {
    /// For transforms of `size` numbers, if the modulus has the roots for them.
    pub fn get(modulus: u32, size: usize) -> Option<Rc<Self>> {
        let order = size / 8;
        if modulus >= 1 << 30 || modulus as usize & (order - 1) != 1 {
            return None;
        }
        KNOWN.with_borrow_mut(|known| {
            known.retain(|ring| ring.modulus != modulus || ring.roots.len() >= order / 2);
            if let Some(ring) = known.iter().find(|ring| ring.modulus == modulus) {
                return Some(ring.clone());
            }
            known.truncate(7);
            known.insert(0, Rc::new(Self::new(modulus, order)?));
            known.first().cloned()
        })
    }

    fn new(modulus: u32, order: usize) -> Option<Self> {
        let p = u64::from(modulus);
        let power = |base, exponent| Divisor::new(p).power(base, exponent);
        // The root's power to half its order is then -1. That is all a transform needs, whether the
        // modulus is prime or not.
        let generator = (2..50).find(|&x| power(x, p / 2) == p - 1)?;
        let mut ring = Self {
            modulus,
            magic: Divisor::new(1 << 32).power(p, (1 << 31) - 1).wrapping_neg() as u32,
            roots: Vec::with_capacity(order / 2),
            reciprocal: (1 << 96) / u128::from(p),
        };
        ring.roots.push(ring.factor(1));
        for level in 2..=order.ilog2() {
            let step = ring.factor(power(generator, p >> level) as u32);
            for k in 0..ring.roots.len() {
                ring.roots
                    .push(ring.factor(ring.times(ring.roots[k].0, step)));
            }
        }
        Some(ring)
    }

    #[inline]
    pub fn factor(&self, residue: u32) -> Factor {
        (
            residue,
            ((u128::from(residue) * self.reciprocal) >> 64) as u32,
        )
    }

    /// The product of any number, below the modulus.
    #[inline(always)]
    pub fn times(&self, number: u32, factor: Factor) -> u32 {
        let product = times(number, factor, self.modulus);
        product.min(product.wrapping_sub(self.modulus))
    }
}
