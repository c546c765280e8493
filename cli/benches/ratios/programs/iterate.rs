use itertools::Itertools;
use proconio::input;

fn main() {
    input! { count: usize, posts: [u64; count] }
    let mut middles = posts.iter().sorted().tuple_windows().map(|(a, b)| (a + b) / 2);
    println!("{}", middles.join("\n"));
}
