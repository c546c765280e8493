//! Paths, ancestors and subtrees in the Stern-Brocot tree.
//!
//! Input: 5; ENCODE_PATH 3 7; DECODE_PATH 2 L 2 R 2; LCA 3 7 1 4; ANCESTOR 3 3 7; RANGE 3 7
//! Output: 2 L 2 R 2; 3 7; 1 3; 2 5; 2 5 1 2
use cplib::numbers::{stern_brocot_node as node, stern_brocot_path};
use cplib::{prelude::*, print, println};

fn main() {
    buffer_output!();
    let read_path = || stern_brocot_path(read!((u64, u64)));
    for _ in 0..read!(usize) {
        match read!(String).as_str() {
            "ENCODE_PATH" => {
                let runs = ["R", "L"].into_iter().cycle().zip(read_path());
                let runs = Vec::from_iter(runs.filter(|run| run.1 > 0));
                outln!(runs.len(), joined(runs, " "));
            }
            "DECODE_PATH" => {
                let runs = read!([(Byte, u64)]);
                let none_right = runs.first().filter(|run| run.0 == b'L').map(|_| 0);
                outln!(node(none_right.into_iter().chain(runs.iter().map(|run| run.1)))[1]);
            }
            "LCA" => {
                let (a, b) = (read_path(), read_path());
                let equal = a.iter().zip(&b).take_while(|(x, y)| x == y).count();
                outln!(node(a.into_iter().zip(b).take(equal + 1).map(|(x, y)| x.min(y)))[1]);
            }
            "ANCESTOR" => {
                let (mut left, mut runs) = (read!(u64), read_path());
                for run in &mut runs {
                    *run = left.min(*run);
                    left -= *run;
                }
                if left > 0 {
                    outln!(-1);
                } else {
                    outln!(node(runs)[1]);
                }
            }
            _ => {
                let [low, _, high] = node(read_path());
                outln!(low, high);
            }
        }
    }
}
