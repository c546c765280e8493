//! The flags that say what to judge, and by which rules.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::workspace::{Compare, MEMORY_LIMITS, Protocol, Settings, is_file_name, is_time_limit};

/// The default is a plain `cpw test`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// Use the cases in this folder, zip file, cargo-compete suite or problem package
    #[arg(long, value_name = "PATH")]
    pub cases: Option<PathBuf>,
    /// Judge only this case, and show more of it; may be repeated
    #[arg(long, value_name = "CASE")]
    pub only: Vec<String>,
    /// Judge this program, in any language; with --cases it needs no workspace
    #[arg(long, value_name = "PATH")]
    pub exe: Option<PathBuf>,
    /// Judge the bundle, built as the online judge builds it
    #[arg(long, conflicts_with = "exe")]
    pub bundled: bool,
    /// How many cases run at a time [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = jobs)]
    pub jobs: Option<NonZeroUsize>,
    /// List every case, and show more of each failure
    #[arg(long, short)]
    pub verbose: bool,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    /// Whether patterns or contests chose the problems, so that none was asked for by its name.
    #[arg(skip)]
    pub is_group: bool,
}

// Flags that override `problem.toml`. Not a doc comment, which clap would take for a command's.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Rules, which override problem.toml")]
pub struct RuleArgs {
    /// CPU time for each case [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<f64>,
    /// Memory for each case, and the size of the stack [default: 256]
    #[arg(long, value_name = "MIB", value_parser = mebibytes, allow_negative_numbers = true)]
    pub memory_limit: Option<u64>,
    /// Compare words, or whole lines; `any` only shows both answers [default: tokens]
    #[arg(long, value_name = "HOW")]
    pub compare: Option<Compare>,
    /// YES matches yes
    #[arg(long)]
    pub ignore_case: bool,
    /// Numbers match within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = tolerance, allow_hyphen_values = true)]
    pub tolerance: Option<f64>,
    /// Let this program say whether an output is right
    #[arg(long, value_name = "PATH")]
    pub checker: Option<PathBuf>,
    /// Let this program talk to the solution
    #[arg(long, value_name = "PATH")]
    pub interactor: Option<PathBuf>,
    /// The arguments and exit codes of the checker or interactor [default: testlib]
    #[arg(long)]
    pub protocol: Option<Protocol>,
    /// The solution reads this file, in a scratch folder
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub input_file: Option<String>,
    /// The solution writes this file, in a scratch folder
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub output_file: Option<String>,
}

impl RuleArgs {
    /// Whether a flag asks for a comparison, which then stands in for the problem's own checker.
    pub(super) fn chooses_comparison(&self) -> bool {
        self.compare.is_some() || self.ignore_case || self.tolerance.is_some()
    }

    pub(super) fn laid_over(&self, settings: Settings) -> Settings {
        let flags = self.clone();
        Settings {
            time_limit: flags.time_limit.or(settings.time_limit),
            memory_limit: flags.memory_limit.or(settings.memory_limit),
            compare: flags.compare.or(settings.compare),
            ignore_case: flags.ignore_case || settings.ignore_case,
            tolerance: flags.tolerance.or(settings.tolerance),
            // A tolerance that is given by flag is no guess.
            exact_integers: (settings.exact_integers).or(flags.tolerance.map(|_| false)),
            checker: flags
                .checker
                .or(settings.checker.filter(|_| !self.chooses_comparison())),
            interactor: flags.interactor.or(settings.interactor),
            protocol: flags.protocol.or(settings.protocol),
            input_file: flags.input_file.or(settings.input_file),
            output_file: flags.output_file.or(settings.output_file),
            ..settings
        }
    }
}

type Parsed<T> = Result<T, &'static str>;

fn checked<T: std::str::FromStr>(
    text: &str,
    holds: fn(&T) -> bool,
    rule: &'static str,
) -> Parsed<T> {
    text.parse().ok().filter(holds).ok_or(rule)
}

pub fn jobs(text: &str) -> Parsed<NonZeroUsize> {
    checked(
        text,
        |jobs| jobs.get() <= 256,
        "give a whole number from 1 to 256",
    )
}

/// What `--jobs` is when it is not given.
pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub fn seconds(text: &str) -> Parsed<f64> {
    let rule = "give a number of seconds, above 0 and at most 86400, such as 2.5";
    checked(text, is_time_limit, rule)
}

pub fn mebibytes(text: &str) -> Parsed<u64> {
    let rule = "give a whole number of MiB, from 1 to 1048576, such as 256";
    checked(text, |mib| MEMORY_LIMITS.contains(mib), rule)
}

fn tolerance(text: &str) -> Parsed<f64> {
    let rule = "give a number, 0 or more and below 1, such as 1e-6";
    checked(text, |error| (0.0..1.0).contains(error), rule)
}

fn file_name(text: &str) -> Parsed<String> {
    let rule = "give a file's name with no folder, such as input.txt";
    checked(text, |name| is_file_name(name), rule)
}
