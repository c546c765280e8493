//! The flags of `cpw tune`.

use cpw_tune::{Range, Study};

use super::super::options::{Options, assignment};

/// One run is held back, to find out whether the solution goes by the clock.
const FEWEST_RUNS: i64 = Study::FEWEST_RUNS as i64 + 1;
const MOST_RUNS: i64 = 1_000_000;

#[derive(clap::Args)]
#[command(
    mut_arg("label", |arg| arg.help("Name this search; one under another name starts afresh")),
    mut_arg("against", |arg| arg.help("Take this run's values for the defaults: a label, a number, `last` or `best`")),
    mut_arg("param", |arg| arg.help("Hold a parameter at this value, or with `--range` make that its default")),
    mut_arg("seeds", |arg| arg.help("Search on these seeds, and confirm on those after them [default: as many as it takes]")),
)]
pub struct TuneOptions {
    /// Run the solution at most this many times in all; a larger number extends a search
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = clap::value_parser!(u32).range(FEWEST_RUNS..=MOST_RUNS))]
    pub runs: u32,
    /// Search `X=0..=100` or `Y=0.001..=10.0:log`; integer ends mean an integer [default: each
    /// `param!`'s range]
    #[arg(long, value_name = "NAME=RANGE", value_parser = named_range)]
    pub range: Vec<(String, Range)>,
    /// Write the best values into the solution's `param!`s
    #[arg(long, conflicts_with = "exe")]
    pub write: bool,
    /// Forget the earlier runs of this search, instead of resuming it
    #[arg(long)]
    pub restart: bool,
    #[command(flatten)]
    pub scoring: Options,
}

fn named_range(text: &str) -> Result<(String, Range), String> {
    let (name, range) = assignment(text)?;
    Ok((name, range.parse()?))
}
