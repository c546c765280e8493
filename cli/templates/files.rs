use std::fs::File;
use std::io::{BufReader, BufWriter, Write};

use proconio::{input, source::once::OnceSource};

fn main() {
    let mut source = OnceSource::new(BufReader::new(File::open("input.txt").unwrap()));
    let mut out = BufWriter::new(File::create("output.txt").unwrap());
    input! { from &mut source, n: usize, a: [i64; n] }
    writeln!(out, "{}", a.iter().sum::<i64>()).unwrap();
}
