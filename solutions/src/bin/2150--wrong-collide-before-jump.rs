//! Wrong: looks for the other token where the roll lands, and not where the jump ends.
use std::collections::HashMap;

fn main() {
    proconio::input! { n: usize, m: usize, k: usize, jumps: [(usize, usize); m], rolls: [usize; k] }
    let jumps: HashMap<_, _> = jumps.into_iter().collect();
    let (mut square, mut send_backs) = ([1, 1], 0);
    for (turn, roll) in rolls.into_iter().enumerate() {
        let landing = square[turn % 2] + roll;
        if landing <= n {
            if square[1 - turn % 2] == landing {
                square[1 - turn % 2] = 1;
                send_backs += 1;
            }
            square[turn % 2] = *jumps.get(&landing).unwrap_or(&landing);
        }
    }
    println!("{} {} {send_backs}", square[0], square[1]);
}
