//! The bundle that is to be submitted, and what speaks against it.

use std::path::PathBuf;

use anyhow::{Result, bail};
use cpw_bundler::SameCode;
use cpw_judge::Cancelled;

use crate::bundling::{self, Options, Subject};
use crate::files::{self, short};
use crate::outcome::Outcome;
use crate::scoring::{self, History};
use crate::terminal::{counted, safe};
use crate::workspace::{Name, Workspace};

const OTHER_CODE: &str = "the bundle compiles to other code than your program";

pub struct Candidate {
    pub path: PathBuf,
    pub text: String,
    pub edition: u16,
    /// Why it is submitted only by force, and how the command ends without that.
    pub fault: Option<(Outcome, String)>,
}

impl Candidate {
    /// Does all that `cpw bundle` does. The inner error is its outcome, when it made no bundle.
    pub fn fresh(
        workspace: &Workspace,
        name: &Name,
        cancelled: Cancelled,
    ) -> Result<Result<Self, Outcome>> {
        let subject = Subject::Problem(workspace, name);
        let (outcome, bundle) =
            bundling::bundle_and_return(&subject, &Options::default(), cancelled)?;
        let Some(bundle) = bundle else {
            return Ok(Err(outcome));
        };
        let fault = match (outcome, &bundle.same_code) {
            (Outcome::ProgramAtFault, _) => Some((outcome, "the bundle fails a case")),
            (Outcome::SetupAtFault, _) => Some((outcome, "a case could not be judged")),
            (_, SameCode::No(_)) => Some((Outcome::ProgramAtFault, OTHER_CODE)),
            _ => None,
        };
        Ok(Ok(Self {
            path: workspace.bundle_path(name),
            text: bundle.text,
            edition: bundle.edition,
            fault: fault.map(|(outcome, why)| (outcome, why.into())),
        }))
    }

    /// The bundle of one of `score`'s runs. That run has been its check.
    pub fn kept(workspace: &Workspace, name: &Name, typed: &str) -> Result<Self> {
        let history = History::load(&workspace.scores_dir(name))?;
        let run = scoring::find_run(&history, typed)?;
        let title = format!("run {} (`{}`)", run.number, safe(&run.label));
        let Some(bundle) = &run.bundle else {
            bail!(
                "{title} kept no bundle\nscore that version again, without `--exe` or `--no-bundle`"
            );
        };
        let path = history.bundle_of(run.number);
        let text = files::read_text(short(&path))?;
        let (scored, played) = (run.scores().count(), run.cases.len());
        say!(
            "{}  {} bytes  {title}: {scored}/{played} scored",
            safe(short(&path).display()),
            text.len()
        );
        let fault = match played - scored {
            0 => bundle.is_other_code.then(|| OTHER_CODE.to_owned()),
            failed => Some(format!("{title} failed {}", counted(failed, "case"))),
        };
        Ok(Self {
            path,
            text,
            edition: bundle.edition,
            fault: fault.map(|why| (Outcome::ProgramAtFault, why)),
        })
    }
}
