//! `cpw test`: solutions, or any program, judged on their cases.

use anyhow::Result;

use crate::judging::Options;
use crate::outcome::Outcome;
use crate::subject::Subject;
use crate::watching::{self, Sensing};
use crate::{interrupt, testing};

#[derive(clap::Args)]
pub struct Args {
    /// Problems or side programs, their files, patterns such as 'abc3*', or contests [default: every solution]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Judge again on each save, as `cpw watch` does
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    let options = &args.options;
    let subject = Subject::find(&args.names, options);
    if args.watch {
        return watching::watch(subject?, options, Sensing::default());
    }
    interrupt::catch();
    let reports = subject.and_then(|subject| subject.judge(options, &interrupt::requested));
    if options.json && !interrupt::requested() {
        testing::print_json(&reports);
    }
    testing::outcome(&reports?)
}
