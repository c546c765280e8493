//! Accepts by returning. Bad `output` is a wrong answer; bad `input` or `answer` is the jury's fault.
use cplib::jury;

fn main() {
    jury::check(|input, output, answer| {
        let _n: usize = input.read();
        let (got, expected): (i64, i64) = (output.read(), answer.read());
        output.require(got == expected, format!("expected {expected}, got {got}"));
    })
}
