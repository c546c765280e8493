//! `cpw submit`: checks the bundle and hands it to the browser, which holds the login.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::outcome::Outcome;
use crate::preferences::Preferences;
use crate::submitting::{self, Candidate};
use crate::workspace::Workspace;
use crate::{interrupt, selection, terminal};

/// The extension asks every 3 s, so it gets two chances.
const USUAL_WAIT_SECONDS: u8 = 7;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file [default: the solution that was saved last]
    name: Option<String>,
    /// Submit it even if it fails a case or compiles to other code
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
    let made = match &args.run {
        Some(run) => Ok(Candidate::kept(&workspace, &name, run)?),
        None => Candidate::fresh(&workspace, &name, &interrupt::requested)?,
    };
    let candidate = match made {
        Ok(candidate) => candidate,
        Err(outcome) => return Ok(outcome),
    };
    if let Some((outcome, fault)) = &candidate.fault
        && !args.force
    {
        let kept = match args.run.is_none() && workspace.scores_dir(&name).exists() {
            true => ", and `--run best` submits the best version that was scored",
            false => "",
        };
        let refusal = format!("not submitted: {fault}\n`--force` submits it all the same{kept}");
        terminal::error(&anyhow::anyhow!(refusal));
        return Ok(*outcome);
    }
    let url = settings.url.as_deref();
    submitting::deliver(
        &candidate,
        &name,
        url,
        args.port,
        wait,
        &interrupt::requested,
    )?;
    Ok(Outcome::Success)
}
