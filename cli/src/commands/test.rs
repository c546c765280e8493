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

pub fn run(mut args: Args) -> Result<Outcome> {
    let subject = Subject::find(&args.names, &args.options);
    if let Ok(Subject::Programs(workspace, _)) = &subject {
        let is_group = |word: &String| workspace.program(word).is_err();
        args.options.is_group = !args.watch && args.names.iter().all(is_group);
    }
    let options = &args.options;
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
