//! Impartial games. Unless an item says otherwise, whoever cannot move loses.
//!
//! The player to move wins a position unless its Grundy value is 0, and the value of a sum of games
//! is the XOR of theirs.
//!
//! | Game | Start from |
//! |---|---|
//! | any finite one, given by its moves | [`Grundy`] |
//! | on a graph with cycles | [`outcomes`] |
//! | take one of some amounts from a heap | [`subtraction_table`], [`subtraction_period`] |
//! | take from a heap, and perhaps split it | [`octal_table`], [`octal_period`] |
//! | with a formula | [`nim_sum`], [`misere_nim_wins`], [`staircase_nim`], [`wythoff_move`], [`green_hackenbush`], [`nim_product`] |

mod cyclic;
mod dense_steps;
mod grundy;
mod hackenbush;
mod nim;
mod nimber;
mod octal;
mod periodic;
mod subtraction;
mod wythoff;

pub use cyclic::{outcomes, Outcome};
pub use grundy::{mex, Grundy};
pub use hackenbush::green_hackenbush;
pub use nim::{misere_nim_wins, nim_move, nim_sum, staircase_nim};
pub use nimber::nim_product;
pub use octal::{octal_period, octal_table};
pub use periodic::Periodic;
pub use subtraction::{subtraction_period, subtraction_table};
pub use wythoff::{wythoff_move, wythoff_pair};
