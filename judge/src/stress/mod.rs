//! Searches for a counter-example and shrinks it.
