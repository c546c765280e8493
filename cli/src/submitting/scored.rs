//! The bundle that a run of `score` has kept.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::bundling::{Checked, CodeCheck};
use crate::files::{self, short};
use crate::scoring::{self, History};
use crate::terminal::safe;
use crate::workspace::{Name, Workspace};

/// The bundle of the run that the user means by `typed`, and its file.
pub fn of_run(workspace: &Workspace, name: &Name, typed: &str) -> Result<(Checked, PathBuf)> {
    let history = History::load(&workspace.scores_dir(name))?;
    let run = scoring::find_run(&history, typed)?;
    let title = format!("run {} (`{}`)", run.number, safe(&run.label));
    let Some(bundle) = &run.bundle else {
        bail!("{title} kept no bundle\nscore that version again, without `--exe` or `--no-bundle`");
    };
    let path = history.bundle_of(run.number);
    let text = files::read_text(short(&path))?;
    let (scored, played) = (run.scores().count(), run.cases.len());
    say!(
        "{}  {} bytes  {title}: {scored}/{played} scored",
        safe(short(&path).display()),
        text.len()
    );
    let code = match bundle.is_other_code {
        true => CodeCheck::OtherCode,
        false => CodeCheck::Passed,
    };
    let checked = Checked::of_run(text, bundle.edition, code, scored, played - scored);
    Ok((checked, path))
}
