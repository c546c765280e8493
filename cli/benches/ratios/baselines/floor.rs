//! The least that any solution does: it reads the bytes.
use std::io::Read;

fn main() {
    let mut block = [0; 1 << 16];
    while std::io::stdin().read(&mut block).unwrap() > 0 {}
}
