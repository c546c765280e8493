//! Checkers and interactors in a few lines.
