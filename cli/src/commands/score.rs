//! `cpw score`: a heuristic solution on many inputs, and how it compares with earlier versions.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::Value;

use crate::outcome::Outcome;
use crate::{interrupt, scoring, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its file [default: the solution that was saved last]
    name: Option<String>,
    #[command(flatten)]
    options: scoring::Options,
}

pub fn run(Args { name, options }: Args) -> Result<Outcome> {
    with_document(options.json, |document| {
        scoring::score(document, name.as_deref(), &options, &interrupt::requested)
    })
}

/// With `json`, prints the document that `work` fills in, even if it fails.
pub fn with_document(
    json: bool,
    work: impl FnOnce(&mut Value) -> Result<Outcome>,
) -> Result<Outcome> {
    interrupt::catch();
    let mut document = Value::Null;
    let outcome = work(&mut document);
    if let Err(error) = &outcome {
        document["error"] = format!("{error:#}").into();
    }
    if json {
        terminal::json(&document);
    }
    outcome
}

/// How this process ends, if `score` has started it to help.
pub fn run_as_helper() -> Option<ExitCode> {
    let code = scoring::run_as_helper()?.inspect_err(terminal::error);
    Some(code.unwrap_or(2).into())
}
