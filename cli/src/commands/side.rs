//! `cpw side`: a problem's generator, brute force, checker, interactor or scorer, from a template.

use anyhow::Result;

use crate::outcome::Outcome;
use crate::terminal::GOOD;
use crate::workspace::{Name, Side, Workspace};
use crate::{files, templates};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file
    name: String,
    /// Default: gen and brute, or gen and interactor for an interactive problem
    #[arg(value_name = "KIND", ignore_case = true)]
    kinds: Vec<Side>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let problem = workspace.program(&args.name)?.problem();
    let settings = workspace.settings(&problem)?;
    let has_interactor = settings.interactor.is_some()
        || workspace.side_program(&problem, Side::Interactor).is_some();
    let is_interactive =
        settings.interactive || has_interactor || args.kinds.contains(&Side::Interactor);
    let kinds = match args.kinds {
        kinds if !kinds.is_empty() => kinds,
        _ if has_interactor => vec![Side::Gen],
        _ if is_interactive => vec![Side::Gen, Side::Interactor],
        _ => vec![Side::Gen, Side::Brute],
    };

    for &kind in &kinds {
        let template = match kind {
            Side::Gen if is_interactive => "gen-interactive",
            Side::Brute if settings.file_names() != [None; 2] => "brute-files",
            _ => kind.as_str(),
        };
        let mut text = templates::load(&workspace, &format!("side/{template}"))?;
        if template == "brute-files" {
            text = templates::with_file_names(&text, settings.file_names());
        }
        let source = workspace.source(&Name::parse(&problem.side(kind))?);
        let (kind, shown) = (kind.as_str(), workspace.show(&source));
        if files::create(&source, text)? {
            say!("{GOOD}{kind:<10}{GOOD:#}  {shown}");
        } else {
            say!("{kind:<10}  {shown} exists already, and was left as it is");
        }
    }
    let has = |kind| kinds.contains(&kind);
    let call = if has(Side::Scorer) {
        format!("score {problem}")
    } else if has(Side::Gen) || has(Side::Brute) {
        format!("stress {problem}")
    } else if has(Side::GenLarge) {
        format!("stress {problem} --gen gen-large --no-brute --runs 5")
    } else {
        format!("test {problem}")
    };
    say!("  fit the code to the problem, then `just {call}`");
    Ok(Outcome::Success)
}
