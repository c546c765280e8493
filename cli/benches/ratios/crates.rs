//! What one call into each of other common crates costs a bundle, which must print what cargo's
//! build prints, and what abridging leaves of it, which must be the same code.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::bundling::{MANIFEST, bundle};
use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time};

#[derive(Deserialize)]
struct Program {
    dependencies: String,
    main: String,
    /// Whether abridging must make it fit Codeforces, and soon.
    #[serde(default)]
    must_fit: bool,
}

pub fn one_call_each(report: &mut Report) -> Result<()> {
    let programs: BTreeMap<String, Program> = toml::from_str(include_str!("programs/crates.toml"))?;
    for (
        name,
        Program {
            dependencies,
            main,
            must_fit,
        },
    ) in programs
    {
        let package = Sandbox::building();
        package.write("Cargo.toml", [MANIFEST, &dependencies].concat());
        package.write(
            format!("src/bin/{name}.rs"),
            format!("fn main() {{\n{main}\n}}\n"),
        );
        let expected = run(package.program("cargo").args(["run", "--quiet"]))?;

        let text = run(&mut bundle(&package, &name))?;
        package.write("bundle.rs", &text);
        let flags = ["--edition=2021", "bundle.rs", "-o", "bundle.exe"];
        run(package.program("rustc").args(flags))?;
        let printed = run(&mut Command::new(package.path("bundle.exe")))?;
        ensure!(
            printed == expected,
            "the bundle of {name} behaves differently"
        );

        let minified = run(bundle(&package, &name).arg("--minify"))?.len();
        let [wait] = race(3, [&mut || time(&mut bundle(&package, &name))])?;
        let rest = format!(" B, minified {minified} B  ({wait:.1?})");
        report.figure(&name, text.len() as f64, &rest, Target::None);

        let at_most = |limit| {
            if must_fit {
                Target::AtMost(limit)
            } else {
                Target::None
            }
        };
        let started = Instant::now();
        let abridged = run(bundle(&package, &name).args(["--smallest", "--minify"]))?;
        let wait = started.elapsed().as_secs_f64();
        report.figure(
            "  --smallest --minify",
            abridged.len() as f64,
            " B",
            at_most(65_535.0),
        );
        report.figure("  its wait", wait, " s", at_most(10.0));
        package.write("bundle.rs", &abridged);
        run(&mut package.command(&["bundle", "--manifest-path=.", "--verify=bundle.rs"]))?;
    }
    Ok(())
}
