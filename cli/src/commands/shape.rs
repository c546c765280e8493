//! `cpw shape`: the input format that a problem's samples suggest.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use cpw_shape::{MAX_SAMPLE_BYTES, Shape};
use serde_json::json;

use crate::outcome::Outcome;
use crate::terminal::{self, safe};
use crate::workspace::Workspace;
use crate::{drafting, selection};

#[derive(clap::Args)]
pub struct Args {
    /// The problem; default: the one saved last
    #[arg(conflicts_with = "cases")]
    name: Option<String>,
    /// Take the samples from this folder; it needs no workspace
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Print `cases`, `input`, `unsure` and `code` as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let folder = match args.cases {
        Some(folder) => folder,
        None => {
            let workspace = Workspace::find()?;
            workspace.cases_dir(&selection::one(&workspace, args.name.as_deref())?)
        }
    };
    let samples = drafting::samples(&folder)?;
    ensure!(
        !samples.is_empty(),
        "{} has no case of at most {} KiB\nadd the statement's samples, as `1.in` and `1.out`",
        crate::files::short(&folder).display(),
        MAX_SAMPLE_BYTES >> 10
    );
    let shape = Shape::of_samples(&samples);
    let shape = shape.as_ref();
    if args.json {
        terminal::json(&json!({
            "cases": shape.map_or_else(|| cpw_shape::counts_cases(&samples), Shape::has_cases),
            "input": shape.map(Shape::input),
            "unsure": shape.and_then(Shape::doubt).is_some(),
            "code": shape.map(Shape::reading),
        }));
    } else if let Some(shape) = shape {
        if shape.has_cases() {
            say!("// The number of sub-cases comes first. Then, for each:");
        }
        shape
            .reading()
            .lines()
            .for_each(|line| say!("{}", safe(line)));
    } else {
        say!("no format fits the samples");
    }
    Ok(Outcome::Success)
}
