//! Products modulo an odd 64-bit number, with no division. `x` is held as `x * 2^64`.

#[derive(Clone, Copy)]
pub struct Montgomery {
    modulus: u64,
    /// Of the modulus, modulo 2^64.
    inverse: u64,
}

impl Montgomery {
    pub fn new(modulus: u64) -> Self {
        // An odd number is its own inverse to three bits, and each Newton step doubles them.
        let inverse = (0..5).fold(modulus, |x, _| {
            x.wrapping_mul(2_u64.wrapping_sub(modulus.wrapping_mul(x)))
        });
        Self { modulus, inverse }
    }

    pub fn encode(self, value: u64) -> u64 {
        ((u128::from(value) << 64) % u128::from(self.modulus)) as u64
    }

    #[inline]
    pub fn subtract(self, a: u64, b: u64) -> u64 {
        let (difference, borrowed) = a.overflowing_sub(b);
        difference.wrapping_add(if borrowed { self.modulus } else { 0 })
    }

    #[inline]
    pub fn multiply(self, a: u64, b: u64) -> u64 {
        let (product, multiple) = self.high_halves(a, b);
        self.subtract(product, multiple)
    }

    /// `x * x - offset`. The offset goes while the processor still waits for the multiple.
    #[inline]
    pub fn square_less(self, x: u64, offset: u64) -> u64 {
        let (product, multiple) = self.high_halves(x, x);
        self.subtract(self.subtract(product, offset), multiple)
    }

    /// Of the product, and of the multiple of the modulus that has the same low half.
    #[inline]
    fn high_halves(self, a: u64, b: u64) -> (u64, u64) {
        let product = u128::from(a) * u128::from(b);
        let multiple =
            u128::from((product as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        ((product >> 64) as u64, (multiple >> 64) as u64)
    }

    /// For `exponent >= 1`. Several bases take little longer than one, as their products overlap.
    #[inline]
    pub fn powers<const N: usize>(self, bases: [u64; N], exponent: u64) -> [u64; N] {
        let mut powers = bases;
        for bit in (0..exponent.ilog2()).rev() {
            powers.iter_mut().for_each(|x| *x = self.multiply(*x, *x));
            if exponent >> bit & 1 == 1 {
                (0..N).for_each(|i| powers[i] = self.multiply(powers[i], bases[i]));
            }
        }
        powers
    }
}
