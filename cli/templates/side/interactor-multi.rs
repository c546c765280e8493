//! Plays the judge's side, and accepts by returning. Only this program sees a case's input: here
//! the number of sub-cases, and for each `n` and the number in `1..=n` to be guessed.
use cplib::jury::{self, Reader};

const QUESTIONS: usize = 30;

fn play(input: &mut Reader, solution: &mut Reader) {
    let (n, secret): (i64, i64) = (input.read(), input.read());
    jury::send(n);
    for _ in 0..=QUESTIONS {
        let (mark, guess) = (solution.read::<char>(), solution.read_in(1..=n));
        match mark {
            '?' => jury::send(if secret < guess { "<" } else { ">=" }),
            '!' => return solution.require(guess == secret, format!("it was {secret}")),
            _ => solution.reject(format!("expected ? or !, got {mark}")),
        }
    }
    solution.reject(format!("more than {QUESTIONS} questions"));
}

fn main() {
    jury::interact(|input, solution| {
        let cases: usize = input.read();
        jury::send(cases);
        for _ in 0..cases {
            play(input, solution);
        }
    })
}
