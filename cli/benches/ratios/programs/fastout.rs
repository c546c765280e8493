use proconio::{fastout, input};

#[fastout]
fn main() {
    input! { rounds: u32 }
    for round in 0..rounds {
        println!("{}", round.count_ones());
    }
}
