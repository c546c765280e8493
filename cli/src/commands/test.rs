//! `cpw test`: solutions, or any program, judged on their cases.

use anyhow::{Result, bail};

use super::Outcome;
use crate::interrupt;
use crate::judging::{self, Options, Report};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Problems, or side programs by their full names [default: every solution]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    interrupt::catch();
    let reports = judge(&args);
    if args.options.json && !interrupt::requested() {
        judging::print_json(&reports);
    }
    judging::outcome(&reports?)
}

fn judge(Args { names, options }: &Args) -> Result<Vec<Report>> {
    let cancelled = &interrupt::requested;
    if let (Some(exe), []) = (&options.exe, &names[..]) {
        let Some(folder) = &options.cases else {
            bail!("`--exe` needs cases to judge on\nadd a problem's name, or `--cases DIR`");
        };
        return Ok(vec![judging::test_folder(exe, folder, options, cancelled)?]);
    }
    let workspace = Workspace::find()?;
    let mut programs = Vec::new();
    for name in names {
        let name = workspace.program(name)?;
        if !programs.contains(&name) {
            programs.push(name);
        }
    }
    judging::test(&workspace, &programs, options, cancelled)
}
