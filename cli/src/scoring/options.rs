//! The flags of `cpw score`, which `cpw tune` takes too.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::judging;
use crate::workspace::{Objective, Seeds};

const LABEL_CHARS: usize = 100;

#[derive(Default, clap::Args)]
#[group(id = "scoring")]
pub struct Options {
    /// Name this run [default: its number]
    #[arg(long, short, value_name = "LABEL", value_parser = label)]
    pub label: Option<String>,
    /// Say whether this run is better than that one: a label, a number, `last` or `best`
    #[arg(long, short, value_name = "LABEL")]
    pub against: Option<String>,
    /// Give a `param!` this value; a program from `--exe` gets it as a variable. May be repeated
    #[arg(long, short, value_name = "NAME=VALUE", value_parser = assignment)]
    pub param: Vec<(String, String)>,
    /// Group the cases by the figure that the solution prints on stderr as `NAME = 5`
    #[arg(long, value_name = "NAME")]
    pub by: Option<String>,
    /// Keep runs, outputs and the report here [default: scores/NAME]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Score this program, in any language; with paths for the others it needs no workspace
    #[arg(long, value_name = "PATH")]
    pub exe: Option<PathBuf>,
    /// Score cargo's build, with its overflow checks and `debug!`, and keep no bundle
    #[arg(long, conflicts_with = "exe")]
    pub no_bundle: bool,
    /// The generator, which is run as `GEN SEED` [default: NAME--gen.rs]
    #[arg(long = "gen", value_name = "PATH", conflicts_with = "cases")]
    pub generator: Option<PathBuf>,
    /// How many cases run at a time [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = judging::jobs)]
    pub jobs: Option<NonZeroUsize>,
    /// Run the cases there, through GNU parallel: `user@host`, `8/host` for 8 cores, or `:` for
    /// this machine. May be repeated
    #[arg(long, value_name = "HOST")]
    pub on: Vec<String>,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,

    /// Take the inputs from this folder; they need no answers
    #[arg(long, value_name = "DIR", help_heading = RULES)]
    pub cases: Option<PathBuf>,
    /// The seeds from A up to, and without, B [default: 0..100, or all of a folder]
    #[arg(long, value_name = "A..B", help_heading = RULES)]
    pub seeds: Option<Seeds>,
    /// Is run as `SCORER INPUT OUTPUT`, and prints `Score = N` [default: NAME--scorer.rs]
    #[arg(long, value_name = "PATH", help_heading = RULES)]
    pub scorer: Option<PathBuf>,
    /// For an interactive problem: is run as `TESTER SOLUTION`, and prints `Score = N` on stderr
    #[arg(long, value_name = "PATH", help_heading = RULES)]
    pub tester: Option<PathBuf>,
    /// Whether higher or lower scores are better [default: as in the last run, else max]
    #[arg(long, ignore_case = true, help_heading = RULES)]
    pub objective: Option<Objective>,
    /// Take 0 or less for a score, and not for the mark of an invalid output
    #[arg(long, help_heading = RULES)]
    pub allow_zero: bool,
    /// Time for each case [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = judging::seconds, help_heading = RULES)]
    pub time_limit: Option<f64>,
    /// Memory for each case, and the size of the stack [default: 256]
    #[arg(long, value_name = "MIB", value_parser = judging::mebibytes, help_heading = RULES)]
    pub memory_limit: Option<u64>,
}

const RULES: &str = "Rules, which override problem.toml";

fn label(text: &str) -> Result<String, String> {
    match (1..=LABEL_CHARS).contains(&text.chars().count()) {
        true => Ok(text.to_owned()),
        false => Err(format!("give 1 to {LABEL_CHARS} characters")),
    }
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match text
        .split_once('=')
        .map(|(name, value)| (name.trim(), value.trim()))
    {
        Some((name, value)) if is_name(name) && !value.is_empty() => {
            Ok((name.to_owned(), value.to_owned()))
        }
        _ => Err("give a parameter's name, `=`, and then its value".to_owned()),
    }
}
