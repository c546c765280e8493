//! Compares a package's bundles with cargo's build of it.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Command;

use cpw_bundler::Request;

use crate::model::UNCALLED;

pub fn bundles_behave_the_same(folder: &Path, edition: u32) -> Result<(), String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "target"]);
    let expected = output_of(cargo.current_dir(folder))
        .map_err(|error| format!("the generator is at fault: {error}"))?;
    for (name, minify) in [("readable", false), ("minified", true)] {
        check_bundle(folder, edition, name, minify, &expected)
            .map_err(|error| format!("{name}.rs: {error}"))?;
    }
    Ok(())
}

fn check_bundle(
    folder: &Path,
    edition: u32,
    name: &str,
    minify: bool,
    expected: &str,
) -> Result<(), String> {
    // With no executable asked for, the bundler cannot cover up a wrong cut by keeping more.
    let mut request = Request::new(folder.join("Cargo.toml"));
    request.minify = minify;
    let bundle = cpw_bundler::bundle(&request).map_err(|error| format!("not bundled: {error}"))?;
    let source = format!("{name}.rs");
    fs::write(folder.join(&source), &bundle.text).unwrap();
    let mut rustc = Command::new("rustc");
    output_of(
        rustc
            .args([&source, "--edition", &edition.to_string()])
            .current_dir(folder),
    )?;
    let got = output_of(&mut Command::new(
        folder.join(format!("{name}{EXE_SUFFIX}")),
    ))?;
    if got != expected {
        let same = got
            .lines()
            .zip(expected.lines())
            .take_while(|(got, expected)| got == expected)
            .count();
        let [got, expected] =
            [&got, expected].map(|text| text.lines().nth(same).unwrap_or("no more"));
        return Err(format!(
            "prints `{got}` where cargo's build prints `{expected}`"
        ));
    }
    if bundle.text.contains(UNCALLED) {
        return Err(format!("keeps `{UNCALLED}`, which nothing calls"));
    }
    Ok(())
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
