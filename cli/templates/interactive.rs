#[macro_use]
extern crate cplib;
use cplib::prelude::*;

// Without `buffer_output!`, each line is sent as soon as it ends.
fn ask(question: i64) -> String {
    outln!("?", question);
    read!(String)
}

fn main() {
    input! { n: i64 }
    let (mut low, mut high) = (1, n);
    while low < high {
        let middle = low + (high - low + 1) / 2;
        if ask(middle) == "<" {
            high = middle - 1;
        } else {
            low = middle;
        }
    }
    outln!("!", low);
}
