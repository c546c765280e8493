//! The size of ordinary programs' bundles, the wait for one, and how that grows with a library.

use std::fmt::Write;
use std::process::Command;

use anyhow::Result;

use crate::support::Sandbox;
use crate::timing::{Report, Target, race, run, time, usage_of_cpw};

pub const MANIFEST: &str = "[package]\nname = 'programs'\nversion = '0.0.0'\nedition = '2021'\n[workspace]\n[dependencies]\n";

const ACL: &str = "ac-library-rs = '=0.2.0'\n";

const OTHER_CRATES: &str =
    "itertools = '=0.16.0'\nproconio = { version = '=0.6.0', features = ['derive'] }\n";

/// Each with its limits in bytes, readable and minified.
const PROGRAMS: [(&str, [f64; 2], &str); 4] = [
    (
        "read",
        [22_000.0, 13_500.0],
        include_str!("programs/read.rs"),
    ),
    (
        "fastout",
        [22_000.0, 13_500.0],
        include_str!("programs/fastout.rs"),
    ),
    (
        "iterate",
        [32_000.0, 21_000.0],
        include_str!("programs/iterate.rs"),
    ),
    ("acl", [24_000.0, 15_000.0], include_str!("programs/acl.rs")),
];

fn programs() -> Sandbox {
    let package = Sandbox::building();
    package.write("Cargo.toml", [MANIFEST, ACL, OTHER_CRATES].concat());
    for (name, _, source) in PROGRAMS {
        package.write(format!("src/bin/{name}.rs"), source);
    }
    package
}

pub fn bundle(package: &Sandbox, name: &str) -> Command {
    package.command(&[
        "bundle",
        "--manifest-path=Cargo.toml",
        "--no-check",
        "-o",
        "-",
        "--bin",
        name,
    ])
}

pub fn sizes(report: &mut Report) -> Result<()> {
    let package = programs();
    for (name, limits, _) in PROGRAMS {
        for (limit, flag) in limits.into_iter().zip([None, Some("--minify")]) {
            let bytes = run(bundle(&package, name).args(flag))?.len();
            let label = format!("{name} {}", flag.unwrap_or_default());
            report.figure(&label, bytes as f64, " B", Target::AtMost(limit));
        }
    }
    Ok(())
}

/// Needs `cargo install cargo-equip --version 0.20.1 --locked`.
pub fn speed(report: &mut Report) -> Result<()> {
    let package = programs();
    // cargo-equip would load proconio's procedural macros, which fails on Rust 1.95.
    package.write("Cargo.toml", [MANIFEST, ACL].concat());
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
