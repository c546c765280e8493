use proconio::input;

fn solve() {
    input! { n: usize, a: [i64; n] }
    println!("{}", a.iter().sum::<i64>());
}

fn main() {
    input! { cases: usize }
    for _ in 0..cases {
        solve();
    }
}
