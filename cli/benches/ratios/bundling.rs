//! The wait for a bundle, and how it grows with a library and with unused dependencies.

use std::fmt::Write;
use std::process::Command;

use anyhow::Result;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, time, usage_of_cpw};

pub const MANIFEST: &str = "[package]\nname = 'programs'\nversion = '0.0.0'\nedition = '2021'\n[workspace]\n[dependencies]\n";

const ACL: &str = "ac-library-rs = '=0.2.0'\n";

/// Large ones, with build scripts and procedural macros among their own dependencies.
const UNUSED: &str =
    "num-bigint = '=0.4.8'\npathfinding = '4'\nrand = '=0.9.5'\nregex = '=1.13.2'\n";

fn acl(other_dependencies: &str) -> Sandbox {
    let package = Sandbox::empty();
    package.write("Cargo.toml", [MANIFEST, ACL, other_dependencies].concat());
    package.write("src/bin/acl.rs", include_str!("programs/acl.rs"));
    package
}

pub fn checked_bundle(package: &Sandbox, name: &str) -> Command {
    package.command(&["bundle", "--manifest-path=.", "-o-", "--bin", name])
}

pub fn bundle(package: &Sandbox, name: &str) -> Command {
    let mut command = checked_bundle(package, name);
    command.arg("--no-check");
    command
}

pub fn unused_dependencies(report: &mut Report) -> Result<()> {
    let (with, without) = (acl(UNUSED), acl(""));
    for (label, flag) in [("unchecked", Some("--no-check")), ("checked", None)] {
        let wait = |package| time(checked_bundle(package, "acl").args(flag));
        let [with, without] = race(10, [&mut || wait(&with), &mut || wait(&without)])?;
        let label = format!("acl, {label}: with unused crates / without");
        report.ratio(&label, with, without, Target::AtMost(1.15));
    }
    Ok(())
}

/// Needs `cargo install cargo-equip --version 0.20.1 --locked`.
pub fn speed(report: &mut Report) -> Result<()> {
    let package = acl("");
    let mut equip = package.program("cargo");
    equip.args(["equip", "--no-check", "--bin", "acl"]);
    let mut ours = bundle(&package, "acl");
    let [theirs, ours] = race(12, [&mut || time(&mut equip), &mut || time(&mut ours)])?;
    report.ratio(
        "acl: cargo equip / cpw bundle",
        theirs,
        ours,
        Target::AtLeast(3.0),
    );
    Ok(())
}

pub fn growth(report: &mut Report) -> Result<()> {
    let [small, large] = [10_000, 100_000].map(large_library);
    let (mut first, mut second) = (bundle(&small, "programs"), bundle(&large, "programs"));
    let [short, long] = race(5, [&mut || time(&mut first), &mut || time(&mut second)])?;
    // Ten times the lines; the margin is for the caches that the larger one outgrows.
    let linear = Target::AtMost(13.0);
    report.ratio("time, 100,000 lines / 10,000", long, short, linear);
    let [less, more] = [peak_megabytes(&small)?, peak_megabytes(&large)?];
    let unit = format!("×  ({more:.0} MB / {less:.0} MB)");
    report.figure("memory, 100,000 lines / 10,000", more / less, &unit, linear);
    Ok(())
}

fn peak_megabytes(package: &Sandbox) -> Result<f64> {
    let args = ["bundle", "--no-check", "-o", "-", "--manifest-path"];
    // The first run waits for cargo, whose memory would count.
    usage_of_cpw(&args, package)?;
    Ok(usage_of_cpw(&args, package)?.memory as f64 / 1e6)
}

/// A library whose modules all see each other through a prelude, and a program that reaches half
/// of each.
fn large_library(lines: usize) -> Sandbox {
    let package = Sandbox::empty();
    let module = include_str!("programs/module.rs.txt");
    let (mut root, mut prelude, mut main) = (String::new(), String::new(), String::new());
    for index in 0..lines / module.lines().count() {
        let text = module
            .replace("THIS", &index.to_string())
            .replace("PARENT", &(index / 2).to_string());
        package.write(format!("src/part{index}.rs"), text);
        let _ = writeln!(root, "pub mod part{index};");
        let _ = writeln!(prelude, "pub use crate::part{index}::*;");
        let _ = writeln!(main, "println!(\"{{}}\", solve{index}(3));");
    }
    package.write("Cargo.toml", MANIFEST);
    package.write(
        "src/lib.rs",
        format!("{root}pub mod prelude {{\n{prelude}}}\n"),
    );
    package.write(
        "src/main.rs",
        format!("use programs::prelude::*;\nfn main() {{\n{main}}}\n"),
    );
    package
}
