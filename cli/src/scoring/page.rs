//! The report: one HTML file that needs no network. It lists every run, and holds the cases and the
//! source of the latest few and of the best, so that it stays small.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::groups;
use super::history::{History, Summary};
use super::ranking::{self, Terms};
use super::record::{Entry, Key, Number};
use super::standings::{self, Bests};
use crate::files;

const RUNS_IN_DETAIL: usize = 20;
/// Large runs leave room for fewer, though always for two.
const CASES_IN_DETAIL: usize = 20_000;
const FIGURES_SHOWN: usize = 32;

pub fn path(out: &Path) -> PathBuf {
    out.join("report.html")
}

/// Where `tune` leaves its latest trials for the page.
pub fn tuning_path(out: &Path) -> PathBuf {
    out.join("tuning/latest.json")
}

/// Writes the page. Gives the history that it shows, and the number of the best run.
pub fn refresh(name: &str, out: &Path, terms: Terms) -> Result<(History, Option<u64>)> {
    // Of runs that end together, the last to get the lock sees all the others.
    let _lock = files::lock(out, &|| false);
    let history = History::load(out)?;
    let ranking = ranking::rank(&history, &history.runs, terms)?;
    let best = ranking.best.map(|best| best.number);
    let excluded = HashMap::<_, _>::from_iter(
        ranking
            .excluded
            .iter()
            .map(|(run, why)| (run.number, why.to_string())),
    );
    let (mut standings, mut details) = (HashMap::new(), Details::default());
    if let Some(latest) = history.runs.last() {
        let latest = history.store.read(latest.number)?;
        let found = Bests::around(&history, &latest)?.1.into_iter();
        standings.extend(found.map(|standing| (standing.run.number, standing.relative)));
        let detailed = in_detail(&history.runs, best);
        let mut keys = BTreeSet::new();
        for run in &detailed {
            keys.extend(history.scores(run)?.into_iter().map(|(key, _)| key));
        }
        let bests = Bests::of(
            &history,
            &standings::peers(&history, &latest),
            keys,
            latest.objective,
        )?;
        for run in detailed {
            details.add(&history, run.number, &bests)?;
        }
    }
    let runs = history.runs.iter().map(|run| {
        let row = json!({
            "number": run.number, "label": run.label, "started": run.started, "planned": run.planned,
            "scored": run.scored, "mean": run.mean, "slowest": run.slowest_ms.ceil(), "params": run.params,
            "bundled": run.bundle.is_some(), "excluded": excluded.get(&run.number),
            "standing": standings.get(&run.number).map(|&share| percent(share)),
        });
        row.to_string()
    });
    let tuning = fs::read(tuning_path(out))
        .ok()
        .and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    let about = json!({"name": name, "objective": terms.objective, "best": best, "tuning": tuning});
    // The long lists are joined as text, which takes a tenth of the memory of their values.
    let [runs, inputs, details] =
        [runs.collect(), details.inputs, details.runs].map(|rows: Vec<_>| rows.join(","));
    let data =
        format!(r#"{{"about":{about},"runs":[{runs}],"inputs":[{inputs}],"details":[{details}]}}"#);
    // With no `<`, no name can end the element that holds the data.
    let page = include_str!("page.html").replacen("{SCRIPT}", include_str!("page.js"), 1);
    files::replace(
        &path(out),
        page.replacen("{DATA}", &data.replace('<', "\\u003c"), 1),
    )?;
    Ok((history, best))
}

fn in_detail(runs: &[Summary], best: Option<u64>) -> Vec<&Summary> {
    let mut cases = 0;
    let chosen = runs.iter().rev().enumerate().filter(|&(age, run)| {
        cases += run.finished;
        age < 2 || (age < RUNS_IN_DETAIL && cases <= CASES_IN_DETAIL) || Some(run.number) == best
    });
    chosen.map(|(_, run)| run).collect()
}

/// Rows of JSON. Each input is spelled out once, however many runs have had it.
#[derive(Default)]
struct Details {
    places: HashMap<Key, usize>,
    inputs: Vec<String>,
    runs: Vec<String>,
}

impl Details {
    fn add(&mut self, history: &History, number: u64, bests: &Bests) -> Result<()> {
        let run = history.store.read(number)?;
        let relative = |case: &Entry| bests.relative(case.key(), case.score());
        let names = BTreeSet::from_iter(run.cases.iter().flat_map(|case| case.figures.keys()));
        let names = Vec::from_iter(names.into_iter().take(FIGURES_SHOWN));
        let cases = Vec::from_iter(run.cases.iter().map(|case| {
            let place = *self.places.entry(case.key()).or_insert_with(|| {
                self.inputs
                    .push(json!([case.name, bests.on(case.key()).map(Number)]).to_string());
                self.inputs.len() - 1
            });
            let figures = Vec::from_iter(names.iter().map(|&name| case.figures.get(name)));
            let (relative, time) = (percent(relative(case)), case.time_ms.ceil() as u64);
            json!([
                place,
                case.score,
                relative,
                time,
                case.verdict,
                case.picture,
                case.host,
                figures
            ])
            .to_string()
        }));
        let ranges = BTreeMap::from_iter(names.iter().map(|name| {
            let groups = groups::by(name, &run.cases, |_| None).into_iter();
            (
                name,
                Vec::from_iter(groups.map(|group| [group.from, group.to])),
            )
        }));
        let source = files::read_text(&history.store.source_of(number)).ok();
        let about = json!({"number": number, "figures": names, "ranges": ranges, "source": source});
        self.runs.push(format!("[{about},[{}]]", cases.join(",")));
        Ok(())
    }
}

fn percent(share: f64) -> f64 {
    (share * 1e5).round() / 1e3
}
