//! One call of `cpw test`.

use anyhow::{Result, bail};

use super::problems::{outcome, print_json};
use super::remember::remember;
use super::subject::Subject;
use crate::judging::Options;
use crate::outcome::Outcome;
use crate::{interrupt, selection};

#[derive(clap::Args)]
#[group(id = "testing")]
pub struct Args {
    /// Problems, by name, letter, a word of the title, address or file; patterns such as 'abc3*'; or contests [default: every solution]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write the comparison and the limits that flags give into the problem's problem.toml
    #[arg(long, requires = "names")]
    remember: bool,
    #[command(flatten)]
    pub options: Options,
}

impl Args {
    /// Finds what is named, and stores the rules that are to be remembered.
    pub fn subject(&self) -> Result<Subject> {
        let subject = Subject::find(&self.names, &self.options)?;
        match &subject {
            _ if !self.remember => {}
            Subject::Programs(workspace, names) if names.len() == 1 => {
                remember(workspace, &names[0], &self.options.rules)?;
            }
            _ => bail!("`--remember` changes one problem's settings\nname just that problem"),
        }
        Ok(subject)
    }
}

pub fn run(mut args: Args) -> Result<Outcome> {
    let subject = args.subject();
    if let Ok(Subject::Programs(workspace, _)) = &subject {
        args.options.is_group =
            (args.names.iter()).all(|word| selection::is_group(workspace, word));
    }
    let options = &args.options;
    interrupt::catch();
    let reports = subject.and_then(|subject| subject.judge(options, &interrupt::requested));
    if options.json && !interrupt::requested() {
        print_json(&reports);
    }
    outcome(&reports?)
}
