//! The flags of `cpw stress`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::judging::{self, RuleArgs};

#[derive(clap::Args)]
pub struct Options {
    /// Stress this program, in any language; with --gen and --brute it needs no workspace
    #[arg(long, value_name = "PATH")]
    pub exe: Option<PathBuf>,
    /// The generator, which is run as `GEN SEED` and prints one input; or a side program, such as gen-large
    #[arg(long = "gen", value_name = "PATH")]
    pub generator: Option<PathBuf>,
    /// The program whose answers are right
    #[arg(long, value_name = "PATH")]
    pub brute: Option<PathBuf>,
    /// Use no brute force: only a checker, or else look for crashes and broken limits
    #[arg(long, conflicts_with = "brute")]
    pub no_brute: bool,
    /// The first round's seed; each round adds 1
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    pub seed: u64,
    /// Stop after this many rounds [default: go on until a failure or Ctrl-C]
    #[arg(long, value_name = "N", value_parser = runs, allow_negative_numbers = true)]
    pub runs: Option<u64>,
    /// Shrink a failure for at most this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = judging::seconds)]
    pub shrink_time: f64,
    /// Leave a failure as it was found
    #[arg(long, conflicts_with = "shrink_time")]
    pub no_shrink: bool,
    /// Add no case
    #[arg(long)]
    pub no_save: bool,
    /// Save the case in this folder, and use its problem.toml
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    /// How many rounds run at a time [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = judging::jobs)]
    pub jobs: Option<NonZeroUsize>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
}

fn runs(text: &str) -> Result<u64, &'static str> {
    let runs = text.parse().ok().filter(|&runs| runs > 0);
    runs.ok_or("give a whole number, 1 or more, such as 1000")
}
