//! What one call into each of other common crates costs a bundle, which must print what cargo's
//! build prints.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::bundling::{MANIFEST, bundle};
use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time};

#[derive(Deserialize)]
struct Program {
    dependencies: String,
    main: String,
}

pub fn one_call_each(report: &mut Report) -> Result<()> {
    let programs: BTreeMap<String, Program> = toml::from_str(include_str!("programs/crates.toml"))?;
    for (name, Program { dependencies, main }) in programs {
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
    }
    Ok(())
}
