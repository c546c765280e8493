//! Wrong: when the tokens meet, sends back the one that moved, and not the resident.
use std::collections::HashMap;

fn main() {
    proconio::input! { n: usize, m: usize, k: usize, jumps: [(usize, usize); m], rolls: [usize; k] }
    let jumps: HashMap<_, _> = jumps.into_iter().collect();
    let (mut square, mut send_backs) = ([1, 1], 0);
    for (mover, roll) in [0, 1].into_iter().cycle().zip(rolls) {
        let landing = square[mover] + roll;
        if landing > n {
            continue;
        }
        square[mover] = *jumps.get(&landing).unwrap_or(&landing);
        if square[0] == square[1] && square[mover] != 1 {
            square[mover] = 1;
            send_backs += 1;
        }
    }
    println!("{} {} {send_backs}", square[0], square[1]);
}
