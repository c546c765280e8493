//! Searches for the best values of a solution's parameters.

mod command;
mod journal;
mod options;
mod search;
mod space;

pub use command::tune;
pub use options::TuneOptions;
