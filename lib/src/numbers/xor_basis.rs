//! Linear algebra on the bits of a word.

/// The XORs of all subsets of some `u64`s, the empty one too. A method costs O(64) unless it says otherwise.
///
/// ```
/// let mut basis: cplib::numbers::XorBasis = [0b110, 0b011].into_iter().collect();
/// assert!(basis.contains(0b101) && !basis.insert(0b101));
/// assert_eq!((basis.max_with(0), basis.min_with(0b111)), (0b110, 0b001));
/// assert_eq!((basis.vectors().len(), basis.nth(2), basis.nth(4)), (2, Some(0b101), None));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct XorBasis(Vec<u64>);

impl XorBasis {
    /// Of no numbers, so it holds only 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a number, and says whether that has doubled the XORs.
    pub fn insert(&mut self, number: u64) -> bool {
        let fresh = self.min_with(number);
        if fresh != 0 {
            self.0
                .iter_mut()
                .for_each(|old| *old = (*old).min(*old ^ fresh));
            self.0
                .insert(self.0.partition_point(|&old| old < fresh), fresh);
        }
        fresh != 0
    }

    /// Whether some subset has this XOR.
    pub fn contains(&self, number: u64) -> bool {
        self.min_with(number) == 0
    }

    /// The least `number ^ x` for an XOR `x`.
    pub fn min_with(&self, number: u64) -> u64 {
        // No vector changes another's highest bit, so each is decided without waiting for the rest.
        let wanted = |&vector: &u64| vector & u64::from(number ^ vector < number).wrapping_neg();
        self.0
            .iter()
            .map(wanted)
            .fold(number, |x, vector| x ^ vector)
    }

    /// The greatest `number ^ x` for an XOR `x`.
    pub fn max_with(&self, number: u64) -> u64 {
        !self.min_with(!number)
    }

    /// The distinct XOR with this rank, where 0 has rank 0.
    pub fn nth(&self, rank: u64) -> Option<u64> {
        let chosen = self
            .0
            .iter()
            .enumerate()
            .filter(|(bit, _)| rank >> bit & 1 == 1);
        (u128::from(rank) >> self.0.len() == 0).then(|| chosen.fold(0, |x, (_, vector)| x ^ vector))
    }

    /// The XORs that both have. O(64²).
    pub fn intersection(&self, other: &Self) -> Self {
        // Each pair is an XOR of `other`, after what `self` leaves of it. That part is eliminated.
        let (mut pairs, mut common) = (Vec::<(u64, u64)>::new(), Self::new());
        for &vector in &other.0 {
            let start = (self.min_with(vector), vector);
            let (rest, xor) = pairs.iter().fold(start, |(rest, xor), pair| {
                let taken = u64::from(rest ^ pair.0 < rest).wrapping_neg();
                (rest ^ pair.0 & taken, xor ^ pair.1 & taken)
            });
            match rest {
                0 => _ = common.insert(xor),
                _ => pairs.push((rest, xor)),
            }
        }
        common
    }

    /// The basis, ascending. No vector has the highest bit of another. There are 2^len XORs.
    pub fn vectors(&self) -> &[u64] {
        &self.0
    }
}

impl FromIterator<u64> for XorBasis {
    fn from_iter<I: IntoIterator<Item = u64>>(numbers: I) -> Self {
        let mut basis = Self::new();
        for number in numbers {
            basis.insert(number);
        }
        basis
    }
}
