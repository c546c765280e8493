//! Heuristic contests: scores a solution on many inputs, ranks its runs, and tunes its parameters.

mod display;
mod groups;
mod history;
mod inputs;
mod kept;
mod options;
mod page;
mod parameters;
mod plan;
mod ranking;
mod record;
mod running;
mod score;
mod standings;
mod tuning;
mod version;

pub use kept::kept_bundle;
pub use options::Options;
pub use plan::{input_of_seed, is_scored};
pub use running::run_as_helper;
pub use score::{preview, score};
pub use tuning::{TuneOptions, tune};
