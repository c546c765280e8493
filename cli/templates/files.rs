use cplib::{prelude::*, print, println};

fn main() {
    use_files("input.txt", "output.txt");
    buffer_output!();
    input! { n: usize, a: [i64; n] }
    outln!(a.iter().sum::<i64>());
}
