//! Impartial games. Unless an item says otherwise, whoever cannot move loses.

mod nim;
mod subtraction;

pub use nim::{nim_sum, staircase_nim};
pub use subtraction::subtraction_table;
