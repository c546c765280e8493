//! Matrices over any semiring, and linear systems.
