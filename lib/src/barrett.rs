//! Division by a number that is used many times, as a multiplication (Barrett).

#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: u64,
    reciprocal: u64,
}

impl Divisor {
    #[inline]
    pub fn new(value: u64) -> Self {
        let reciprocal = u64::MAX / value;
        Self { value, reciprocal }
    }

    /// The quotient and the remainder.
    #[inline]
    pub fn divide(self, number: u64) -> (u64, u64) {
        // This quotient is exact or one short.
        let quotient = ((u128::from(number) * u128::from(self.reciprocal)) >> 64) as u64;
        let rest = number - quotient * self.value;
        let short = u64::from(rest >= self.value);
        (quotient + short, rest.min(rest.wrapping_sub(self.value)))
    }

    #[inline]
    pub fn reduce(self, number: u64) -> u64 {
        self.divide(number).1
    }

    /// `base^exponent` modulo the divisor, which is at most 2^32.
    pub fn power(self, base: u64, mut exponent: u64) -> u64 {
        let (mut power, mut square) = (self.reduce(1), self.reduce(base));
        while exponent > 0 {
            power = self.reduce(power * [1, square][exponent as usize % 2]);
            (square, exponent) = (self.reduce(square * square), exponent / 2);
        }
        power
    }
}
