//! Says what is known of a bundle, and calls it ready only when every check has passed.

use std::path::Path;

use anstyle::Style;
use cpw_bundler::{Bundle, SameCode};
use cpw_judge::Verdict;
use serde_json::{Value, json};

use super::clipboard;
use super::destination::Destination;
use super::options::Options;
use crate::files::short;
use crate::judging::{Detail, Report};
use crate::outcome::Outcome;
use crate::terminal::{self, CAUTION, GOOD, counted, safe};

const MAX_LISTED: usize = 20;

pub struct Summary {
    pub bundle: Bundle,
    pub destination: Destination,
    /// Whether the judge's form has a compiler for each of several editions.
    pub has_choice_of_edition: bool,
    /// Of the problem's cases, if any were run.
    pub report: Option<Report>,
}

impl Summary {
    pub fn announce(&self, options: &Options) -> Outcome {
        let bundle = &self.bundle;
        if !options.no_check {
            warn_unless_same(&bundle.same_code);
        }
        if let Some(report) = self.failure() {
            say_err!("{}", report.display(Detail::Brief));
            terminal::warning(
                "the bundle FAILS the cases above\nit is written all the same, since a case may have several right answers",
            );
        }
        let (style, mut state) = match options.no_check {
            true => (CAUTION, "not checked".to_owned()),
            false => self.state(),
        };
        if self.has_choice_of_edition {
            state += &format!("; pick Rust {}", bundle.edition);
        }
        match options.copy.then(|| clipboard::copy(&bundle.text)) {
            Some(Ok(())) => state += "; copied",
            Some(Err(error)) => terminal::warning(error),
            None => {}
        }
        let (path, bytes) = (self.destination.shown(), bundle.text.len());
        let is_stdout = self.destination == Destination::Stdout;
        if options.json {
            let mut document = comparison_json(&path, &bundle.same_code);
            document["bytes"] = bytes.into();
            document["edition"] = bundle.edition.into();
            document["crates"] = json!(bundle.crates);
            document["warnings"] = json!(bundle.warnings);
            if is_stdout {
                document["text"] = bundle.text.as_str().into();
            }
            terminal::json(&document);
        } else if !is_stdout {
            say!("{}  {bytes} bytes  {style}{state}{style:#}", safe(path));
        }
        match self.failure() {
            Some(report) if report.blames_setup() => Outcome::SetupAtFault,
            Some(_) => Outcome::ProgramAtFault,
            None => Outcome::Success,
        }
    }

    fn failure(&self) -> Option<&Report> {
        (self.report.as_ref()).filter(|report| report.blames_program() || report.blames_setup())
    }

    fn state(&self) -> (Style, String) {
        if self.failure().is_some() {
            return (CAUTION, "FAILS ITS CASES".to_owned());
        }
        let (style, code) = comparison(&self.bundle.same_code);
        let passed = self.report.as_ref().map(|own| own.count(Verdict::Accepted));
        let state = match passed {
            None => format!("{code}; no cases were run"),
            Some(0) => format!("{code}; no case has an answer to check"),
            Some(count) => format!("{code}; passed {}", counted(count, "case")),
        };
        if self.bundle.same_code != SameCode::Yes {
            (style, state)
        } else if !self.bundle.warnings.is_empty() {
            (CAUTION, format!("{state}; see the warning above"))
        } else if passed.unwrap_or(0) > 0 {
            (GOOD, format!("ready: {state}"))
        } else {
            (GOOD, state)
        }
    }
}

/// For a file that was only compared.
pub fn announce_comparison(file: &Path, same_code: &SameCode, options: &Options) {
    warn_unless_same(same_code);
    let (path, (style, state)) = (file.display().to_string(), comparison(same_code));
    match options.json {
        true => terminal::json(&comparison_json(&path, same_code)),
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

fn comparison_json(path: &str, same_code: &SameCode) -> Value {
    match same_code {
        SameCode::Yes => json!({"path": path, "same_code": true}),
        SameCode::No(all) => json!({"path": path, "same_code": false, "differences": all}),
        _ => json!({"path": path, "same_code": null}),
    }
}

pub fn warn_unless_same(same_code: &SameCode) {
    match same_code {
        SameCode::No(all) => {
            let listed = all.iter().take(MAX_LISTED).map(|own| {
                let file = short(&own.file).display();
                format!("{file}:{}: {}\n", own.line, own.function)
            });
            let mut lines = String::from_iter(listed);
            if all.len() > MAX_LISTED {
                lines += &format!("and {} more; `--json` has all\n", all.len() - MAX_LISTED);
            }
            terminal::warning(format!(
                "the bundle differs from your program in {}\n{lines}\
                 it may behave differently there: test it with care, or write that code another way",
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
