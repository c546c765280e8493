use proconio::input;
use proconio::marker::{Chars, Usize1};

fn main() {
    input! { word: Chars, swaps: [(Usize1, Usize1)] }
    let moved = swaps.iter().filter(|&&(a, b)| word[a] != word[b]).count();
    println!("{moved}");
}
