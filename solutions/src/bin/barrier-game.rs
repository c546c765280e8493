//! `m` ≤ 10^6 stones lie between walls at 0 and `n` ≤ 10^9, and a barrier falls at `i + 0.5` for a
//! uniform `i` in `0..n`. A move slides a stone away from the barrier, short of the next stone or wall.
//! Print the chance that the first player wins.
//!
//! A stone that moves away from the barrier shrinks the gap before it and widens the one behind
//! it, so each side is staircase Nim on its gaps, counted from the stone nearest the barrier.
//! With the barrier in gap `i`, the stairs that count are `i ± 1`, `i ± 3`, and so on: all the
//! gaps of the other parity. So there are only two games to decide.
use cplib::games::staircase_nim;
use cplib::modular::ModInt1000000007 as Mint;
use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: u64, m: usize, stones: [u64; m] }
    let points = stones.into_iter().chain([0, n]).sorted();
    let gaps = points.tuple_windows().map(|(a, b)| b - a - 1).collect_vec();

    let first_player_wins = [staircase_nim(&gaps[1..]) != 0, staircase_nim(&gaps) != 0];
    let winning_barriers: u64 = (0..=m)
        .filter(|i| first_player_wins[i % 2])
        .map(|i| gaps[i] + 1)
        .sum();
    println!("{}", Mint::from(winning_barriers) / n);
}
