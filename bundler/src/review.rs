//! Turns what the transformer found in the kept code into errors and warnings.

use std::fs;

use cpw_bundler_data::WarningKind::{DependsOnHost, MayDiffer, MayNotCompile};
use cpw_bundler_data::{JudgeProfile, Place, Result, Warning};
use cpw_bundler_transform::{CrateId, Findings, SOLUTION};

use crate::environment::Cargo;
use crate::plan::Crate;

const MAX_LISTED: usize = 12;

/// `crates` are those in the bundle, the solution among them.
pub fn refuse_unbundlable(
    cargo: &mut Cargo,
    crates: &[CrateId],
    findings: &mut Findings,
) -> Result<()> {
    for krate in crates {
        let unit = &cargo.builds.plan[*krate];
        let (package, block) = (&unit.package, findings.foreign_blocks.get(krate));
        let declared = (package.links.as_ref())
            .filter(|_| block.is_some() || cargo.failures.contains_key(krate));
        if let Some(library) = cargo.linked.get(krate).or(declared) {
            return Err(block.cloned().unwrap_or_else(|| links_line(unit)).error(
                format!(
                    "{} links the native library `{library}`, which one Rust file cannot carry",
                    package.name
                ),
                "use a crate that is written in Rust alone, or choose a judge that offers this one",
            ));
        }
    }
    let failure = crates.iter().find_map(|krate| cargo.failures.remove(krate));
    failure.or(findings.failure.take()).map_or(Ok(()), Err)
}

fn links_line(unit: &Crate) -> Place {
    let package = &unit.package;
    let manifest = fs::read_to_string(&package.manifest_path).unwrap_or_default();
    let line = manifest
        .lines()
        .position(|line| line.trim_start().starts_with("links"));
    match (line, unit.build_script()) {
        (None, Some(script)) => Place::new(script, 1),
        _ => Place::new(&package.manifest_path, line.unwrap_or(0) + 1),
    }
}

pub fn warnings(
    cargo: &Cargo,
    crates: &[CrateId],
    findings: &Findings,
    judge: &JudgeProfile,
) -> Vec<Warning> {
    let (plan, edition) = (cargo.builds.plan, cargo.edition);
    let mut warnings = Vec::new();
    let mut warn = |kind, place, text| warnings.push(Warning::new(kind, place, text));
    let count = findings.differences.len();
    let listed = findings.differences.iter().take(MAX_LISTED);
    let mut lines =
        Vec::from_iter(listed.map(|(place, change)| format!("{place}: {}", change.what)));
    lines.extend((count > MAX_LISTED).then(|| format!("and {} more", count - MAX_LISTED)));
    if count > 0 {
        let heading =
            format!("kept code may behave differently in edition {edition}, the bundle's");
        warn(MayDiffer, None, format!("{heading}\n{}", lines.join("\n")));
    }
    if let Some(place) = findings.type_names.first() {
        let what = "`type_name` spells out a type's path, which differs in a bundle";
        warn(MayDiffer, Some(place.clone()), what.to_owned());
    }
    let target = format!("this machine's target ({})", plan.toolchain.host);
    for &krate in crates {
        let package = &plan[krate].package;
        let name = format!("{} {}", package.name, package.version);
        if let Some(needed) = package.rust_version.as_ref().filter(|_| krate != SOLUTION)
            && let Some(offered) = judge.rust_older_than(&needed.to_string())
        {
            let text = format!(
                "{name} declares Rust {needed} and the judge has {offered}, so it may not compile there\n\
                 after `rustup toolchain install {offered}`, the check finds out"
            );
            warn(MayNotCompile, None, text);
        }
        let mut edges = crates
            .iter()
            .flat_map(|&user| &plan[user].dependencies)
            .filter(|edge| edge.krate == krate);
        if edges.any(|edge| edge.only_on_this_target) {
            let text = format!("{name} is a dependency for {target}; the judge's may need another");
            warn(DependsOnHost, None, text);
        }
        if findings.probed.contains(&krate) {
            let text =
                format!("kept code of {name} rests on what its build script found for {target}");
            warn(DependsOnHost, None, text);
        }
        if cargo.unchecked.contains(&krate) {
            let text = format!(
                "{name} uses what edition {edition} lacks, so not all of its differences could be looked for"
            );
            warn(MayDiffer, Some(Place::new(&plan[krate].root, 1)), text);
        }
    }
    warnings
}
