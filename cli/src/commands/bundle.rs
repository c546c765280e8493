//! `cpw bundle`: the one file to submit.

use std::path::PathBuf;

use anyhow::Result;
use cpw_bundler::Target;

use crate::bundling::{self, Options, Subject};
use crate::outcome::Outcome;
use crate::workspace::Workspace;
use crate::{interrupt, selection};

#[derive(clap::Args)]
pub struct Args {
    /// A problem or a side program, or its file [default: the solution that was saved last]
    #[arg(conflicts_with_all = ["manifest_path", "bin", "example"])]
    name: Option<String>,
    /// Bundle a program of any cargo package
    #[arg(long, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
    /// That package's binary [default: its only one]
    #[arg(
        long,
        value_name = "NAME",
        requires = "manifest_path",
        conflicts_with = "example"
    )]
    bin: Option<String>,
    /// That package's example
    #[arg(long, value_name = "NAME", requires = "manifest_path")]
    example: Option<String>,
    /// Make no bundle, and compare this file with the program
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "minify", "no_check", "force", "copy"])]
    verify: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: Args) -> Result<Outcome> {
    interrupt::catch();
    let bundle = |subject| match &args.verify {
        Some(file) => bundling::verify(&subject, file, &args.options, &interrupt::requested),
        None => {
            let written = bundling::bundle(&subject, &args.options, &interrupt::requested)?;
            Ok(written.err().unwrap_or(Outcome::Success))
        }
    };
    if let Some(manifest) = args.manifest_path {
        let target = args
            .bin
            .map(Target::Bin)
            .or(args.example.map(Target::Example))
            .unwrap_or_default();
        return bundle(Subject::Package { manifest, target });
    }
    let workspace = Workspace::find()?;
    let name = selection::one(&workspace, args.name.as_deref())?;
    bundle(Subject::Problem(&workspace, &name))
}
