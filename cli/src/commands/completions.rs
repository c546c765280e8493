//! `cpw completions`: the shell asks `cpw` on each Tab, so new problems are known at once.

use std::path::Path;

use anyhow::{Context, Result};
use clap::Arg;
use clap::builder::PossibleValuesParser;
use clap_complete::env::Shells;
use clap_complete::{ArgValueCandidates, CompleteEnv, CompletionCandidate};

use crate::judges::Judges;
use crate::outcome::Outcome;
use crate::workspace::{Name, Workspace};
use crate::{templates, terminal};

/// Set by the shell's script when it wants candidates.
const REQUEST: &str = "CPW_COMPLETE";
const SHELLS: Shells = Shells::builtins();

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_parser = PossibleValuesParser::new(SHELLS.names()))]
    shell: String,
    /// Complete `just` in the same way, in place of its own completions
    #[arg(long)]
    just: bool,
}

pub fn run(args: Args) -> Result<Outcome> {
    let shells = SHELLS;
    let shell = shells.completer(&args.shell).expect("clap checked it");
    let exe = std::env::current_exe().context("cannot tell where cpw is")?;
    let mut script = Vec::new();
    for command in ["cpw"].into_iter().chain(args.just.then_some("just")) {
        shell.write_registration(
            REQUEST,
            command,
            command,
            &exe.to_string_lossy(),
            &mut script,
        )?;
    }
    terminal::data(script);
    Ok(Outcome::Success)
}

/// Prints the candidates and exits, if that is what this call is for.
pub fn answer_the_shell(cli: fn() -> clap::Command) {
    let command = || {
        cli().mut_subcommands(|subcommand| {
            let name = subcommand.get_name().to_owned();
            // `mut_args` keeps the order of positional arguments, as `mut_arg` does not.
            subcommand.mut_args(|arg| with_candidates(&name, arg))
        })
    };
    CompleteEnv::with_factory(command).var(REQUEST).complete();
}

fn with_candidates(subcommand: &str, arg: Arg) -> Arg {
    let names = |names: Vec<Name>| names.iter().map(Name::to_string).collect();
    match (subcommand, arg.get_id().as_str()) {
        ("new", "name") => arg,
        ("new", "template" | "bare_template") => arg.add(candidates(templates::for_solutions)),
        ("test" | "run" | "stress" | "score" | "watch" | "bundle", "name" | "names") => {
            arg.add(candidates(move |workspace| workspace.programs().map(names)))
        }
        (_, "judge") => arg.add(ArgValueCandidates::new(|| {
            let judges = Judges::load(Path::new(".")).into_iter();
            let names = judges.flat_map(|judges| Vec::from_iter(judges.names().map(String::from)));
            names.map(CompletionCandidate::new).collect()
        })),
        (_, "name" | "names") => {
            arg.add(candidates(move |workspace| workspace.problems().map(names)))
        }
        _ => arg,
    }
}

/// Outside a workspace there are none.
fn candidates(
    list: impl Fn(&Workspace) -> Result<Vec<String>> + Send + Sync + 'static,
) -> ArgValueCandidates {
    ArgValueCandidates::new(move || {
        let words = Workspace::find().and_then(|workspace| list(&workspace));
        let words = words.unwrap_or_default();
        words.into_iter().map(CompletionCandidate::new).collect()
    })
}
