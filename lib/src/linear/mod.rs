//! Matrices over any semiring, and linear systems over any field.
//!
//! | Entries | Type | Offers |
//! |---|---|---|
//! | modular integers, `f64`, fractions | [`Matrix`] | products, powers, determinants, ranks, inverses, systems |
//! | integers, `bool`, [`MinPlus`], [`MaxPlus`], any [`Semiring`] | [`Matrix`] | products, powers |
//! | bits, added by XOR | [`BitMatrix`] | all of these, 64 entries to a word |

mod bits;
mod elimination;
mod matrix;
mod semiring;

pub use bits::BitMatrix;
pub use elimination::{Field, Solutions};
pub use matrix::Matrix;
pub use semiring::{MaxPlus, MinPlus, Semiring};
