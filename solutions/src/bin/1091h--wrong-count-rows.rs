//! Wrong, though published and right on the three samples: counts a row as 1 when both its gaps are
//! positive, and XORs those.
use proconio::input;

fn main() {
    input! { n: usize, _forbidden: i32, rows: [(i32, i32, i32); n] }
    let values = rows.iter().map(|(b, w, r)| (w - b).min(r - w) > 0);
    let starter_wins = values.fold(false, |xor, value| xor ^ value);
    println!(
        "{}",
        if starter_wins {
            "Alice\nBob"
        } else {
            "Bob\nAlice"
        }
    );
}
