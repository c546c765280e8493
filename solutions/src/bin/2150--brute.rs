//! Plays on a real board: every square holds the tokens that stand on it.
use proconio::input;

fn main() {
    input! { n: usize, m: usize, k: usize, jumps: [(usize, usize); m], rolls: [usize; k] }
    let mut board = vec![Vec::new(); n + 1];
    board[1] = vec![0, 1];
    let square_of = |board: &[Vec<usize>], player| {
        let holds_token = |tokens: &Vec<usize>| tokens.contains(&player);
        board.iter().position(holds_token).unwrap()
    };

    let mut send_backs = 0;
    for (player, roll) in [0, 1].into_iter().cycle().zip(rolls) {
        let start = square_of(&board, player);
        if start + roll > n {
            continue;
        }
        board[start].retain(|&token| token != player);
        let landing = start + roll;
        let jump = jumps.iter().find(|&&(from, _)| from == landing);
        let end = jump.map_or(landing, |&(_, to)| to);
        if end != 1 {
            while let Some(resident) = board[end].pop() {
                board[1].push(resident);
                send_backs += 1;
            }
        }
        board[end].push(player);
    }
    let (first, second) = (square_of(&board, 0), square_of(&board, 1));
    println!("{first} {second} {send_backs}");
}
