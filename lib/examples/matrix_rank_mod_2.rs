//! The rank of a matrix of bits.
//!
//! Input: 3 3; 110; 011; 101
//! Output: 2
use cplib::linear::BitMatrix;
use cplib::prelude::*;

fn main() {
    input! { n: usize, m: usize }
    let mut digits = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut digits).unwrap();
    digits.retain(u8::is_ascii_digit);
    // A tall matrix is transposed, since each row takes at least a word.
    let (down, across) = if n <= m { (m, 1) } else { (1, m) };
    let entry = |i, j| digits[i * down + j * across] == b'1';
    outln!(BitMatrix::from_fn(n.min(m), n.max(m), entry).rank());
}
