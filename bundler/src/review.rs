//! Looks over the kept crates for what stops a bundle, and for what its user should know.

use std::fs;

use crate::Judge;
use crate::error::{Place, Result};
use crate::load::Sources;
use crate::plan::{CrateId, Package, SOLUTION};
use crate::relocate::Findings;

/// What a build script reads to learn which machine it builds for.
const TARGET_PROBES: [&str; 8] = [
    "CARGO_CFG_TARGET",
    "CARGO_CFG_UNIX",
    "CARGO_CFG_WINDOWS",
    "\"TARGET\"",
    "\"HOST\"",
    "target_",
    "cfg!(unix",
    "cfg!(windows",
];

/// `crates` are those in the bundle, the solution among them.
pub fn refuse_unbundlable(
    sources: &mut Sources,
    crates: &[CrateId],
    findings: &Findings,
) -> Result<()> {
    for &krate in crates {
        let (package, loaded) = (&sources.plan[krate].package, sources.loaded(krate));
        let block = findings.foreign_blocks.get(&krate);
        let declared = package
            .links
            .as_ref()
            .filter(|_| block.is_some() || loaded.failure.is_some());
        if let Some(library) = loaded.script.linked_libraries.first().or(declared) {
            return Err(block.cloned().unwrap_or_else(|| links_line(package)).error(
                format!(
                    "{} links the native library `{library}`, which one Rust file cannot carry",
                    package.name
                ),
                "use a crate that is written in Rust alone, or choose a judge that offers this one",
            ));
        }
    }
    let mut loaded = crates
        .iter()
        .filter_map(|krate| sources.crates[krate.0].as_mut()?.failure.take());
    loaded.next().map_or(Ok(()), Err)
}

fn links_line(package: &Package) -> Place {
    let manifest = fs::read_to_string(&package.manifest_path).unwrap_or_default();
    let line = manifest
        .lines()
        .position(|line| line.trim_start().starts_with("links"));
    match (line, &package.build_script) {
        (None, Some(script)) => Place::new(script, 1),
        _ => Place::new(&package.manifest_path, line.unwrap_or(0) + 1),
    }
}

pub fn warnings(
    sources: &Sources,
    crates: &[CrateId],
    findings: &Findings,
    judge: &Judge,
) -> Vec<String> {
    let plan = sources.plan;
    let mut warnings = Vec::new();
    if let Some(place) = findings.type_names.first() {
        warnings.push(format!(
            "{place}: `type_name` spells out a type's path, which differs in a bundle"
        ));
    }
    for (place, name) in &findings.local_paths {
        warnings.push(format!(
            "{place}: `{name}` is a path on this machine; the bundle has \".\" instead"
        ));
    }
    for &krate in crates {
        let (package, host) = (&plan[krate].package, &plan.toolchain.host);
        let name = format!("{} {}", package.name, package.version);
        if let Some(needed) = package.rust_version.as_ref().filter(|_| krate != SOLUTION)
            && let Some(offered) = judge.rust_older_than(needed)
        {
            warnings.push(format!("{name} declares Rust {needed} and the judge has {offered}, so it may not compile there"));
        }
        let mut edges = crates
            .iter()
            .flat_map(|&user| &plan[user].dependencies)
            .filter(|edge| edge.krate == krate);
        if edges.any(|edge| edge.only_on_this_target) {
            warnings.push(format!("{name} is a dependency for this machine's target ({host}); the judge's may need another"));
        }
        if reads_target_probe(sources, krate, findings) {
            warnings.push(format!("kept code of {name} rests on what its build script found for this machine's target ({host})"));
        }
        if sources.loaded(krate).migration.is_unchecked {
            warnings.push(format!(
                "{}: {name} uses what edition {} lacks, so not all of its differences could be looked for",
                Place::new(&plan[krate].root, 1),
                sources.edition
            ));
        }
    }
    warnings
}

/// Whether its build script looks at the target, and kept code reads something that it may set.
fn reads_target_probe(sources: &Sources, krate: CrateId, findings: &Findings) -> bool {
    let script = sources.plan[krate].package.build_script.as_ref();
    let text = script
        .and_then(|path| fs::read_to_string(path).ok())
        .unwrap_or_default();
    let config = sources.config(krate);
    let is_from_script = |name: &str| {
        let is_rustcs = [
            "all", "any", "not", "cfg", "feature", "test", "unix", "windows",
        ]
        .contains(&name);
        let is_named = text
            .split(|c: char| !(c.is_alphanumeric() || c == '_'))
            .any(|word| word == name);
        config.is_set(name, None) || is_named && !is_rustcs && !name.starts_with("target_")
    };
    TARGET_PROBES.iter().any(|probe| text.contains(probe))
        && findings
            .settings_read
            .iter()
            .any(|(reader, name)| *reader == krate && is_from_script(name))
}
