//! How many points lie strictly inside each triangle of given corners.
//!
//! Input: 4; 0 0; 4 0; 0 4; 4 4; 2; 1 1; 2 2; 2; 0 1 2; 1 2 3
//! Output: 1; 0
use cplib::{geometry::TriangleCounts, io::bulk, prelude::*, print, println};

fn main() {
    buffer_output!();
    input! { corners: [Point], points: [Point], q: usize }
    let (counts, queries) = (
        TriangleCounts::new(&corners, &points),
        bulk::read::<usize>(3 * q),
    );
    let answers = queries
        .chunks(3)
        .map(|at| counts.inside(at[0], at[1], at[2]));
    outln!(bulk::joined(answers, b'\n'));
}
