//! Nim multiplication, which with XOR makes the `u64`s a field.

use std::sync::OnceLock;

/// The nim product of any two `u64`s: the Grundy value of a product of coin-turning games.
///
/// Costs 64 lookups in a table of 64 KiB, which the first call fills. Never panics.
///
/// ```
/// use cplib::games::nim_product;
/// assert_eq!(nim_product(2, 2), 3);
/// assert_eq!(nim_product(8, 8), 13);
/// ```
pub fn nim_product(a: u64, b: u64) -> u64 {
    static BYTES: OnceLock<[[u8; 256]; 256]> = OnceLock::new();
    let bytes = BYTES.get_or_init(|| {
        let mut table = [[0; 256]; 256];
        table[1][1] = 1;
        for half in [1, 2, 4] {
            let smaller = table;
            for (a, row) in (0..1 << (2 * half)).zip(&mut table) {
                for (b, product) in (0..1 << (2 * half)).zip(row) {
                    *product = by_halves(a, b, half, |a, b| look_up(&smaller, a, b)) as u8;
                }
            }
        }
        table
    });
    let of_16_bits = |a, b| by_halves(a, b, 8, |a, b| look_up(bytes, a, b));
    by_halves(a, b, 32, |a, b| by_halves(a, b, 16, of_16_bits))
}

#[inline(always)]
fn look_up(table: &[[u8; 256]; 256], a: u64, b: u64) -> u64 {
    table[a as usize & 255][b as usize & 255].into()
}

/// The product of numbers of `2 * half` bits. With `F = 2^half`, `F ⊗ F = F ⊕ F / 2`.
#[inline(always)]
fn by_halves(a: u64, b: u64, half: u32, product: impl Fn(u64, u64) -> u64) -> u64 {
    let (a_high, a_low) = (a >> half, a & ((1 << half) - 1));
    let (b_high, b_low) = (b >> half, b & ((1 << half) - 1));
    let low = product(a_low, b_low);
    let high = product(a_high ^ a_low, b_high ^ b_low) ^ low;
    high << half | (product(product(a_high, b_high), 1 << (half - 1)) ^ low)
}
