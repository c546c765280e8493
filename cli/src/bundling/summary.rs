//! Says what is known of a bundle, as text and as JSON.

use std::path::Path;

use anstyle::Style;
use anyhow::anyhow;
use cpw_bundler::{JudgeProfile, SameCode};
use serde_json::{Value, json};

use super::cases::CaseCheck;
use super::clipboard;
use super::destination::Destination;
use super::gate::{Admitted, Checked, CodeCheck, Refusal};
use super::options::Options;
use crate::files::short;
use crate::judging::{Detail, Results, Undecidable};
use crate::terminal::{self, CAUTION, GOOD, counted, safe};

const MAX_LISTED: usize = 20;
/// Codeforces' limit, which is the lowest of the large judges'.
const COMMON_MAX_BYTES: usize = 65_535;

pub struct Summary<'s> {
    pub checked: &'s Checked,
    pub destination: &'s Destination,
    pub judge: &'s JudgeProfile,
    pub options: &'s Options,
}

impl Summary<'_> {
    pub fn explain_failures(&self) {
        warn_unless_same(&self.checked.bundle().same_code);
        if let CaseCheck::Failed(Some(report)) | CaseCheck::Broken(report) = self.checked.cases() {
            match &report.results {
                Results::Broken(error) => terminal::error(error),
                _ => say_err!("{}", report.display(Detail::Brief)),
            }
        }
    }

    pub fn announce(&self, bundle: &Admitted) {
        let (path, bytes) = (self.destination.shown(), bundle.text().len());
        let is_unknown = self.judge.hosts.is_empty()
            && self.judge.max_bytes.or(self.judge.max_characters).is_none();
        if is_unknown && bytes > COMMON_MAX_BYTES {
            terminal::note(
                "no judge is set, and this is more than Codeforces takes\n\
                 `--judge NAME`, or `judge` in problem.toml, makes it fit that judge",
            );
        }
        let (style, mut state) = self.state();
        if self.judge.has_other_editions() {
            state += &format!("; pick Rust {}", bundle.edition());
        }
        match self.options.copy.then(|| clipboard::copy(bundle.text())) {
            Some(Ok(())) => state += "; copied",
            Some(Err(error)) => terminal::warning(error),
            None => {}
        }
        let is_stdout = *self.destination == Destination::Stdout;
        if self.options.json {
            let mut document = self.json(Some(&path));
            if is_stdout {
                document["text"] = bundle.text().into();
            }
            terminal::json(&document);
        } else if !is_stdout {
            say!("{}  {bytes} bytes  {style}{state}{style:#}", safe(path));
        }
    }

    pub fn announce_refusal(&self, refusal: &Refusal) {
        terminal::error(&anyhow!(
            "refused: {refusal}\n`--force` takes it all the same"
        ));
        if self.options.json {
            let mut document = self.json(None);
            document["error"] = refusal.to_string().into();
            terminal::json(&document);
        }
    }

    fn json(&self, path: Option<&str>) -> Value {
        let bundle = self.checked.bundle();
        let mut document = comparison_json(path, &bundle.same_code);
        document["ready"] = self.checked.is_ready().into();
        document["bytes"] = bundle.text.len().into();
        document["edition"] = bundle.edition.into();
        document["crates"] = json!(bundle.crates);
        let debug_prints = bundle
            .debug_prints
            .iter()
            .map(|place| format!("{place}: a `dbg!` is left in"));
        let warnings = bundle.warnings.iter().map(ToString::to_string);
        document["warnings"] = warnings.chain(debug_prints).collect();
        document
    }

    fn state(&self) -> (Style, String) {
        let (_, code) = comparison(&self.checked.bundle().same_code);
        let cases = match self.checked.cases() {
            CaseCheck::Passed(count) => &format!("passed {}", counted(*count, "case")),
            CaseCheck::Undecidable(Undecidable::AnyAnswer) => "its answers cannot be checked here",
            CaseCheck::Undecidable(Undecidable::NoInteractor) => "there is no interactor to run it",
            CaseCheck::NoCases => "no cases were run",
            CaseCheck::NoAnswers => "no case has an answer to check",
            CaseCheck::Failed(_) => "FAILS ITS CASES",
            CaseCheck::Broken(_) => "ITS CASES COULD NOT BE JUDGED",
        };
        match self.checked.code() {
            _ if self.checked.is_ready() => (GOOD, format!("ready: {code}; {cases}")),
            CodeCheck::NotAsked => (CAUTION, "not checked".to_owned()),
            CodeCheck::Doubted => (CAUTION, format!("{code}; {cases}; see the warning above")),
            _ => (CAUTION, format!("{code}; {cases}")),
        }
    }
}

pub fn print_error_json(error: &anyhow::Error) {
    terminal::json(&json!({
        "path": null, "ready": false, "bytes": 0, "crates": [], "same_code": null,
        "error": format!("{error:#}"),
    }));
}

/// For a file that was only compared.
pub fn announce_comparison(file: &Path, same_code: &SameCode, options: &Options) {
    warn_unless_same(same_code);
    let (path, (style, state)) = (file.display().to_string(), comparison(same_code));
    match options.json {
        true => terminal::json(&comparison_json(Some(&path), same_code)),
        false => say!("{}  {style}{state}{style:#}", safe(path)),
    }
}

fn comparison(same_code: &SameCode) -> (Style, &'static str) {
    match same_code {
        SameCode::Yes => (GOOD, "it compiles to the same code"),
        SameCode::No(_) => (CAUTION, "IT COMPILES TO OTHER CODE"),
        _ => (CAUTION, "it compiles, but was not compared"),
    }
}

fn comparison_json(path: Option<&str>, same_code: &SameCode) -> Value {
    match same_code {
        SameCode::Yes => json!({"path": path, "same_code": true}),
        SameCode::No(all) => json!({"path": path, "same_code": false, "differences": all}),
        _ => json!({"path": path, "same_code": null}),
    }
}

pub fn warn_unless_same(same_code: &SameCode) {
    match same_code {
        SameCode::No(all) => {
            let listed = all.iter().take(MAX_LISTED).map(|difference| {
                let file = short(&difference.file).display();
                format!("{file}:{}: {}\n", difference.line, difference.function)
            });
            let mut lines = String::from_iter(listed);
            if all.len() > MAX_LISTED {
                lines += &format!("and {} more; `--json` has all\n", all.len() - MAX_LISTED);
            }
            terminal::warning(format!(
                "the bundle differs from your program in {}\n{lines}\
                 it may behave differently there, so write that code another way",
                counted(all.len(), "function")
            ));
        }
        SameCode::Unknown(why) => {
            terminal::warning(format!(
                "the bundle was not compared with your program: {why}"
            ));
        }
        _ => {}
    }
}
