//! `cpw new`: a solution from a template, and the folder for its cases.

use std::fs;

use anyhow::{Context, Result, bail};

use crate::outcome::Outcome;
use crate::terminal::GOOD;
use crate::workspace::{Name, Workspace};
use crate::{files, templates};

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, such as 2150, 1091h or abc300-f
    name: String,
    /// The same as --template
    #[arg(value_name = "TEMPLATE", conflicts_with = "template")]
    bare_template: Option<String>,
    /// default, multi, interactive, files, or one of yours in solutions/templates
    #[arg(long, short)]
    template: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let name = Name::parse(&args.name)?;
    if !name.is_problem() && workspace.program(&name.problem()).is_err() {
        bail!(
            "`{name}` cannot be a problem's name: `--` marks a side program, \
             and there is no problem `{}`\nuse a single `-`",
            name.problem()
        );
    }
    let template = args.template.or(args.bare_template);
    let template = templates::find(
        &workspace,
        template.as_deref().unwrap_or(templates::DEFAULT),
    )?;
    let text = templates::load(&workspace, &template)?;

    // Names that differ only in letter case are one file on Windows and macOS.
    let taken = workspace.program(&name).ok();
    let (source, cases) = (workspace.source(&name), workspace.cases_dir(&name));
    if taken.is_none() {
        fs::create_dir_all(&cases)
            .with_context(|| format!("cannot make {}", workspace.show(&cases)))?;
    }
    if taken.is_some() || !files::create(&source, text)? {
        let taken = taken.unwrap_or(name);
        bail!(
            "{} exists already, and was left as it is\n\
             `just test {taken}` judges it; a new problem needs another name",
            workspace.show(&workspace.source(&taken))
        );
    }
    say!("{GOOD}{name}{GOOD:#}  {}", workspace.show(&source));
    say!(
        "  cases go in {}; `just case {}` adds one",
        workspace.show(&cases),
        name.problem()
    );
    Ok(Outcome::Success)
}
