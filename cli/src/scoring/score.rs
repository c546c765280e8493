//! Makes one run, keeps it, and compares it with earlier ones.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::UNIX_EPOCH;

use anyhow::Result;
use cpw_judge::{Cancelled, Program};
use serde_json::{Value, json};

use super::history::{self, History, Store};
use super::options::Options;
use super::parameters::{self, Values};
use super::plan::{Helpers, Plan};
use super::record::{self, Entry, Number, Run};
use super::running::{Evaluator, Job};
use super::standings::{self, Against, Bests, Standing};
use super::version::Version;
use super::{display, groups, page, ranking};
use crate::locate;
use crate::outcome::Outcome;
use crate::programs::CompileError;
use crate::terminal::{FAINT, safe};
use crate::workspace::{Name, Workspace};
use crate::{files, interrupt};

const PREVIEW_CASES: usize = 4;

/// All of `cpw score`. Prints for people unless JSON is asked for, and fills in `document`.
pub fn score(
    document: &mut Value,
    name: Option<&str>,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Outcome> {
    *document = json!({"label": options.label, "mean": null, "cases": []});
    let found = locate::find(name, options.exe.is_some())?;
    let problem = found.as_ref().map(|(workspace, name)| (workspace, name));
    let plan = Plan::new(problem, options)?;
    // A slip in the label must not be found out after the run.
    if let Some(rival) = &options.against
        && !matches!(rival.as_str(), "best" | "last")
    {
        History::load(&plan.out)?.find(rival)?;
    }
    let helpers = plan.build_helpers(problem, cancelled)?;
    let version = match Version::of(&plan.solution, problem, !options.no_bundle, cancelled)? {
        Ok(version) => version,
        Err(error) => return Ok(refuse(document, &error)),
    };
    let values = version.values(&options.param)?;
    // It is built even if it is not run, so that no later `--param` waits for a build.
    let (program, variables) = match (version.tunable(cancelled)?, options.param.is_empty()) {
        (_, true) => (version.program.clone(), Values::new()),
        (Ok(program), false) => (program, version.variables(&values)),
        (Err(error), false) => return Ok(refuse(document, &error)),
    };

    let store = Store::at(&plan.out);
    let mut run = blank_run(&plan, options, store.begin()?);
    let folder = store.folder_of(run.number);
    run.params = parameters::to_json(&values);
    let ended = version
        .keep(&store, run.number, &values)
        .and_then(|bundle| {
            run.bundle = bundle;
            let mut evaluator = evaluator(&version, &program, &plan, &helpers, options, cancelled)?;
            fill(
                &mut run,
                &mut evaluator,
                &plan,
                &variables,
                Some(&folder),
                cancelled,
            )
        });
    if run.cases.is_empty() {
        let _ = fs::remove_dir_all(&folder);
        return Err(ended.err().unwrap_or_else(interrupt::cancellation));
    }
    store.save(&run)?;
    report(document, &plan, &run, options)?;
    match ended {
        Err(error) if !interrupt::is_cancellation(&error) => Err(error),
        _ => Ok(outcome(&run)),
    }
}

/// Scores the first few inputs, for `watch`, and keeps nothing.
pub fn preview(workspace: &Workspace, name: &Name, cancelled: Cancelled) -> Result<Outcome> {
    let (problem, options) = (Some((workspace, name)), &Options::default());
    let mut plan = Plan::new(problem, options)?;
    plan.inputs.truncate(PREVIEW_CASES);
    let helpers = plan.build_helpers(problem, cancelled)?;
    let version = match Version::of(&plan.solution, problem, true, cancelled)? {
        Ok(version) => version,
        Err(error) => return Ok(refuse(&mut Value::Null, &error)),
    };
    let mut run = blank_run(&plan, options, u64::MAX);
    let mut evaluator = evaluator(
        &version,
        &version.program,
        &plan,
        &helpers,
        options,
        cancelled,
    )?;
    fill(
        &mut run,
        &mut evaluator,
        &plan,
        &Values::new(),
        None,
        cancelled,
    )?;
    interrupt::check(cancelled)?;
    say!("{}", display::summary(&plan.solution.label(), &run));
    say!("{}", display::scores(&run.cases));
    let history = History::load(&plan.out)?;
    let (_, standings) = Bests::around(&history, &run)?;
    if let Some(against) = compare(&history, &plan, &run, &standings, "best")? {
        say!("{}", display::against(&against));
    }
    Ok(outcome(&run))
}

/// Shows why the solution cannot be run.
pub fn refuse(document: &mut Value, error: &CompileError) -> Outcome {
    say_err!("{error}");
    document["error"] = error.plain().into();
    Outcome::ProgramAtFault
}

pub fn evaluator<'e>(
    version: &Version,
    program: &'e Program,
    plan: &'e Plan,
    helpers: &'e Helpers,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Evaluator<'e>> {
    let mut evaluator = Evaluator::new(program, plan, helpers, options, cancelled)?;
    evaluator.goes_by_clock = (!version.may_read_a_clock()).then_some(false);
    Ok(evaluator)
}

fn blank_run(plan: &Plan, options: &Options, number: u64) -> Run {
    Run {
        number,
        label: options.label.clone().unwrap_or_else(|| number.to_string()),
        started: UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
        objective: plan.objective,
        overrides_objective: options.objective.is_some(),
        referee: plan.referee_digest(),
        planned: plan.inputs.len(),
        bundle: None,
        params: Default::default(),
        cases: Vec::new(),
    }
}

/// Gives `run` the cases that finish, even if an error ends it early.
fn fill(
    run: &mut Run,
    evaluator: &mut Evaluator,
    plan: &Plan,
    variables: &Values,
    folder: Option<&Path>,
    cancelled: Cancelled,
) -> Result<()> {
    let job = |input| Job { input, variables };
    let ((progress, count), finished) = (display::progress(run.planned), Mutex::new(Vec::new()));
    let on_entry = |index, entry| {
        count(&entry);
        finished
            .lock()
            .expect("no holder panics")
            .push((index, entry));
        Ok(())
    };
    let ended = evaluator.evaluate(
        &Vec::from_iter(plan.inputs.iter().map(job)),
        folder,
        &on_entry,
        cancelled,
    );
    let mut finished = finished.into_inner().expect("no holder panics");
    finished.sort_by_key(|&(index, _)| index);
    let indexes: Vec<usize>;
    (indexes, run.cases) = finished.into_iter().unzip();
    evaluator.hold_to_the_clock(
        &mut run.cases,
        |place| job(&plan.inputs[indexes[place]]),
        cancelled,
    );
    drop(progress);
    ended
}

fn outcome(run: &Run) -> Outcome {
    match run.failures().map(Entry::is_judged).min() {
        None => Outcome::Success,
        Some(true) => Outcome::ProgramAtFault,
        Some(false) => Outcome::SetupAtFault,
    }
}

/// `run` against the earlier run that `typed` names. If the best has not had these inputs, the one
/// that stands highest on them takes its place.
fn compare(
    history: &History,
    plan: &Plan,
    run: &Run,
    standings: &[Standing],
    typed: &str,
) -> Result<Option<Against>> {
    let earlier = &history.runs[..history
        .runs
        .partition_point(|other| other.number < run.number)];
    let mut rival = history::find(earlier, typed);
    if rival.is_none() {
        let standings = || {
            standings
                .iter()
                .filter(|standing| standing.run.number < run.number)
        };
        let best = ranking::rank(history, earlier, plan.terms)?.best;
        rival = (best
            .filter(|best| standings().any(|standing| standing.run.number == best.number)))
        .or(standings::leader(standings()))
        .or(best)
        .or(earlier.last());
    }
    rival
        .map(|rival| standings::against(history, run, rival))
        .transpose()
}

fn report(document: &mut Value, plan: &Plan, run: &Run, options: &Options) -> Result<()> {
    let name = plan.solution.label();
    let (history, best) = page::refresh(&name, &plan.out, plan.terms)?;
    let (bests, standings) = Bests::around(&history, run)?;
    let against =
        (options.against.as_deref()).map(|typed| compare(&history, plan, run, &standings, typed));
    let against = against.transpose()?.flatten();
    let is_starved = record::is_starved(&run.cases);
    let relative = |case: &Entry| (!is_starved).then(|| bests.relative(case.key(), case.score()));
    let groups = (options.by.as_ref()).map(|figure| groups::by(figure, &run.cases, relative));
    let (page, folder) = (page::path(&plan.out), history.store.folder_of(run.number));
    let [page, folder] = [&page, &folder].map(|path| files::short(path));
    if !options.json {
        say!("{}", display::summary(&name, run));
        if is_starved {
            say!("{}", display::scores(&run.cases));
        } else if !standings.is_empty() {
            say!("{}", display::standings(&standings, run.objective, best));
        }
        if let Some((figure, groups)) = options.by.as_ref().zip(groups.as_ref()) {
            say!("{}", display::groups(figure, groups, run.cases.len()));
        }
        against
            .iter()
            .for_each(|against| say!("{}", display::against(against)));
        let [page, folder] = [page, folder].map(|path| safe(path.display()));
        say!("  {FAINT}kept in {folder}; {page} plots the runs{FAINT:#}");
        return Ok(());
    }
    let with_best = |case: &Entry| {
        let mut json = json!(case);
        json["best"] = json!(bests.on(case.key()).map(Number));
        json
    };
    let standing = standings
        .iter()
        .find(|standing| standing.run.number == run.number);
    *document = json!({
        "label": run.label, "run": run.number, "objective": run.objective, "params": run.params,
        "mean": record::mean(run.cases.iter().map(Entry::score)),
        "relative": standing.map(|standing| standing.relative), "starved": is_starved,
        "report": page.to_string_lossy(), "folder": folder.to_string_lossy(),
        "cases": Vec::from_iter(run.cases.iter().map(with_best)), "against": against,
    });
    if let Some(groups) = groups {
        document["groups"] = json!(groups);
    }
    Ok(())
}
