//! The bundle that a run has kept, for `submit --run`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::history::{History, Summary};
use super::ranking::{self, Ranking, Terms};
use super::{plan, record};
use crate::bundling::{Checked, CodeCheck};
use crate::files::{self, short};
use crate::terminal::{self, safe};
use crate::workspace::{Name, Workspace};

const RUNS_LISTED: usize = 6;

/// The bundle of the run that the user means by `typed`, and its file. The run's cases stand in
/// for the gate's.
pub fn kept_bundle(workspace: &Workspace, name: &Name, typed: &str) -> Result<(Checked, PathBuf)> {
    let settings = workspace.settings(name)?;
    let terms = Terms {
        objective: settings.objective.map(plan::for_scores),
        time_limit: settings.time_limit,
    };
    let history = History::load(&workspace.scores_dir(name))?;
    let run = history.store.read(choose(&history, typed, terms)?.number)?;
    let title = format!("run {} (`{}`)", run.number, safe(&run.label));
    let Some(bundle) = &run.bundle else {
        bail!("{title} kept no bundle\nscore that version again, without `--exe` or `--no-bundle`");
    };
    let path = history.store.bundle_of(run.number);
    let (text, shown) = (
        files::read_text(short(&path))?,
        safe(short(&path).display()),
    );
    ensure!(
        (bundle.digest.as_ref()).is_none_or(|digest| *digest == record::digest(&text)),
        "{shown} has changed since {title} scored it\nundo the change, or score that version again"
    );
    let passes = |case: &&record::Entry| case.score.is_some() && terms.allow_time(case.time_ms);
    let (scored, cases) = (run.cases.iter().filter(passes).count(), run.cases.len());
    say!(
        "{shown}  {} bytes  {title}: {scored}/{cases} scored",
        text.len()
    );
    let code = bundle.code.unwrap_or(match bundle.is_other_code {
        true => CodeCheck::OtherCode,
        false => CodeCheck::Passed,
    });
    let checked = Checked::of_run(text, bundle.edition, code, scored, cases - scored);
    Ok((checked, path.clone()))
}

/// The run that `typed` names, which may also be `best`.
pub fn choose<'h>(history: &'h History, typed: &str, terms: Terms) -> Result<&'h Summary> {
    let named = history.find(typed);
    if named.is_ok() || typed != "best" || history.runs.is_empty() {
        return named;
    }
    let ranking = ranking::rank(history, &history.runs, terms)?;
    let excluded = exclusions(&ranking);
    let Some(best) = ranking.best else {
        bail!(
            "no run is the best, since the runs cannot be compared\n{excluded}\n\
             score the versions again on the same seeds, or name a run"
        );
    };
    if !excluded.is_empty() {
        terminal::note(excluded);
    }
    Ok(best)
}

fn exclusions(ranking: &Ranking) -> String {
    let mut numbers = BTreeMap::<_, Vec<_>>::new();
    for (run, why) in &ranking.excluded {
        numbers.entry(why).or_default().push(run.number.to_string());
    }
    let lines = numbers.into_iter().map(|(why, numbers)| {
        let listed = numbers[..numbers.len().min(RUNS_LISTED)].join(", ");
        match numbers.len() {
            1 => format!("left out run {listed}: {why}"),
            ..=RUNS_LISTED => format!("left out runs {listed}: {why}"),
            _ => format!("left out runs {listed} and more: {why}"),
        }
    });
    Vec::from_iter(lines).join("\n")
}
