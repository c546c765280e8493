//! The report: one HTML file that plots every run, and loads nothing else.

use std::collections::HashMap;

use serde_json::json;

use super::compare::Bests;
use super::history::Run;

/// `latest` is the run on whose inputs the others are ranked.
pub fn render(name: &str, runs: &[Run], latest: &Run, bests: &Bests) -> String {
    // Each input is spelled out once, however many runs have had it.
    let (mut places, mut inputs) = (HashMap::new(), Vec::new());
    let mut rows = Vec::new();
    for run in runs {
        let mut cases = Vec::new();
        for case in &run.cases {
            let place = *places.entry(case.key()).or_insert_with(|| {
                inputs.push(json!([case.name, bests.on(case)]));
                inputs.len() - 1
            });
            let relative = (bests.relative(case) * 1e5).round() / 1e3;
            let time = case.time_ms.ceil() as u64;
            cases.push(json!([place, case.score, relative, time, case.verdict]));
        }
        rows.push(json!({
            "number": run.number, "label": run.label, "started": run.started,
            "planned": run.planned, "mean": run.mean(), "bundled": run.bundle.is_some(),
            "standing": bests.standing(run, latest).map(|share| 100.0 * share),
            "cases": cases,
        }));
    }
    let data = json!({"name": name, "objective": latest.objective, "inputs": inputs, "runs": rows});
    // With no `<`, no name can end the element that holds the data.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("page.html").replacen("{DATA}", &data, 1)
}
