//! Values that satisfy clauses of two literals, in the DIMACS format.
//!
//! Input: p cnf 2 3; 1 2 0; -1 2 0; -1 -2 0
//! Output: s SATISFIABLE; v -1 2 0
use cplib::{graph::TwoSat, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { _: (String, String), n: usize, m: usize }
    let (mut formula, literal) = (TwoSat::new(n), |x: isize| (x.unsigned_abs() - 1, x > 0));
    for _ in 0..m {
        input! { a: isize, b: isize, _: u8 }
        formula.either(literal(a), literal(b));
    }
    let Some(values) = formula.solve() else {
        return outln!("s UNSATISFIABLE");
    };
    outln!("s SATISFIABLE");
    outln!(
        "v",
        values
            .iter()
            .zip(1..)
            .map(|(&value, x)| if value { x } else { -x }),
        0
    );
}
