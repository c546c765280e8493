//! `cpw score`: a heuristic solution on many inputs, and how it compares with earlier versions.

use anyhow::Result;

use crate::outcome::Outcome;
use crate::{interrupt, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file [default: the solution that was saved last]
    name: Option<String>,
    #[command(flatten)]
    options: scoring::Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    interrupt::catch();
    scoring::score(args.name.as_deref(), &args.options, &interrupt::requested)
}
