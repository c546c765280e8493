//! Counting: the classic sequences, and binomials for any modulus.
