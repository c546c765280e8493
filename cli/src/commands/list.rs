//! `cpw list`: each problem, and how far it has come.

use std::collections::HashMap;

use anyhow::Result;
use cpw_judge::{CaseFolder, Verdict};
use serde::Serialize;

use crate::judging::{badge, has_package};
use crate::outcome::Outcome;
use crate::selection;
use crate::templates::Blanks;
use crate::terminal::{self, CAUTION, FAINT, STRONG, counted, safe};
use crate::testing::{History, Standing};
use crate::workspace::{Name, Settings, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// Problems, by name, letter, a word of the title or address; patterns such as 'abc3*'; or contests [default: all outside the archive]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    title: Option<String>,
    url: Option<String>,
    cases: usize,
    /// A package's cases are not counted, since reading it may take long.
    has_package: bool,
    interactive: bool,
    /// Whether the solution has left its template behind.
    begun: bool,
    archived: bool,
    /// Of its last whole test, unless anything has changed since.
    verdict: Option<Verdict>,
    changed_since_test: bool,
    side_programs: Vec<String>,
    /// Why its settings or cases cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let blanks = Blanks::of(&workspace);
    let history = History::of(&workspace).ok();
    let archived = workspace.archived()?;
    let mut problems = match args.names.is_empty() {
        true => workspace.problems()?,
        false => selection::many(&workspace, &args.names)?,
    };
    problems = problems.iter().map(Name::problem).collect();
    problems.dedup();
    let mut sides = [workspace.programs()?, archived.clone()].concat();
    sides.retain(|name| !name.is_problem());
    let mut roles = HashMap::<_, Vec<_>>::new();
    for side in &sides {
        let role = side.role().map(str::to_owned);
        roles.entry(side.problem()).or_default().extend(role);
    }
    let entries: Vec<_> = (problems.iter())
        .map(|name| {
            let (settings, cases, error) = match read(&workspace, name) {
                Ok((settings, cases)) => (settings, cases, None),
                Err(error) => (Settings::default(), 0, Some(format!("{error:#}"))),
            };
            let standing = history.as_ref().map(|history| history.standing(name));
            Entry {
                name: name.to_string(),
                has_package: has_package(&workspace.cases_dir(name), &settings),
                title: settings.title,
                url: settings.url,
                cases,
                interactive: settings.interactive,
                begun: !blanks.include(&workspace, name),
                archived: workspace.is_archived(name),
                verdict: match standing {
                    Some(Standing::Judged(verdict)) => Some(verdict),
                    _ => None,
                },
                changed_since_test: matches!(standing, Some(Standing::Changed)),
                side_programs: roles.remove(name).unwrap_or_default(),
                error,
            }
        })
        .collect();

    if args.json {
        terminal::json(&serde_json::json!({"problems": entries}));
    } else if entries.is_empty() && archived.is_empty() {
        say_err!("no problems yet; `just new NAME` or `just listen` starts one");
    } else {
        print_table(&entries);
        let left_out = archived.iter().filter(|name| name.is_problem()).count();
        if args.names.is_empty() && left_out > 0 {
            say_err!("{FAINT}{left_out} archived; `just list '*'` shows all{FAINT:#}");
        }
    }
    Ok(Outcome::Success)
}

fn read(workspace: &Workspace, name: &Name) -> Result<(Settings, usize)> {
    let folder = workspace.cases_dir(name);
    let cases = match folder.exists() {
        true => CaseFolder::read(&folder)?.cases.len(),
        false => 0,
    };
    Ok((workspace.settings(name)?, cases))
}

fn print_table(entries: &[Entry]) {
    let widths = entries.iter().map(|entry| entry.name.chars().count());
    let width = widths.max().unwrap_or_default();
    let has_verdicts = entries.iter().any(|entry| entry.verdict.is_some());
    for entry in entries {
        let mut name = format!("{STRONG}{:width$}{STRONG:#}", entry.name);
        if has_verdicts {
            let padding = " ".repeat(4 - entry.verdict.map_or(0, |verdict| verdict.code().len()));
            name += &format!(
                "  {}{padding}",
                entry.verdict.map(badge).unwrap_or_default()
            );
        }
        if let Some(error) = &entry.error {
            let cause = error.lines().next().unwrap_or_default();
            say!("{name}  {CAUTION}{}{CAUTION:#}", safe(cause));
            continue;
        }
        let mut facts = Vec::new();
        facts.extend((!entry.begun).then_some("not begun"));
        facts.extend(entry.changed_since_test.then_some("changed since its test"));
        facts.extend(entry.has_package.then_some("has a package"));
        facts.extend(entry.archived.then_some("archived"));
        facts.extend(entry.interactive.then_some("interactive"));
        facts.extend(entry.side_programs.iter().map(String::as_str));
        let mut line = format!("{name}  {:>9}", counted(entry.cases, "case"));
        if let Some(title) = &entry.title {
            line += &format!("  {:.60}", safe(title));
        }
        if !facts.is_empty() {
            line += &format!("  {FAINT}({}){FAINT:#}", facts.join(", "));
        }
        say!("{line}");
    }
}
