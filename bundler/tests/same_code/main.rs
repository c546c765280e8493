//! The comparison of a bundle with its program: what it must find, and what it must let pass.

mod changes;
mod editions;
mod excuses;
mod package;
