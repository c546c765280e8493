//! Scores a heuristic solution on many inputs, keeps the run, and compares it with earlier ones.

mod compare;
mod display;
mod history;
mod inputs;
mod options;
mod page;
mod plan;
mod play;
mod version;

use std::fs;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use cpw_judge::{Cancelled, Verdict};
use serde_json::{Value, json};

use compare::Bests;
pub use history::History;
use history::Run;
pub use options::Options;
use plan::Plan;
use play::Match;
use version::Version;

use crate::judging::{self, Builds};
use crate::locate::{self, Source};
use crate::outcome::Outcome;
use crate::terminal::{self, FAINT, safe};
use crate::workspace::Objective;
use crate::{files, interrupt};

/// All of `cpw score`.
pub fn score(name: Option<&str>, options: &Options, cancelled: Cancelled) -> Result<Outcome> {
    let mut document = json!({"label": options.label, "mean": null, "cases": []});
    let outcome = score_into(&mut document, name, options, cancelled);
    if let Err(error) = &outcome {
        document["error"] = format!("{error:#}").into();
    }
    if options.json {
        terminal::json(&document);
    }
    outcome
}

/// Prints for people unless JSON is asked for, and fills in `document` either way.
fn score_into(
    document: &mut Value,
    name: Option<&str>,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Outcome> {
    let found = locate::find(name, options.exe.is_some())?;
    let problem = found.as_ref().map(|(workspace, name)| (workspace, name));
    let plan = Plan::new(problem, options)?;
    let mut history = History::load(&plan.out)?;
    // A slip in the label must not be found out after the run.
    if let Some(rival) = &options.against
        && !matches!(rival.as_str(), "best" | "last")
    {
        history.find(rival)?;
    }

    let helpers = plan.generator.iter().chain([plan.referee.program()]);
    let names = helpers.filter_map(Source::name);
    let builds = match problem {
        Some((workspace, _)) => Builds::of(workspace, names, cancelled)?,
        None => Builds::default(),
    };
    let helper = |source: &Source| source.helper(&builds, cancelled);
    let generator = plan.generator.as_ref().map(helper).transpose()?;
    let referee = plan.referee.played_by(helper(plan.referee.program())?);
    let version = match Version::of(&plan.solution, problem, !options.no_bundle, cancelled)? {
        Ok(version) => version,
        Err(error) => {
            say_err!("{error}");
            document["error"] = error.plain().into();
            return Ok(Outcome::ProgramAtFault);
        }
    };

    let number = history.begin()?;
    let folder = history.folder_of(number);
    let bundle = version.keep(&history, number)?;
    let last_objective = history.runs.last().map(|run| run.objective);
    let mut run = Run {
        number,
        label: options.label.clone().unwrap_or_else(|| number.to_string()),
        started: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        objective: plan.objective.or(last_objective).unwrap_or(Objective::Max),
        planned: plan.inputs.len(),
        bundle,
        cases: Vec::new(),
    };
    let game = Match {
        plan: &plan,
        solution: version.program.clone(),
        generator,
        referee,
        folder: &folder,
    };
    let (progress, on_case) = display::progress(run.planned);
    let failure;
    (run.cases, failure) = game.play(
        options.jobs.unwrap_or_else(judging::cores),
        &on_case,
        cancelled,
    );
    drop(progress);
    if run.cases.is_empty() {
        let _ = fs::remove_dir_all(&folder);
        return Err(failure.unwrap_or_else(interrupt::cancellation));
    }
    history.add(run)?;
    let outcome = report(document, &plan, &history, options)?;
    failure.map_or(Ok(outcome), Err)
}

/// The run that `typed` names, which may also be `best`.
pub fn find_run<'h>(history: &'h History, typed: &str) -> Result<&'h Run> {
    let best = || compare::best(&history.runs).filter(|_| typed == "best");
    history.find(typed).or_else(|error| best().ok_or(error))
}

/// Shows the last run of `history`, and writes the page.
fn report(
    document: &mut Value,
    plan: &Plan,
    history: &History,
    options: &Options,
) -> Result<Outcome> {
    let (run, earlier) = history.runs.split_last().expect("it has just been added");
    let (name, bests) = (
        plan.solution.label(),
        Bests::of(&history.runs, run.objective),
    );
    let rival = options.against.as_deref().and_then(|typed| {
        let best = || bests.leader(earlier, run).or(earlier.last());
        history::find(earlier, typed).or_else(best)
    });
    let duel = rival.map(|rival| compare::duel(run, rival));
    let (page, folder) = (plan.out.join("report.html"), history.folder_of(run.number));
    let [page, folder] = [&page, &folder].map(|path| files::short(path));
    if !options.json {
        say!("{}", display::summary(&name, run));
        say!("{}", display::standings(&history.runs, run, &bests));
        duel.iter().for_each(|duel| say!("{}", display::duel(duel)));
        let [page, folder] = [page, folder].map(|path| safe(path.display()));
        say!("  {FAINT}kept in {folder}; {page} plots the runs{FAINT:#}");
    }
    let with_best = |case| {
        let mut json = json!(case);
        json["best"] = json!(bests.on(case));
        json
    };
    *document = json!({
        "label": run.label, "run": run.number, "objective": run.objective,
        "mean": run.mean(), "relative": bests.standing(run, run),
        "report": page.to_string_lossy(), "folder": folder.to_string_lossy(),
        "cases": Vec::from_iter(run.cases.iter().map(with_best)), "against": duel,
    });
    files::replace(page, page::render(&name, &history.runs, run, &bests))?;
    let blames_referee = |case: &history::Entry| case.verdict == Verdict::JuryFailed;
    Ok(match run.failures().map(blames_referee).max() {
        None => Outcome::Success,
        Some(false) => Outcome::ProgramAtFault,
        Some(true) => Outcome::SetupAtFault,
    })
}
