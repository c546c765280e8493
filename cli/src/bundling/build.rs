//! Calls the bundler. A checked bundle is remembered, with its executable, until an input changes.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{self, Path};
use std::process::Command;
use std::time::{Instant, SystemTime};

use anyhow::{Result, anyhow};
use cpw_builds::Stamps;
use cpw_bundler::{Bundle, Error, Request, SameCode};
use cpw_judge::{Cancelled, Program};
use serde::{Deserialize, Serialize};

use crate::progress::Progress;
use crate::sources::changed_at;
use crate::{files, interrupt, judges, process, terminal};

/// Each has an executable of a few megabytes.
const BUILDS_REMEMBERED: usize = 40;

pub struct Build {
    pub bundle: Bundle,
    /// The bundle, compiled as the judge compiles it.
    pub program: Program,
}

#[derive(Deserialize, Serialize)]
struct Remembered {
    bundle: Bundle,
    inputs: Stamps,
}

pub fn unchecked(request: &Request, cancelled: Cancelled) -> Result<Bundle> {
    let bundle = make(request, cancelled)?;
    report_remarks(&bundle);
    Ok(bundle)
}

pub fn checked(request: &Request, cancelled: Cancelled) -> Result<Build> {
    let folder = files::cache_folder("bundles", identity(request, cancelled)?)?;
    // A `submit` that comes while `watch` is checking waits here, and then reuses that check.
    let _lock = files::lock(&folder, cancelled)?;
    let (record, executable) = (
        folder.join("bundle.json"),
        folder.join(format!("bundle{EXE_SUFFIX}")),
    );
    let bundle = match recall(&record).filter(|_| executable.exists()) {
        Some(bundle) => bundle,
        None => {
            // Another command may be running the old executable, so it is not overwritten.
            let _ = [&record, &executable].map(fs::remove_file);
            forget_oldest(&folder);
            let request = Request {
                executable: Some(executable.clone()),
                ..request.clone()
            };
            let started = SystemTime::now();
            let bundle = make(&request, cancelled)?;
            remember(&record, bundle, started)?
        }
    };
    report_remarks(&bundle);
    let program = Program::pinned(&executable)?.on(judges::platform_of(&request.judge));
    Ok(Build { bundle, program })
}

/// All that decides a bundle, other than files and variables.
fn identity(request: &Request, cancelled: Cancelled) -> Result<impl std::hash::Hash> {
    let manifest = path::absolute(&request.manifest)?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    // rustup picks the toolchain by the folder.
    rustc.arg("-vV").current_dir(
        manifest
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(&manifest),
    );
    let compiler = process::output(&mut rustc, cancelled)?.stdout;
    let cpw = changed_at(&env::current_exe()?);
    Ok((serde_json::to_string(request)?, manifest, compiler, cpw))
}

fn recall(record: &Path) -> Option<Bundle> {
    let Remembered { bundle, inputs } = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    inputs.are_current().then_some(bundle)
}

/// A bundle with a warning is not remembered, since installing a toolchain may lift that.
fn remember(record: &Path, bundle: Bundle, started: SystemTime) -> Result<Bundle> {
    let inputs = Stamps::of(bundle.files.clone()).with_variables(bundle.variables.clone());
    let is_settled = bundle.same_code == SameCode::Yes && bundle.warnings.is_empty();
    let is_reusable =
        is_settled && !bundle.has_unknown_inputs && !inputs.any_touched_since(started);
    let remembered = Remembered { bundle, inputs };
    if is_reusable {
        files::replace(record, serde_json::to_vec(&remembered)?)?;
    }
    Ok(remembered.bundle)
}

fn forget_oldest(newest: &Path) {
    let entries = fs::read_dir(newest.with_file_name(""))
        .into_iter()
        .flatten();
    let mut folders = Vec::from_iter(entries.flatten().map(|entry| entry.path()));
    folders.retain(|folder| folder != newest);
    folders.sort_by_cached_key(|folder| std::cmp::Reverse(changed_at(folder)));
    for folder in folders.iter().skip(BUILDS_REMEMBERED) {
        // A long `score` may still be running its executable, which lies in a folder of its own.
        let _ = ["bundle.json", &format!("bundle{EXE_SUFFIX}"), ".lock"]
            .map(|file| fs::remove_file(folder.join(file)));
        let _ = fs::remove_dir(folder);
    }
}

fn make(request: &Request, cancelled: Cancelled) -> Result<Bundle> {
    with_progress("bundling", request, cancelled, || {
        cpw_bundler::bundle_until(request, cancelled)
    })
}

fn report_remarks(bundle: &Bundle) {
    bundle.notes.iter().for_each(terminal::note);
    bundle.warnings.iter().for_each(terminal::warning);
    for place in &bundle.debug_prints {
        terminal::warning(format!(
            "{place}: a `dbg!` is left in, and takes time on the judge too\ncplib's `debug!` does not"
        ));
    }
}

pub fn with_progress<T>(
    label: &'static str,
    request: &Request,
    cancelled: Cancelled,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T> {
    let (stage, started) = (request.stage.clone(), Instant::now());
    let _progress = Progress::showing(move || {
        let stage = stage.lock().expect("no holder panics");
        let colon = if stage.is_empty() { "" } else { ": " };
        format!("{label}{colon}{stage}  {} s", started.elapsed().as_secs())
    });
    work().map_err(|error| match error {
        _ if cancelled() => interrupt::cancellation(),
        error => anyhow!(error),
    })
}
