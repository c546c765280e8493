//! Looks over what is kept for what stops a bundle, and for what its user should know.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::mem::take;

use quote::ToTokens;
use rustc_hash::FxHashSet;

use crate::edit::line_breaks;
use crate::edition::Change;
use crate::error::{Error, Place, Result};
use crate::load::Cargo;
use crate::plan::{CrateId, Package, Plan, SOLUTION};
use crate::tree::{Kept, Remark, SourceId, Tree};
use crate::{Edition, Judge, Warning, WarningKind, tokens};

/// What kept code has in it.
#[derive(Default)]
pub struct Findings {
    /// Places that mean something else in the bundle's edition.
    pub differences: BTreeSet<(Place, Change)>,
    failure: Option<Error>,
    local_paths: BTreeSet<(Place, String)>,
    type_names: BTreeSet<Place>,
    /// The first `extern` block of each crate.
    foreign_blocks: BTreeMap<CrateId, Place>,
    /// The crates that read what their build scripts found out about this machine's target.
    probed: BTreeSet<CrateId>,
}

pub fn findings(tree: &mut Tree, kept: &Kept) -> Findings {
    let mut found = Findings::default();
    for def in tree.ids().filter(|&def| kept.has(def)) {
        let krate = tree.crate_of(def);
        for remark in take(&mut tree[def].remarks) {
            match remark {
                Remark::Failure(error) => _ = found.failure.get_or_insert(error),
                Remark::LocalPath(place, name) => _ = found.local_paths.insert((place, name)),
                Remark::TypeName(place) => _ = found.type_names.insert(place),
                Remark::ForeignBlock(place) => {
                    _ = found.foreign_blocks.entry(krate).or_insert(place)
                }
                Remark::ReadsProbe => _ = found.probed.insert(krate),
            }
        }
    }
    let mut lines = None;
    let mut is_kept = |source, line| {
        lines
            .get_or_insert_with(|| kept_lines(tree, kept))
            .contains(&(SourceId(source), line))
    };
    for (index, source) in tree.sources.all.iter().enumerate() {
        for difference in &source.differences {
            let line =
                1 + line_breaks(&source.text[..source.text.floor_char_boundary(difference.offset)]);
            if is_kept(index, line) {
                found
                    .differences
                    .insert((Place::new(&source.path, line), difference.change.clone()));
            }
        }
        let probed = source
            .probed_lines
            .iter()
            .filter(|(_, line)| is_kept(index, *line));
        found.probed.extend(probed.map(|&(krate, _)| krate));
    }
    found
}

/// The lines that spell some token of the kept code.
fn kept_lines(tree: &Tree, kept: &Kept) -> FxHashSet<(SourceId, usize)> {
    let mut lines = FxHashSet::default();
    for def in tree.ids().filter(|&def| kept.has(def)) {
        tokens::walk(tree[def].syntax.to_token_stream(), &mut |tokens, at| {
            let (span, mark) = tree.sources.unmarked(tokens[at].span());
            let call = mark.map(|mark| tree.sources.expansions[mark].call_site);
            for span in call.into_iter().chain([span]) {
                lines.extend(
                    (tree.sources.source_of(span)).map(|source| (source, span.start().line)),
                );
            }
        });
    }
    lines
}

/// `crates` are those in the bundle, the solution among them.
pub fn refuse_unbundlable(
    plan: &Plan,
    cargo: &mut Cargo,
    crates: &[CrateId],
    findings: &mut Findings,
) -> Result<()> {
    for krate in crates {
        let (package, block) = (&plan[*krate].package, findings.foreign_blocks.get(krate));
        let declared = (package.links.as_ref())
            .filter(|_| block.is_some() || cargo.failures.contains_key(krate));
        if let Some(library) = cargo.linked.get(krate).or(declared) {
            return Err(block.cloned().unwrap_or_else(|| links_line(package)).error(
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
    plan: &Plan,
    cargo: &Cargo,
    crates: &[CrateId],
    findings: &Findings,
    judge: &Judge,
    edition: Edition,
) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut warn = |kind, text| {
        warnings.push(Warning {
            kind,
            place: None,
            text,
        })
    };
    if let Some(place) = findings.type_names.first() {
        let what = "`type_name` spells out a type's path, which differs in a bundle";
        warn(WarningKind::MayDiffer, format!("{place}: {what}"));
    }
    for (place, name) in &findings.local_paths {
        let what = "is a path on this machine; the bundle has \".\" instead";
        warn(
            WarningKind::DependsOnHost,
            format!("{place}: `{name}` {what}"),
        );
    }
    let target = format!("this machine's target ({})", plan.toolchain.host);
    for &krate in crates {
        let package = &plan[krate].package;
        let name = format!("{} {}", package.name, package.version);
        if let Some(needed) = package.rust_version.as_ref().filter(|_| krate != SOLUTION)
            && let Some(offered) = judge.rust_older_than(needed)
        {
            let text = format!(
                "{name} declares Rust {needed} and the judge has {offered}, so it may not compile there\n\
                 after `rustup toolchain install {offered}`, the check finds out"
            );
            warn(WarningKind::MayNotCompile, text);
        }
        let mut edges = crates
            .iter()
            .flat_map(|&user| &plan[user].dependencies)
            .filter(|edge| edge.krate == krate);
        if edges.any(|edge| edge.only_on_this_target) {
            let text = format!("{name} is a dependency for {target}; the judge's may need another");
            warn(WarningKind::DependsOnHost, text);
        }
        if findings.probed.contains(&krate) {
            let what = "rests on what its build script found for";
            warn(
                WarningKind::DependsOnHost,
                format!("kept code of {name} {what} {target}"),
            );
        }
        if cargo.unchecked.contains(&krate) {
            let text = format!(
                "{}: {name} uses what edition {edition} lacks, so not all of its differences could be looked for",
                Place::new(&plan[krate].root, 1),
            );
            warn(WarningKind::MayDiffer, text);
        }
    }
    warnings
}
