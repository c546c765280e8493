//! `cpw new`: a solution from a template or from another solution, and the folder for its cases.

use std::fs;

use anyhow::{Context, Result, anyhow, bail};

use crate::address::Address;
use crate::drafting::{self, Draft};
use crate::outcome::Outcome;
use crate::preferences::Preferences;
use crate::templates::{self, Blanks};
use crate::terminal::{self, GOOD, safe};
use crate::workspace::{Name, Workspace};
use crate::{files, importing, selection};

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, such as 2150, 1091h or abc300-f, or its address
    name: String,
    /// A template, or else a solution to start from
    #[arg(value_name = "START", conflicts_with_all = ["template", "from"])]
    bare_template: Option<String>,
    /// default, multi, interactive, files, heuristic, or one of yours in solutions/templates
    #[arg(long, short)]
    template: Option<String>,
    /// Copy this solution, as E2 starts from E1. It may replace a template that you have not edited
    #[arg(long, value_name = "NAME", conflicts_with_all = ["template", "multi"])]
    from: Option<String>,
    /// Give the template a loop over sub-cases
    #[arg(long)]
    multi: bool,
}

enum Start {
    /// With no name, the problem's samples and settings choose.
    Template(Option<String>),
    Solution(Name),
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let start = start(&workspace, &args)?;
    let name = name(&workspace, &args.name, &start)?;
    // Names that differ only in letter case are one file on Windows and macOS.
    let taken = workspace.program(&name).ok();
    let name = taken.clone().unwrap_or(name);
    let (source, cases) = (workspace.source(&name), workspace.cases_dir(&name));
    let settings = workspace.settings(&name).unwrap_or_default();
    let refusal = || {
        anyhow!(
            "{} exists already, and was left as it is\n\
             `just test {name}` judges it; a new problem needs another name",
            workspace.show(&source)
        )
    };

    let mut heading = importing::heading(&settings);
    let code = match &start {
        Start::Solution(other) => {
            if taken.is_some() {
                if !Blanks::of(&workspace).include(&workspace, &name) {
                    return Err(refusal());
                }
                // The user may have added notes to it.
                heading = templates::split_heading(&files::read_text(&source)?)
                    .0
                    .to_owned();
            }
            copy_of(&workspace, other)?
        }
        Start::Template(_) if taken.is_some() => return Err(refusal()),
        Start::Template(template) => {
            let samples = drafting::samples(&cases).unwrap_or_else(|error| {
                terminal::warning(format!("{error:#}\nso the input is not drafted"));
                Vec::new()
            });
            let drafts =
                name.solves() && Preferences::load(&workspace).unwrap_or_default().drafts();
            let draft = drafts.then(|| Draft::of(&workspace, &samples)).flatten();
            let has_cases = args.multi
                || (template.is_none() && templates::has_cases(draft.as_ref(), &samples));
            let text =
                templates::for_problem(&workspace, template.as_deref(), &settings, has_cases)?;
            draft.and_then(|draft| draft.fill(&text)).unwrap_or(text)
        }
    };
    fs::create_dir_all(&cases)
        .with_context(|| format!("cannot make {}", workspace.show(&cases)))?;
    if taken.is_some() {
        files::replace(&source, heading + &code)?;
    } else if !files::create(&source, heading + &code)? {
        return Err(refusal());
    }
    say!("{GOOD}{name}{GOOD:#}  {}", workspace.show(&source));
    match start {
        Start::Solution(other) => say!("  it starts as a copy of {other}"),
        Start::Template(_) => say!(
            "  cases go in {}; `just case {}` adds one",
            workspace.show(&cases),
            name.problem()
        ),
    }
    Ok(Outcome::Success)
}

fn start(workspace: &Workspace, args: &Args) -> Result<Start> {
    let solution = |typed: &str| selection::one(workspace, Some(typed)).map(Start::Solution);
    let template =
        |typed: &str| templates::find(workspace, typed).map(|name| Start::Template(Some(name)));
    match (&args.from, &args.template, &args.bare_template) {
        (Some(typed), _, _) => solution(typed),
        (_, Some(typed), _) => template(typed),
        (_, _, Some(typed)) => template(typed).or_else(|error| solution(typed).map_err(|_| error)),
        (None, None, None) => Ok(Start::Template(None)),
    }
}

fn name(workspace: &Workspace, typed: &str, start: &Start) -> Result<Name> {
    if let Some(address) = Address::typed(typed) {
        if address.path.is_empty() {
            bail!(
                "{} is not the address of a problem\ncopy it from the problem's page",
                safe(typed)
            );
        }
        return importing::claim_address(workspace, typed);
    }
    let name = Name::parse(typed)?;
    if !name.is_problem() && workspace.program(&name.problem()).is_err() {
        bail!(
            "`{name}` cannot be a problem's name: `--` marks a side program, \
             and there is no problem `{}`\nuse a single `-`",
            name.problem()
        );
    }
    // In `just new e2 e1`, `e2` is a problem of the same round as `e1`, if that has been imported.
    if let Start::Solution(other) = start
        && workspace.program(&name).is_err()
        && let Ok(found) = selection::one(workspace, Some(typed))
        && found != *other
        && found.to_lowercase().ends_with(&typed.to_lowercase())
    {
        return Ok(found);
    }
    Ok(name)
}

/// The solution's text, without the lines that say which problem it solves.
fn copy_of(workspace: &Workspace, name: &Name) -> Result<String> {
    let source = files::read_text(&workspace.source(name))?;
    let heading = importing::heading(&workspace.settings(name).unwrap_or_default());
    let lines = Vec::from_iter(source.split_inclusive('\n'));
    let is_heading = |(line, heading): &(&&str, &str)| line.trim_end() == *heading;
    let skipped = lines
        .iter()
        .zip(heading.lines())
        .take_while(is_heading)
        .count();
    Ok(lines[skipped..].concat())
}
