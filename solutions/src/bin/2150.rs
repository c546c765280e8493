//! Two tokens start on square 1 of `n` ≤ 10,000, and move in turn by `k` ≤ 50,000 die rolls, over
//! `m` jumps. Print both squares, and how often a token was sent back to square 1.
//!
//! Simulate the rolls. The order within a move is the whole problem: an overshoot ends the move,
//! the jump is taken once, and only then is the resident of the final square sent back.
use proconio::input;

const START: usize = 1;

fn main() {
    input! { n: usize, m: usize, k: usize, jumps: [(usize, usize); m], rolls: [usize; k] }
    let mut ends_on: Vec<usize> = (0..=n).collect();
    for (from, to) in jumps {
        ends_on[from] = to;
    }

    let mut square = [START; 2];
    let mut send_backs = 0;
    for (turn, roll) in rolls.into_iter().enumerate() {
        let (mover, other) = (turn % 2, 1 - turn % 2);
        if square[mover] + roll > n {
            continue;
        }
        square[mover] = ends_on[square[mover] + roll];
        if square[mover] == square[other] && square[mover] != START {
            square[other] = START;
            send_backs += 1;
        }
    }
    println!("{} {} {send_backs}", square[0], square[1]);
}
