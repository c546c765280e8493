//! `cpw tune`: the best values of a heuristic solution's parameters.

use anyhow::Result;

use super::score::with_document;
use crate::outcome::Outcome;
use crate::{interrupt, scoring};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file [default: the solution that was saved last]
    name: Option<String>,
    #[command(flatten)]
    options: scoring::TuneOptions,
}

pub fn run(Args { name, options }: Args) -> Result<Outcome> {
    with_document(options.scoring.json, |document| {
        scoring::tune(document, name.as_deref(), &options, &interrupt::requested)
    })
}
