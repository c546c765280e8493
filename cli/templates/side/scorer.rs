//! Says what an output is worth. An output that is rejected scores 0.
use cplib::jury;

fn main() {
    jury::score(|input, output| {
        let _n: usize = input.read();
        let value: i64 = output.read();
        output.require(value > 0, format!("{value} is not positive"));
        value
    })
}
