//! The number-theoretic transform, on plain numbers.
