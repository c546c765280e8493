//! `cpw test`: solutions, or any program, judged on their cases.

use anyhow::Result;

use crate::outcome::Outcome;
use crate::testing;
use crate::watching::{self, Sensing};

#[derive(clap::Args)]
pub struct Args {
    /// Judge again on each save, as `cpw watch` does
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    test: testing::Args,
}

pub fn run(args: Args) -> Result<Outcome> {
    match args.watch {
        true => watching::watch(args.test.subject()?, &args.test.options, Sensing::default()),
        false => testing::run(args.test),
    }
}
