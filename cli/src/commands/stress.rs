//! `cpw stress`: generated inputs until the solution fails, and then the smallest one that does.

use crate::outcome::Outcome;
use crate::{interrupt, stressing};

#[derive(clap::Args)]
pub struct Args {
    /// A problem or a side program, or its file [default: the solution that was saved last]
    name: Option<String>,
    #[command(flatten)]
    options: stressing::Options,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    interrupt::catch();
    stressing::stress(args.name.as_deref(), &args.options, &interrupt::requested)
}
