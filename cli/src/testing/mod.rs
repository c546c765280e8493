//! `cpw test`: builds what is to be judged, judges it, and prints each report as it comes.

mod command;
mod history;
mod problems;
mod remember;
mod subject;

pub use command::{Args, run};
pub use history::{History, Standing};
pub use problems::print_json;
pub use subject::Subject;
