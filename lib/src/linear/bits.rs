//! Matrices over GF(2). Products and elimination take eight columns at a time, from a table of the
//! XORs of eight rows (the method of the Four Russians).

use std::ops::{Index, Mul};

use super::Solutions;
use crate::io::Writable;
use crate::vectorize::vectorized;

/// A matrix of bits, whose sum is XOR. `matrix[(row, column)]` is an entry, and `outln!` writes rows
/// of digits. `&a * &b` is the product.
///
/// Its methods are those of [`Matrix`](super::Matrix), with their panics, in O(n³ / 512).
///
/// ```
/// use cplib::linear::BitMatrix;
/// // Each of three switches toggles the lamps in its column.
/// let switches = BitMatrix::from_rows(["110", "011", "101"]);
/// assert_eq!((switches.rank(), switches.inverse()), (2, None));
/// let ways = switches.solve(&[true, true, false]).unwrap();
/// assert_eq!((ways.particular, ways.kernel.len()), (vec![false, true, false], 1));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitMatrix {
    /// Each row starts a word, and its bits from `width` on are clear.
    words: Vec<u64>,
    height: usize,
    width: usize,
}

impl BitMatrix {
    /// All zeros.
    pub fn zeros(height: usize, width: usize) -> Self {
        Self {
            words: vec![0; height * width.div_ceil(64)],
            height,
            width,
        }
    }

    /// Ones on the diagonal, and zeros elsewhere.
    pub fn identity(n: usize) -> Self {
        let mut matrix = Self::zeros(n, n);
        (0..n).for_each(|i| matrix.set((i, i), true));
        matrix
    }

    /// With `entry(row, column)` at each place, row by row.
    pub fn from_fn(
        height: usize,
        width: usize,
        mut entry: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut matrix = Self::zeros(height, width);
        for row in 0..height {
            for (word, start) in matrix.row_mut(row).iter_mut().zip((0..width).step_by(64)) {
                let bits = 0..64.min(width - start);
                *word = bits.fold(0, |word, bit| {
                    word | u64::from(entry(row, start + bit)) << bit
                });
            }
        }
        matrix
    }

    /// From strings of `0` and `1`, or lists of those numbers. Panics on any other byte, and if the
    /// rows differ in length.
    #[track_caller]
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut matrix = Self::zeros(0, 0);
        for row in rows {
            let row = row.as_ref();
            let even = matrix.height == 0 || matrix.width == row.len();
            assert!(even, "the rows differ in length");
            let is_bit = |digit: u8| (digit < 2) | (digit | 1 == b'1');
            let binary = row.iter().fold(true, |all, &digit| all & is_bit(digit));
            assert!(binary, "an entry is neither 0 nor 1");
            (matrix.height, matrix.width) = (matrix.height + 1, row.len());
            matrix.words.extend(row.chunks(64).map(packed));
        }
        matrix
    }

    /// The height and the width.
    pub fn shape(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// Changes one entry, in O(1).
    #[inline]
    #[track_caller]
    pub fn set(&mut self, (row, column): (usize, usize), value: bool) {
        let changed = u64::from(self[(row, column)] != value) << (column % 64);
        self.row_mut(row)[column / 64] ^= changed;
    }

    /// The product with a column, in O(height · width / 64).
    #[track_caller]
    pub fn apply(&self, column: &[bool]) -> Vec<bool> {
        assert!(column.len() == self.width, "the shapes do not fit");
        let column = Self::from_fn(1, self.width, |_, i| column[i]).words;
        let dot = |row| {
            self.row(row)
                .iter()
                .zip(&column)
                .fold(0, |x, (a, b)| x ^ a & b)
        };
        Vec::from_iter((0..self.height).map(|row| dot(row).count_ones() % 2 == 1))
    }

    /// The power, in two products for each bit of the exponent.
    #[track_caller]
    pub fn pow(&self, exponent: u64) -> Self {
        let mut power = Self::identity(self.side());
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = &power * &power;
            if exponent >> bit & 1 == 1 {
                power = &power * self;
            }
        }
        power
    }

    /// How many rows are independent.
    pub fn rank(&self) -> usize {
        self.clone().eliminate(false).len()
    }

    /// Whether the determinant is 1.
    #[track_caller]
    pub fn determinant(&self) -> bool {
        self.side() == self.rank()
    }

    /// The inverse, if there is one.
    #[track_caller]
    pub fn inverse(&self) -> Option<Self> {
        let mut inverse = Self::identity(self.side());
        let mut both = self.beside(&inverse);
        let regular = both.eliminate(true).into_iter().eq(0..self.height);
        for row in 0..self.height {
            let right = &both.row(row)[self.stride()..];
            inverse.row_mut(row).copy_from_slice(right);
        }
        regular.then_some(inverse)
    }

    /// The `x` with `self.apply(x) == right`, or `None`. There are 2 to the kernel's length.
    #[track_caller]
    pub fn solve(&self, right: &[bool]) -> Option<Solutions<bool>> {
        assert!(right.len() == self.height, "the shapes do not fit");
        let mut both = self.beside(&Self::from_fn(self.height, 1, |row, _| right[row]));
        let (pivots, last) = (both.eliminate(true), both.width - 1);
        let unknowns = |column: usize| {
            let mut vector = vec![false; self.width];
            for (row, &pivot) in pivots.iter().enumerate() {
                vector[pivot] = both[(row, column)];
            }
            if column < last {
                vector[column] = true;
            }
            vector
        };
        let free = (0..self.width).filter(|column| pivots.binary_search(column).is_err());
        (pivots.last() != Some(&last)).then(|| Solutions {
            particular: unknowns(last),
            kernel: free.map(unknowns).collect(),
        })
    }

    #[track_caller]
    fn side(&self) -> usize {
        assert!(self.height == self.width, "the matrix must be square");
        self.height
    }

    /// How many words a row has.
    #[inline]
    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    #[inline]
    fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    #[inline]
    fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// The eight entries from a column that is a multiple of eight.
    #[inline]
    fn byte(&self, row: usize, column: usize) -> usize {
        (self.row(row)[column / 64] >> (column % 64)) as usize % 256
    }

    /// With the columns of `right` from the next whole word on.
    fn beside(&self, right: &Self) -> Self {
        let rows = (0..self.height).map(|row| [self.row(row), right.row(row)].concat());
        Self {
            words: rows.collect::<Vec<_>>().concat(),
            height: self.height,
            width: 64 * self.stride() + right.width,
        }
    }

    /// Makes the row echelon form, reduced or not, and gives the column of each row's pivot.
    fn eliminate(&mut self, reduced: bool) -> Vec<usize> {
        let (mut pivots, mut table) = (Vec::new(), Vec::new());
        for column in (0..self.width).step_by(8) {
            let (first, skipped, stride) = (pivots.len(), column / 64, self.stride());
            // Moves up rows whose bytes in these columns are independent, until they span all.
            let mut basis: Vec<usize> = Vec::new();
            for row in first..self.height {
                let rest = basis
                    .iter()
                    .fold(self.byte(row, column), |x, b| x.min(x ^ b));
                if rest != 0 {
                    let target = first + basis.len();
                    (0..stride)
                        .for_each(|i| self.words.swap(row * stride + i, target * stride + i));
                    basis.push(rest);
                    if basis.len() == 8.min(self.width - column) {
                        break;
                    }
                }
            }
            if basis.is_empty() {
                continue;
            }
            let (found, length) = (first..first + basis.len(), stride - skipped);
            tabulate(
                &mut table,
                found.clone().map(|row| &self.row(row)[skipped..]),
            );
            // The pivots are the lowest bits that the XORs' bytes have. Each pattern of those bits
            // belongs to exactly one XOR.
            let byte_of = |xor: usize| (table[xor * length] >> (column % 64)) as usize % 256;
            let xors = 0..1 << basis.len();
            let mask = xors
                .clone()
                .map(byte_of)
                .fold(0, |mask, x| mask | x & x.wrapping_neg());
            let mut starts = [0; 256];
            xors.for_each(|xor| starts[byte_of(xor) & mask] = xor * length);
            let xor_with = |byte: usize| &table[starts[byte & mask]..][..length];
            vectorized(
                #[inline(always)]
                || {
                    for row in if reduced { 0 } else { found.end }..self.height {
                        let xor = xor_with(self.byte(row, column));
                        add(&mut self.row_mut(row)[skipped..], xor);
                    }
                },
            );
            for (row, bit) in found.zip((0..8).filter(|bit| mask >> bit & 1 == 1)) {
                self.row_mut(row)[skipped..].copy_from_slice(xor_with(1 << bit));
                pivots.push(column + bit);
            }
        }
        pivots
    }
}

/// The lowest bits of up to 64 bytes.
#[inline]
fn packed(digits: &[u8]) -> u64 {
    let eights = digits.chunks_exact(8);
    let rest = eights.remainder().iter();
    let high = rest.rfold(0, |word, &digit| word << 1 | u64::from(digit & 1));
    eights.rfold(high, |word, eight| {
        let bits = u64::from_le_bytes(eight.try_into().unwrap()) & 0x0101_0101_0101_0101;
        word << 8 | bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

#[inline(always)]
fn add(sums: &mut [u64], words: &[u64]) {
    sums.iter_mut()
        .zip(words)
        .for_each(|(sum, word)| *sum ^= word);
}

/// Fills `table` with the XOR of each subset of the rows, in the order of their masks.
fn tabulate<'a>(table: &mut Vec<u64>, rows: impl Iterator<Item = &'a [u64]>) {
    table.clear();
    for row in rows {
        let half = table.len().max(row.len());
        table.resize(half, 0);
        table.extend_from_within(..);
        let copies = table[half..].chunks_exact_mut(row.len().max(1));
        copies.for_each(|xor| add(xor, row));
    }
}

impl Index<(usize, usize)> for BitMatrix {
    type Output = bool;
    #[inline]
    #[track_caller]
    fn index(&self, (row, column): (usize, usize)) -> &bool {
        let inside = row < self.height && column < self.width;
        assert!(inside, "({row}, {column}) is outside the matrix");
        &[false, true][(self.row(row)[column / 64] >> (column % 64)) as usize % 2]
    }
}

impl Mul for &BitMatrix {
    type Output = BitMatrix;
    #[track_caller]
    fn mul(self, other: Self) -> BitMatrix {
        assert!(self.width == other.height, "the shapes do not fit");
        let (mut product, mut table) = (BitMatrix::zeros(self.height, other.width), Vec::new());
        for column in (0..self.width).step_by(8) {
            let band = column..self.width.min(column + 8);
            tabulate(&mut table, band.map(|row| other.row(row)));
            vectorized(
                #[inline(always)]
                || {
                    for row in 0..self.height {
                        let start = self.byte(row, column) * other.stride();
                        add(product.row_mut(row), &table[start..]);
                    }
                },
            );
        }
        product
    }
}

impl Writable for BitMatrix {
    const IS_ROW: bool = true;
    fn write(&self) {
        // Each bit of a byte goes to a byte of its own, where the sum carries it to the top.
        let digits = |byte: usize| {
            let spread = (byte as u64 * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            let bits = (spread + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101;
            (bits | 0x3030_3030_3030_3030).to_le_bytes()
        };
        let line = |row| {
            let bytes = (0..self.width.div_ceil(8)).map(|i| digits(self.byte(row, 8 * i)));
            let mut line = bytes.collect::<Vec<_>>().concat();
            line.truncate(self.width);
            crate::io::text(line)
        };
        crate::io::lines((0..self.height).map(line)).write();
    }
}
