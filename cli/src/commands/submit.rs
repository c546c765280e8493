//! `cpw submit`: checks the bundle and hands it to the browser, which holds the login.

use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use crate::bundling::{self, Purpose, Subject};
use crate::outcome::Outcome;
use crate::preferences::Preferences;
use crate::submitting::{self, Submission};
use crate::terminal::BAD;
use crate::workspace::Workspace;
use crate::{interrupt, scoring, selection, terminal};

/// The extension asks every 3 s, so it gets two chances.
const USUAL_WAIT_SECONDS: u8 = 7;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file [default: the solution that was saved last]
    name: Option<String>,
    /// Submit it even if it is not ready
    #[arg(long)]
    force: bool,
    /// Submit the bundle that `score` kept for this run: a label, a number, `last` or `best`
    #[arg(long, value_name = "LABEL")]
    run: Option<String>,
    /// How long to wait for the cph-submit extension; with 0 it is not asked [default: 7]
    #[arg(long, value_name = "SECONDS")]
    wait: Option<u8>,
    /// The port that the extension asks on
    #[arg(long, value_name = "N", default_value_t = submitting::PORT)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    port: u16,
}

pub fn run(args: Args) -> Result<Outcome> {
    interrupt::catch();
    let workspace = Workspace::find()?;
    let name = selection::one(&workspace, args.name.as_deref())?;
    ensure!(
        name.solves(),
        "`{name}` is no solution, and is not submitted\n`just bundle {name} --copy` makes it one file"
    );
    let wait = args.wait.or(Preferences::load(&workspace)?.submit_wait);
    let wait = Duration::from_secs(wait.unwrap_or(USUAL_WAIT_SECONDS).into());
    let settings = workspace.settings(&name)?;
    let (checked, path) = match &args.run {
        Some(run) => scoring::kept_bundle(&workspace, &name, run)?,
        None => {
            let options = bundling::Options {
                force: args.force,
                ..Default::default()
            };
            let subject = Subject::Problem(&workspace, &name);
            match bundling::bundle(&subject, &options, &interrupt::requested)? {
                Ok(checked) => (checked, workspace.bundle_path(&name)),
                Err(outcome) => {
                    say_err!("{BAD}not submitted{BAD:#}");
                    return Ok(outcome);
                }
            }
        }
    };
    let bundle = match checked.admit(Purpose::Submit, args.force) {
        Ok(bundle) => bundle,
        Err(refusal) => {
            let kept = match args.run.is_none() && workspace.scores_dir(&name).exists() {
                true => ", and `--run best` submits the best version that was scored",
                false => "",
            };
            terminal::error(&anyhow!(
                "not submitted: {refusal}\n`--force` submits it all the same{kept}"
            ));
            return Ok(refusal.outcome);
        }
    };
    let submission = Submission {
        bundle,
        path: &path,
        name: &name,
        url: settings.url.as_deref(),
    };
    submission.deliver(args.port, wait, &interrupt::requested)?;
    Ok(Outcome::Success)
}
