//! Sets up a search, shows what it found, and writes that into the source.

use std::fs;

use anyhow::{Context, Result};
use cpw_judge::Cancelled;
use cpw_tune::Study;
use serde_json::{Value, json};

use super::super::history::History;
use super::super::parameters::{self, Values};
use super::super::plan::{self, Plan};
use super::super::score::{evaluator, refuse};
use super::super::version::Version;
use super::super::{display, groups, kept, page, record};
use super::journal::Journal;
use super::options::TuneOptions;
use super::search::Search;
use super::space::{Inputs, Space};
use crate::judging::{badge, clipped};
use crate::outcome::Outcome;
use crate::terminal::{self, CAUTION, FAINT, STRONG, counted, safe};
use crate::{files, interrupt, locate};

/// All of `cpw tune`. Prints for people unless JSON is asked for, and fills in `document`.
pub fn tune(
    document: &mut Value,
    name: Option<&str>,
    options: &TuneOptions,
    cancelled: Cancelled,
) -> Result<Outcome> {
    *document = json!({"best": null});
    let scoring = &options.scoring;
    let found = locate::find(name, scoring.exe.is_some())?;
    let problem = found.as_ref().map(|(workspace, name)| (workspace, name));
    let plan = Plan::new(problem, scoring)?;
    let (inputs, earlier) = (
        Inputs::of(&plan)?,
        earlier_values(&plan, scoring.against.as_deref())?,
    );
    let helpers = plan.build_helpers(problem, cancelled)?;
    let version = match Version::of(&plan.solution, problem, !scoring.no_bundle, cancelled)? {
        Ok(version) => version,
        Err(error) => return Ok(refuse(document, &error)),
    };
    let space = Space::new(&version, options, earlier)?;
    let program = match version.tunable(cancelled)? {
        Ok(program) => program,
        Err(error) => return Ok(refuse(document, &error)),
    };
    let path = plan.out.join(format!(
        "tuning/{}.jsonl",
        identity(&plan, &version, &space, options)?
    ));
    let journal = Journal::open(&path, options.restart)?;
    // One run is held back for `hold_to_the_clock`.
    let budget = options.runs as usize - 1;
    let mut search = Search {
        study: Study::new(
            space.ranges.clone(),
            space.defaults.clone(),
            plan.objective,
            budget,
            inputs.fresh(),
        ),
        evaluator: evaluator(&version, &program, &plan, &helpers, scoring, cancelled)?,
        version: &version,
        space: &space,
        inputs,
        tally: Default::default(),
    };
    let ended = search.run(&journal, options.runs as usize, cancelled);
    let (runs, tally) = (search.study.runs(), &search.tally);
    if runs == 0 {
        return Err(ended.err().unwrap_or_else(interrupt::cancellation));
    }
    if let Some(failure) = tally
        .first_failure
        .as_ref()
        .filter(|_| tally.failed == runs)
    {
        // The fault may lie outside what tells one search from another, so it is not remembered.
        drop(journal);
        let _ = fs::remove_file(path);
        let why = format!(
            "no setting has a score; case {}: {}",
            failure.name, failure.message
        );
        terminal::error(&anyhow::anyhow!(why.clone()));
        document["error"] = why.into();
        return Ok(match failure.is_judged() {
            true => Outcome::ProgramAtFault,
            false => Outcome::SetupAtFault,
        });
    }
    report(document, &plan, &search, options, ended.is_err())?;
    ended?;
    let best = space.searched(search.study.best());
    if options.write {
        write(&plan, &best)?;
    }
    Ok(Outcome::Success)
}

fn earlier_values(plan: &Plan, against: Option<&str>) -> Result<Values> {
    let Some(typed) = against else {
        return Ok(Values::new());
    };
    let history = History::load(&plan.out)?;
    let params = kept::choose(&history, typed, plan.terms)?.params.iter();
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    Ok(params
        .map(|(name, value)| (name.clone(), text(value)))
        .collect())
}

/// A digest of all that decides a search's scores. A search is resumed only while that is the same.
fn identity(
    plan: &Plan,
    version: &Version,
    space: &Space,
    options: &TuneOptions,
) -> Result<String> {
    let mut inputs = Vec::from_iter(plan.generator.iter().map(plan::digest_of));
    for file in plan.inputs.iter().filter_map(|input| input.file.as_ref()) {
        inputs.push(record::digest(files::read(file)?));
    }
    let (limits, seeds) = (plan.rules.limits, plan.seeds.map(|seeds| seeds.to_string()));
    let solution = version
        .text()
        .map_or_else(|| plan::digest_of(&plan.solution), record::digest);
    let all = json!([
        solution,
        plan.referee_digest(),
        inputs,
        seeds,
        space,
        plan.objective,
        plan.allow_zero,
        limits.time,
        limits.memory,
        options.scoring.label,
    ]);
    Ok(record::digest(all.to_string()))
}

fn report(
    document: &mut Value,
    plan: &Plan,
    search: &Search,
    options: &TuneOptions,
    is_stopped: bool,
) -> Result<()> {
    let Search {
        study,
        space,
        tally,
        ..
    } = search;
    let [best, defaults] = [study.best(), &space.defaults].map(|setting| space.searched(setting));
    let mut settings = Vec::from_iter(study.trials().iter().map(|trial| &trial.setting));
    settings.sort_by(|a, b| a.partial_cmp(b).expect("no value is NaN"));
    settings.dedup();
    let figure = options.scoring.by.as_ref();
    let groups = figure.map(|figure| groups::by(figure, &tally.confirmed, |_| None));
    let (name, page) = (plan.solution.label(), page::path(&plan.out));
    let trials = json!({"names": space.names, "ranges": space.ranges, "best": study.best(), "trials": study.trials()});
    files::replace(&page::tuning_path(&plan.out), trials.to_string())?;
    page::refresh(&name, &plan.out, plan.terms)?;
    *document = json!({
        "best": parameters::to_json(&best), "defaults": parameters::to_json(&defaults),
        "confirmation": study.confirmation(), "runs": study.runs(), "resumed": tally.resumed,
        "settings": settings.len(), "failed": tally.failed, "starved": tally.starved,
        "stopped": is_stopped, "groups": groups, "report": files::short(&page).to_string_lossy(),
    });
    if study.trials().iter().all(|trial| trial.loss == 0.0) && settings.len() > 1 {
        terminal::warning(
            "every setting had the same scores; does the solution use its parameters?",
        );
    }
    if tally.starved * 10 >= study.runs() {
        terminal::warning(format!(
            "{} were starved of CPU, so these values suit a slower machine than the judge\n\
             use fewer `--jobs` or a quieter machine, and `--restart`",
            counted(tally.starved, "run")
        ));
    }
    if options.scoring.json {
        return Ok(());
    }
    let resumed = match tally.resumed {
        0 => String::new(),
        count => format!("  {FAINT}{count} from before{FAINT:#}"),
    };
    say!(
        "{STRONG}{name}{STRONG:#}  {} in {}{resumed}",
        counted(settings.len(), "setting"),
        counted(study.runs(), "run")
    );
    let width = space
        .names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or_default();
    say!(
        "{FAINT}  {:width$}  {:>10}  {:>10}  range{FAINT:#}",
        "",
        "default",
        "best"
    );
    for (name, range) in space.names.iter().zip(&space.ranges) {
        say!(
            "  {name:width$}  {:>10}  {:>10}  {range}",
            defaults[name],
            best[name]
        );
    }
    if let Some(failure) = &tally.first_failure {
        let (count, verdict) = (counted(tally.failed, "run"), badge(failure.verdict));
        say!(
            "  {count} failed, such as  {verdict}  {}  {}",
            safe(&failure.name),
            clipped(&failure.message)
        );
    }
    let rival = if space.guesses_defaults {
        "the ranges' middle"
    } else {
        "the defaults"
    };
    match study.confirmation() {
        _ if is_stopped => say!(
            "  {CAUTION}stopped{CAUTION:#}, with nothing confirmed; the same command resumes it"
        ),
        Some(confirmation) => {
            if study.best() != study.leader() {
                say!(
                    "  the search ended at {}, which did not hold up",
                    display::values(&space.searched(study.leader()))
                );
            }
            say!(
                "{}",
                display::comparison(&confirmation, &format!("{rival} on fresh inputs"))
            );
        }
        None if best == defaults => say!("  nothing beat {rival}"),
        None => say!("  {CAUTION}not confirmed{CAUTION:#}: no runs were left for that"),
    }
    if let Some((figure, groups)) = figure.zip(groups).filter(|_| !tally.confirmed.is_empty()) {
        say!(
            "{}",
            display::groups(figure, &groups, tally.confirmed.len())
        );
    }
    let can_write =
        search.version.declared.is_some() && !options.write && !is_stopped && best != defaults;
    let hint = if can_write {
        "; again with `--write` puts these in the source"
    } else {
        ""
    };
    say!(
        "  {FAINT}{} plots the search{hint}{FAINT:#}",
        safe(files::short(&page).display())
    );
    Ok(())
}

/// The file is read anew, since it may have been edited during the search.
fn write(plan: &Plan, best: &Values) -> Result<()> {
    let file = plan.solution.file();
    let failure = || format!("cannot write the values into {}", file.display());
    let old = String::from_utf8(files::read(file)?).with_context(failure)?;
    let new = parameters::with_defaults(&old, best).with_context(failure)?;
    if new != old {
        files::replace(&fs::canonicalize(file)?, new)?;
        say_err!("wrote the values into {}", safe(file.display()));
    }
    let declared = parameters::declared_in(&old)?;
    for (name, value) in best
        .iter()
        .filter(|(name, _)| parameters::find(&declared, name).is_err())
    {
        terminal::warning(format!(
            "{} does not declare {name}; set it to {value} where it is",
            file.display()
        ));
    }
    Ok(())
}
