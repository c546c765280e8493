//! Many binomials modulo a prime from the input.
//!
//! Input: 2 7; 5 2; 2 3
//! Output: 3; 0
use cplib::modular::{DynModInt, Factorials};
use cplib::{io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { t: usize, prime: u32 }
    DynModInt::set_modulus(prime);
    let numbers: Vec<usize> = bulk::read(2 * t);
    let table = Factorials::<DynModInt>::new(*numbers.iter().max().unwrap());
    outln!(bulk::joined(
        numbers
            .chunks(2)
            .map(|pair| table.binomial(pair[0], pair[1])),
        b'\n'
    ));
}
