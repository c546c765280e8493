//! Each of `n` ≤ 100,000 rows has blue < white < red within ±100,000. Alice moves blue, or blue and
//! white, right by `d`; Bob moves red, or red and white, left. `d` is a prime or a product of two, but
//! never `f`, and the order must hold. Print who wins when Alice starts, and when Bob does.
//!
//! Either player can shrink either gap of a row by `d`, so the game is impartial: each row is two
//! heaps of one subtraction game, and whoever starts wins unless their Grundy values XOR to zero.
use cplib::{games::subtraction_table, prelude::*};

fn main() {
    input! { n: usize, forbidden: usize, rows: [(i32, i32, i32); n] }
    let of_row = |&(blue, white, red): &(i32, i32, i32)| [white - blue - 1, red - white - 1];
    let gaps = || rows.iter().flat_map(of_row).map(|gap| gap as usize);
    let widest = gaps().max().unwrap_or(0);

    let factor_counts = Sieve::new(widest).factor_counts();
    let steps = (2..=widest).filter(|&d| factor_counts[d] <= 2 && d != forbidden);
    let grundy = subtraction_table(steps, widest);

    let starter_wins = gaps().fold(0, |sum, gap| sum ^ grundy[gap]) != 0;
    bool_words("Alice", "Bob");
    outln!(lines([starter_wins, !starter_wins]));
}
