//! Either player can shrink either gap of a row by `d`, so the game is impartial: each row is two
//! heaps of one subtraction game, and whoever starts wins unless their Grundy values XOR to zero.
use cplib::games::subtraction_table;
use cplib::primes::Sieve;
use cplib::{input, outln};

fn main() {
    input! { n: usize, forbidden: usize, rows: [(i32, i32, i32); n] }
    let gaps = || {
        let of_row = |&(blue, white, red)| [white - blue - 1, red - white - 1];
        rows.iter().flat_map(of_row).map(|gap: i32| gap as usize)
    };
    let widest = gaps().max().unwrap_or(0);

    let factor_counts = Sieve::new(widest).factor_counts();
    let steps = (2..=widest).filter(|&d| factor_counts[d] <= 2 && d != forbidden);
    let grundy = subtraction_table(steps, widest);

    let starter_wins = gaps().fold(0, |sum, gap| sum ^ grundy[gap]) != 0;
    outln!(if starter_wins {
        "Alice\nBob"
    } else {
        "Bob\nAlice"
    });
}
