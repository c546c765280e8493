//! Sums of multiples of rows, with few reductions. The compiler vectorises the loops.

use super::Modular;

/// A row that is being summed.
pub struct Combination {
    sums: Vec<u64>,
    /// How many more products each sum has room for.
    room: u64,
}

impl Combination {
    pub fn new(start: impl IntoIterator<Item = u32>) -> Self {
        let sums = start.into_iter().map(u64::from).collect();
        Self { sums, room: 0 }
    }

    /// Adds `factor * row` to the sums from `offset` on.
    #[inline]
    pub fn add<T: Modular>(&mut self, factor: T, row: &[T], offset: usize) {
        if self.room == 0 {
            let modulus = u64::from(T::modulus());
            let carry = ((1 << 32) % modulus) as u32;
            for sum in &mut self.sums {
                *sum = (*sum >> 32) * u64::from(carry) + (*sum & 0xffff_ffff);
            }
            // At least 1, for every modulus below 2^32.
            let spare = u64::MAX - 0xffff_ffff * (u64::from(carry) + 1);
            self.room = spare / (modulus - 1).pow(2).max(1);
        }
        self.room -= 1;
        for (sum, value) in self.sums[offset..].iter_mut().zip(row) {
            *sum = sum.wrapping_add(u64::from(factor.residue()) * u64::from(value.residue()));
        }
    }

    #[inline]
    pub fn get<T: Modular>(&self, index: usize) -> T {
        T::from_residue((self.sums[index] % u64::from(T::modulus())) as u32)
    }

    pub fn values<T: Modular>(&self) -> impl Iterator<Item = T> + '_ {
        (0..self.sums.len()).map(|index| self.get(index))
    }
}
