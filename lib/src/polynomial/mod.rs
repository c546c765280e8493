//! Polynomials and power series.
