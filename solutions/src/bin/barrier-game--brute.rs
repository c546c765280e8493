//! Searches the whole game for every barrier. It knows nothing of gaps or Nim.
use std::collections::HashMap;

use ac_library::ModInt1000000007 as Mint;
use proconio::input;

fn main() {
    input! { n: i32, m: usize, stones: [i32; m] }
    let board = stones.iter().fold(1 | 1 << n, |board, at| board | 1 << at);
    let winning = (0..n).filter(|&barrier| wins(board, barrier, &mut HashMap::new()));
    println!("{}", Mint::new(winning.count()) / n);
}

/// `board` has a bit for each stone and both walls. The barrier stands just right of `barrier`.
fn wins(board: u128, barrier: i32, known: &mut HashMap<u128, bool>) -> bool {
    if let Some(&outcome) = known.get(&board) {
        return outcome;
    }
    let is_taken = |point: i32| board >> point & 1 == 1;
    let mut stones = (1..board.ilog2() as i32).filter(|&point| is_taken(point));
    let outcome = stones.any(|from| {
        let away = if from <= barrier { -1 } else { 1 };
        (1..)
            .map(|distance| from + distance * away)
            .take_while(|&to| !is_taken(to))
            .any(|to| !wins(board ^ 1 << from ^ 1 << to, barrier, known))
    });
    known.insert(board, outcome);
    outcome
}
