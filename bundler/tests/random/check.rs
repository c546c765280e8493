//! Holds a package's bundle against cargo's build of it: by its output, and by its code.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use cpw_bundler::{Request, SameCode};

use crate::model::UNCALLED;

pub enum Outcome {
    Same,
    RefusedByCargo,
}

/// The generator does not know every name that rustc finds ambiguous or private.
const REFUSALS: [&str; 2] = ["is ambiguous", "is private"];

pub fn bundle_behaves_the_same(folder: &Path, seed: u64) -> Result<Outcome, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "target"]);
    let expected = match output_of(cargo.current_dir(folder)) {
        Err(error) if REFUSALS.iter().any(|refusal| error.contains(refusal)) => {
            return Ok(Outcome::RefusedByCargo);
        }
        ran => ran.map_err(|error| format!("the generator is at fault: {error}"))?,
    };
    let executable = folder.join(format!("bundle{EXE_SUFFIX}"));
    let mut request = Request::new(folder.join("Cargo.toml"));
    request.judge = toml::from_str("flags = []").unwrap();
    request.minify = seed % 2 == 1;
    request.smallest = seed % 3 == 2;
    request.executable = Some(executable.clone());
    let bundle = cpw_bundler::bundle(&request).map_err(|error| format!("not bundled: {error}"))?;
    fs::write(folder.join("bundle.rs"), &bundle.text).unwrap();
    let got = output_of(&mut Command::new(executable))?;
    if got != expected {
        let mut pairs = got.lines().zip(expected.lines());
        let pair = pairs.find(|(got, expected)| got != expected);
        let (got, expected) = pair.unwrap_or(("more or less", "something"));
        return Err(format!(
            "prints `{got}` where cargo's build prints `{expected}`"
        ));
    }
    // A note tells that too much was dropped, and that keeping more covered it up.
    if bundle.same_code != SameCode::Yes || !bundle.notes.is_empty() {
        return Err(format!(
            "same code: {:?}, {:?}",
            bundle.same_code, bundle.notes
        ));
    }
    if bundle.text.contains(UNCALLED) {
        return Err(format!("keeps `{UNCALLED}`, which nothing calls"));
    }
    Ok(Outcome::Same)
}

fn output_of(command: &mut Command) -> Result<String, String> {
    let output = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        let messages = String::from_utf8_lossy(&output.stderr);
        let start: Vec<_> = messages.lines().take(30).collect();
        return Err(format!(
            "{command:?}: {}\n{}",
            output.status,
            start.join("\n")
        ));
    }
    Ok(String::from_utf8(output.stdout).unwrap())
}
