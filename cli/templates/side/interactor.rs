//! Plays the judge's side, and accepts by returning. Only this program sees a case's input: here
//! `n`, then the number in `1..=n` to be guessed.
use cplib::jury;

const QUESTIONS: usize = 30;

fn main() {
    jury::interact(|input, solution| {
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
    })
}
