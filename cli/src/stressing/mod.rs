//! Stresses a solution: finds and builds the programs, runs them, shows and saves what comes of it.

mod brute_check;
mod display;
mod explain;
mod options;
mod setup;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, anyhow};
use cpw_judge::stress::{self, CounterExample, Ending, Report, Shrinking, Stress};
use cpw_judge::{Cancelled, Usage, Verdict};
use serde_json::{Value, json};

pub use options::Options;
use setup::Setup;

use crate::diagnosis::Source;
use crate::outcome::Outcome;
use crate::programs::Stamp;
use crate::progress::Progress;
use crate::terminal::{self, STRONG, counted};
use crate::workspace::{Saved, save_case};
use crate::{files, judging};

/// All of `cpw stress`.
pub fn stress(name: Option<&str>, options: &Options, cancelled: Cancelled) -> Result<Outcome> {
    let mut document = json!({"runs": 0, "failure": null});
    let outcome = stress_into(&mut document, name, options, cancelled);
    if let Err(error) = &outcome {
        document["error"] = format!("{error:#}").into();
    }
    if options.json {
        crate::terminal::json(&document);
    }
    outcome
}

/// Prints for people unless JSON is asked for, and fills in `document` either way.
fn stress_into(
    document: &mut Value,
    name: Option<&str>,
    options: &Options,
    cancelled: Cancelled,
) -> Result<Outcome> {
    let setup = Setup::find(name, options, cancelled)?;
    let (label, programs) = (setup.solution.label(), setup.build(cancelled)?);
    let show = |text: String| match options.json {
        true => {}
        false => say!("{text}"),
    };
    let solution = match programs.solution {
        Ok(solution) => solution,
        Err(error) => {
            let verdict = Verdict::CompileError;
            say_err!("{error}");
            show(format!(
                "{STRONG}{label}{STRONG:#}  {}  does not compile",
                judging::badge(verdict)
            ));
            document["failure"] = json!({
                "seed": options.seed, "verdict": verdict, "message": error.plain(),
                "input": "", "expected": "", "actual": "",
            });
            return Ok(Outcome::ProgramAtFault);
        }
    };
    let mut stress = Stress {
        solution,
        generator: programs.generator,
        brute: programs.brute,
        rules: programs.rules,
        first_seed: options.seed,
        rounds: options.runs,
        jobs: options.jobs.unwrap_or_else(judging::cores),
        shrink_time: match options.no_shrink {
            true => Duration::ZERO,
            false => Duration::from_secs_f64(options.shrink_time),
        },
    };
    if stress.brute.is_some() && setup.brute.as_ref() == Some(&setup.solution) {
        terminal::warning(
            "the brute force is compared with itself\n`--brute PATH` names another one",
        );
    } else if stress.brute.is_none() && options.brute.is_some() {
        terminal::warning("`--brute` is not used: the interactor says what is right");
    }

    let (Report { rounds, ending }, most) = run_and_settle(&setup, &mut stress, cancelled)?;
    document["runs"] = rounds.into();
    let seed = options.seed + rounds.saturating_sub(1);
    match ending {
        Ending::Survived | Ending::Cancelled => {
            document["slowest_ms"] = (most.time.as_micros() as f64 / 1000.0).into();
            document["peak_memory_kib"] = (most.memory / 1024).into();
            show(display::passed(&label, options.seed, rounds, most));
            Ok(Outcome::Success)
        }
        Ending::Broken(breakage) => Err(anyhow!(display::blame(&setup, &stress, seed, &breakage))),
        Ending::Refuted(example, shrinking) => {
            // Shown before it is saved, so that a folder which cannot be written loses nothing.
            show(display::failed(&label, seed, &example, shrinking));
            document["failure"] = failure_json(seed, &example, shrinking);
            if example.judgement.verdict == Verdict::WrongAnswer
                && let Some(folder) = &setup.cases
                && let Some(case) = brute_check::case_against_brute(&stress, folder, cancelled)
            {
                terminal::warning(display::wrong_brute_force(&case));
            }
            if let Some(folder) = setup.cases.as_ref().filter(|_| !options.no_save) {
                let (name, expected) = (format!("stress-{seed}"), example.expected.as_deref());
                let saved = save_case(folder, &name, &example.input, expected)?;
                show(display::saving(&saved));
                let (Saved::New(path) | Saved::Already(path)) = &saved;
                document["failure"]["case"] = files::short(path).to_string_lossy().into();
            }
            Ok(Outcome::ProgramAtFault)
        }
    }
}

/// Starts again with the judge's build of the solution, if only the usual one is too slow.
fn run_and_settle(
    setup: &Setup,
    stress: &mut Stress,
    cancelled: Cancelled,
) -> Result<(Report, Usage)> {
    let stamp = Stamp::of(&stress.solution);
    let (mut report, most) = run_with_progress(stress, cancelled)?;
    stamp.check()?;
    if let (Some((workspace, _)), Some(name)) = (&setup.problem, setup.solution.name())
        && let Ending::Refuted(example, _) = &mut report.ending
        // The example stands, even if it cannot be explained.
        && let Ok(Some(program)) = explain::explain(Source { workspace, name }, stress, example, cancelled)
    {
        terminal::note("that build is in time, so the rounds are played with it");
        stress.solution = program;
        return run_with_progress(stress, cancelled);
    }
    Ok((report, most))
}

fn run_with_progress(stress: &Stress, cancelled: Cancelled) -> Result<(Report, Usage)> {
    let passed = |count: u64| match stress.rounds {
        Some(rounds) => format!("{count}/{rounds} rounds passed"),
        None => format!("{count} rounds passed; Ctrl-C stops"),
    };
    let status = Arc::new(Mutex::new(passed(0)));
    let shown = status.clone();
    let _line = Progress::showing(move || shown.lock().unwrap().clone());
    let listen = |news| match news {
        stress::Progress::Passed(count) => *status.lock().unwrap() = passed(count),
        stress::Progress::Shrinking(tokens) => {
            *status.lock().unwrap() =
                format!("it fails; shrinking, now {}", counted(tokens, "token"));
        }
        stress::Progress::SameInputs => terminal::warning(
            "the generator gives every seed the same input\n\
             seed its random numbers with its first argument",
        ),
    };
    Ok(stress.run_measured(&listen, cancelled)?)
}

fn failure_json(seed: u64, example: &CounterExample, shrinking: Shrinking) -> Value {
    let text = String::from_utf8_lossy;
    json!({
        "seed": seed,
        "verdict": example.judgement.verdict,
        "input": text(&example.input),
        "expected": text(example.expected.as_deref().unwrap_or_default()),
        "actual": text(&example.actual),
        "message": example.judgement.reason,
        "shrunk": matches!(shrinking, Shrinking::Done { .. }),
    })
}
