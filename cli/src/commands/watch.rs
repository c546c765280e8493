//! `cpw watch`: `cpw test` on each save.

use anyhow::Result;

use crate::judging::Options;
use crate::outcome::Outcome;
use crate::testing::Subject;
use crate::watching::{self, Sensing};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or side programs by their full names [default: whichever was saved last]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    sensing: Sensing,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    let subject = Subject::find(&args.names, &args.options)?;
    watching::watch(subject, &args.options, args.sensing)
}
