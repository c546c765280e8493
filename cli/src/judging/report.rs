//! What became of one problem, as data and as JSON.

use std::collections::HashMap;
use std::path::PathBuf;

use cpw_judge::{Case, Judgement, Verdict};
use cpw_subcase::{Part, Unread};
use serde_json::{Value, json};

use super::packages::{Group, Scoreboard};
use crate::workspace::Name;

pub struct Report {
    pub name: String,
    pub results: Results,
    /// The files that the programs of this run were made of.
    pub sources: Vec<PathBuf>,
    /// By the case's name, where its folder does not tell.
    pub subtasks: HashMap<String, String>,
    /// How the cases' points add up, if the package has points.
    pub scoring: Option<Group>,
    /// By the case's name.
    pub diagnoses: HashMap<String, Diagnosis>,
    /// Whether its wrong answers look like other right ones.
    pub may_have_other_answers: bool,
    /// The workspace's problem, for the commands that a report suggests.
    pub problem: Option<Name>,
}

/// What running the solution on parts of a case has shown.
#[derive(Default)]
pub struct Diagnosis {
    pub part: Option<Part>,
    pub unread: Option<Unread>,
}

pub enum Results {
    /// Empty for a problem with no cases.
    Judged(Vec<(Case, Judgement)>),
    /// `message` is rustc's, in colour.
    NotCompiled { message: String, cases: Vec<Case> },
    /// The set-up kept the problem from being judged.
    Broken(anyhow::Error),
}

impl Report {
    pub fn new(name: String, results: Results) -> Self {
        Self {
            name,
            results,
            sources: Vec::new(),
            subtasks: HashMap::new(),
            scoring: None,
            diagnoses: HashMap::new(),
            may_have_other_answers: false,
            problem: None,
        }
    }

    pub fn judged(&self) -> &[(Case, Judgement)] {
        match &self.results {
            Results::Judged(judged) => judged,
            Results::NotCompiled { .. } | Results::Broken(_) => &[],
        }
    }

    pub fn judged_mut(&mut self) -> &mut [(Case, Judgement)] {
        match &mut self.results {
            Results::Judged(judged) => judged,
            Results::NotCompiled { .. } | Results::Broken(_) => &mut [],
        }
    }

    pub fn scoreboard(&self) -> Scoreboard {
        let judged = self
            .judged()
            .iter()
            .map(|(case, judgement)| (&*case.name, judgement));
        let scoring = self.scoring.as_ref();
        scoring.map_or_else(Scoreboard::default, |whole| {
            whole.scoreboard(&judged.collect())
        })
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        let judged = self.judged().iter();
        judged
            .filter(|(_, judgement)| judgement.verdict == verdict)
            .count()
    }

    /// Whether it does not compile, or fails a case.
    pub fn blames_program(&self) -> bool {
        matches!(self.results, Results::NotCompiled { .. })
            || self
                .judged()
                .iter()
                .any(|(_, judgement)| judgement.verdict.blames_program())
    }

    pub fn blames_setup(&self) -> bool {
        matches!(self.results, Results::Broken(_)) || self.count(Verdict::JuryFailed) > 0
    }

    pub fn is_skipped(&self) -> bool {
        matches!(&self.results, Results::Judged(judged) if judged.is_empty())
    }

    pub fn to_json(&self) -> Value {
        let mut problem = json!({"name": self.name, "cases": []});
        match &self.results {
            Results::Judged(judged) if judged.is_empty() => problem["skipped"] = true.into(),
            Results::Judged(judged) => {
                problem["cases"] = judged
                    .iter()
                    .map(|(case, judgement)| {
                        case_json(case, judgement, self.diagnoses.get(&case.name))
                    })
                    .collect();
            }
            Results::NotCompiled { message, cases } => {
                let verdict = Verdict::CompileError;
                let case = |case: &Case| json!({"name": case.name, "verdict": verdict, "time_ms": 0.0, "memory_kib": 0});
                problem["cases"] = cases.iter().map(case).collect();
                problem["error"] = anstream::adapter::strip_str(message).to_string().into();
            }
            Results::Broken(error) => problem["error"] = format!("{error:#}").into(),
        }
        let Scoreboard { total, subtasks } = self.scoreboard();
        if let Some(total) = total {
            problem["points"] = json!(total);
        }
        if !subtasks.is_empty() {
            problem["subtasks"] = json!(subtasks);
        }
        problem
    }
}

/// The subtask that `named` puts a case in, or else its folder, which may be none.
pub fn subtask<'a>(named: &'a HashMap<String, String>, case: &'a Case) -> &'a str {
    let folder = || case.name.rsplit_once('/').map_or("", |(folder, _)| folder);
    named.get(&case.name).map_or_else(folder, String::as_str)
}

fn case_json(case: &Case, judgement: &Judgement, diagnosis: Option<&Diagnosis>) -> Value {
    let mut json = json!({
        "name": case.name,
        "verdict": judgement.verdict,
        "time_ms": judgement.usage.time.as_micros() as f64 / 1000.0,
        "memory_kib": judgement.usage.memory / 1024,
    });
    for (key, text) in [
        ("message", judgement.reason.clone()),
        ("output", judgement.output.text()),
        ("stderr", judgement.stderr.text()),
    ] {
        if !text.is_empty() {
            json[key] = text.into();
        }
    }
    if let Some(part) = diagnosis.and_then(|found| found.part.as_ref()) {
        let text = String::from_utf8_lossy;
        json["part"] = json!({
            "number": part.number,
            "input": text(&part.alone.input),
            "expected": part.alone.expected.as_deref().map(text),
            "actual": text(&part.actual),
            "stderr": part.stderr,
            "fails_alone": part.fails_alone(),
        });
    }
    if let Some(unread) = diagnosis.and_then(|found| found.unread.as_ref()) {
        json["unread"] = json!({"line": unread.line, "tokens": unread.tokens});
    }
    json
}
