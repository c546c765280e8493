//! Annealing, beam search and parameters.

mod annealing;
mod beam;

#[test]
fn a_parameter_takes_the_type_that_its_use_asks_for() {
    let list = [10, 20, 30];
    assert_eq!(list[cplib::param!(INDEX = 2, 0..=2)], 30);
    assert_eq!(cplib::param!(SHIFT = -3, -5..=5,) * 2_i8, -6);
    assert_eq!(cplib::param!(RATE = 0.5, 1e-3..=1.0, log) + 1_f32, 1.5);
    assert_eq!(cplib::param!(COUNT = 7, 1..=9) as f64, 7.0);
}
