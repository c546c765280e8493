//! A program and its cases in, verdicts out.

pub mod stress;
