//! Searches the whole game with each player's own moves. It knows nothing of heaps or Grundy values.
use std::collections::HashMap;

use proconio::input;

const NAMES: [&str; 2] = ["Alice", "Bob"];
/// For each player, how a step of 1 shifts the blue, white and red tokens.
const MOVES: [[[i32; 3]; 2]; 2] = [[[1, 0, 0], [1, 1, 0]], [[0, 0, -1], [0, -1, -1]]];

type Rows = Vec<[i32; 3]>;

fn main() {
    input! { n: usize, forbidden: i32, rows: [(i32, i32, i32); n] }
    let rows: Rows = rows.into_iter().map(Into::into).collect();
    let widest = rows.iter().map(|[b, _, r]| r - b).max().unwrap();
    let is_step = |&d: &i32| d != forbidden && prime_factors(d) <= 2;
    let steps: Vec<i32> = (2..widest).filter(is_step).collect();

    let mut known = HashMap::new();
    for starter in 0..2 {
        let starter_wins = wins(starter, &rows, &steps, &mut known);
        println!(
            "{}",
            NAMES[if starter_wins { starter } else { 1 - starter }]
        );
    }
}

fn prime_factors(d: i32) -> u32 {
    let least = (2..=d).find(|p| d % p == 0);
    least.map_or(0, |p| 1 + prime_factors(d / p))
}

fn wins(
    player: usize,
    rows: &Rows,
    steps: &[i32],
    known: &mut HashMap<(usize, Rows), bool>,
) -> bool {
    // Sliding a whole row along the line changes no move, so each is remembered with blue at 0.
    let slid = rows.iter().map(|[b, w, r]| [0, w - b, r - b]);
    let position = (player, slid.collect());
    if let Some(&outcome) = known.get(&position) {
        return outcome;
    }
    let mut moves = itertools::iproduct!(steps.iter().rev(), 0..rows.len(), MOVES[player]);
    let outcome = moves.any(|(d, row, shift)| {
        let [b, w, r] = [0, 1, 2].map(|token| rows[row][token] + d * shift[token]);
        b < w && w < r && {
            let mut after = rows.clone();
            after[row] = [b, w, r];
            !wins(1 - player, &after, steps, known)
        }
    });
    known.insert(position, outcome);
    outcome
}
