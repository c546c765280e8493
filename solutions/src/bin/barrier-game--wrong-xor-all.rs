//! Wrong, though published: XORs every stone's distance to the next stone or wall, on each side.
use ac_library::ModInt1000000007 as Mint;
use itertools::Itertools;
use proconio::input;

fn main() {
    input! { n: u64, m: usize, stones: [u64; m] }
    let points = stones.into_iter().chain([0, n]).sorted();
    let distances = points.tuple_windows().map(|(a, b)| b - a).collect_vec();
    let all = distances.iter().fold(0, |xor, distance| xor ^ distance);
    // The stretch that holds the barrier belongs to neither side.
    let winning: u64 = distances.iter().filter(|&held| all ^ held != 0).sum();
    println!("{}", Mint::new(winning) / n);
}
