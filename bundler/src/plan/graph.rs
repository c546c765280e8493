//! The crate graph. Packages and their edges come from `cargo metadata`. It merges features across
//! the workspace, so those come from `cargo tree`, which resolves them as a build does and
//! compiles nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cargo_metadata::{DepKindInfo, DependencyKind, Metadata, NodeDep, Package, Target};
use cpw_builds::Stamps;
use cpw_bundler_data::{Edition, Error, Result};
use cpw_bundler_transform::CrateId;

use super::{Crate, Dependency, Plan};
use crate::cache;
use crate::toolchain::{Toolchain, cargo, text_of};

/// `features` are cargo's arguments for them.
pub fn ask_cargo(manifest: &Path, is_example: bool, features: &[String]) -> Result<Plan> {
    let toolchain = Toolchain::find(manifest.parent().unwrap_or(Path::new(".")))?;
    let metadata = metadata(manifest, &toolchain, features)?;
    let root_package = root_package_of(&metadata, manifest)?;
    let tree = text_of(
        cargo("tree", root_package.manifest_path.as_ref())
            .args(["--offline", "--prefix=none", "--format={p}|{f}"])
            .args([
                "--edges=normal,no-proc-macro",
                "--package",
                &root_package.id.repr,
            ])
            .args(is_example.then_some("--edges=dev"))
            .args(features),
    )?;
    let root = PathBuf::from(&metadata.workspace_root);
    let mut inputs = toolchain.files();
    inputs.extend([root.join("Cargo.toml"), root.join("Cargo.lock")]);
    for local in metadata.packages.iter().filter(|p| p.source.is_none()) {
        inputs.push(local.manifest_path.clone().into());
        inputs.push(local.manifest_path.with_file_name("build.rs").into());
    }
    if library(root_package).is_none() {
        let source = root_package.manifest_path.with_file_name("src/lib.rs");
        inputs.push(source.into());
    }
    Ok(Plan {
        crates: crates(&metadata, root_package, &tree, is_example),
        cache: cache::folder(metadata.target_directory.as_ref()),
        workspace_root: root,
        toolchain,
        feature_flags: features.to_vec(),
        is_example,
        stamps: Stamps::of(inputs),
        inputs: Default::default(),
        program: String::new(),
        variables: BTreeMap::new(),
    })
}

/// Goes online only when cargo has yet to download a package.
fn metadata(manifest: &Path, toolchain: &Toolchain, features: &[String]) -> Result<Metadata> {
    let ask = |network: Option<&str>| {
        text_of(
            cargo("metadata", manifest)
                .args(["--format-version=1", "--filter-platform", &toolchain.host])
                .args(features)
                .args(network),
        )
    };
    let json = ask(Some("--offline")).or_else(|_| ask(None))?;
    serde_json::from_str(&json)
        .map_err(|error| Error::Setup(format!("cannot read `cargo metadata`: {error}")))
}

/// The manifest's package or, for a bare workspace, its only member with a binary.
fn root_package_of<'m>(metadata: &'m Metadata, manifest: &Path) -> Result<&'m Package> {
    let mut members = match metadata.root_package() {
        Some(root) => vec![root],
        None => metadata.workspace_default_packages(),
    };
    if members.len() > 1 {
        members.retain(|member| member.targets.iter().any(Target::is_bin));
    }
    match members[..] {
        [only] => Ok(only),
        _ => Err(Error::Setup(format!(
            "{} is a workspace, not a package\ngive the Cargo.toml of the member to bundle",
            manifest.display()
        ))),
    }
}

/// The program, whose own name and file are filled in later, then the libraries it can reach.
fn crates(metadata: &Metadata, root_package: &Package, tree: &str, is_example: bool) -> Vec<Crate> {
    let mut crates = vec![as_crate(root_package, &root_package.targets[0], tree)];
    crates[0].is_procedural = false;
    if let Some(library) = library(root_package) {
        crates.push(as_crate(root_package, library, tree));
        let name = crates[1].name.clone();
        crates[0].dependencies.push(Dependency {
            name,
            krate: CrateId(1),
            only_on_this_target: false,
            requirement: Default::default(),
            features: Vec::new(),
        });
    }
    let mut next = 0;
    while let Some(current) = crates.get(next) {
        let dependent = &metadata[&current.package.id];
        let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let node = nodes.find(|node| node.id == dependent.id);
        for edge in node.into_iter().flat_map(|node| &node.deps) {
            let applies = |edge: &&DepKindInfo| match edge.kind {
                DependencyKind::Normal => true,
                kind => kind == DependencyKind::Development && is_example && next == 0,
            };
            let kinds: Vec<_> = edge.dep_kinds.iter().filter(applies).collect();
            let found = &metadata[&edge.pkg];
            let Some(library) = library(found).filter(|_| !kinds.is_empty()) else {
                continue;
            };
            if crates[next].is_procedural {
                let pair = (edge.name.clone(), edge.pkg.repr.clone());
                crates[next].macro_dependencies.push(pair);
            } else if library.is_proc_macro() || features_in(found, tree).is_some() {
                let known = (crates[1..].iter()).position(|c| c.package.id == edge.pkg);
                let krate = CrateId(known.map_or(crates.len(), |index| index + 1));
                if known.is_none() {
                    crates.push(as_crate(found, library, tree));
                }
                crates[next].dependencies.push(Dependency {
                    name: edge.name.clone(),
                    krate,
                    only_on_this_target: kinds.iter().all(|kind| kind.target.is_some()),
                    requirement: (entries(dependent, edge, found).next())
                        .map(|entry| entry.req.clone())
                        .unwrap_or_default(),
                    features: switched_on(dependent, edge, found),
                });
            }
        }
        next += 1;
    }
    crates
}

pub fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
}

fn library(package: &Package) -> Option<&Target> {
    package.targets.iter().find(|target| is_library(target))
}

pub fn edition_of(target: &Target) -> Edition {
    serde_json::from_value(target.edition.as_str().into()).unwrap_or(Edition::E2024)
}

/// What the dependent's manifest says of an edge.
fn entries<'d>(
    dependent: &'d Package,
    edge: &NodeDep,
    found: &Package,
) -> impl Iterator<Item = &'d cargo_metadata::Dependency> {
    dependent.dependencies.iter().filter(|entry| {
        let is_meant = (entry.rename.as_ref()).is_none_or(|key| key.replace('-', "_") == edge.name);
        entry.name == *found.name && entry.kind == DependencyKind::Normal && is_meant
    })
}

/// The features of `found` that its entry in the dependent's manifest, or a feature there, names.
fn switched_on(
    dependent: &Package,
    edge: &NodeDep,
    found: &Package,
) -> Vec<(Option<String>, String)> {
    let mut features = Vec::new();
    for entry in entries(dependent, edge, found) {
        let key = entry.rename.as_ref().unwrap_or(&entry.name);
        features.extend(entry.features.iter().map(|name| (None, name.clone())));
        for (feature, implied) in &dependent.features {
            let theirs = implied.iter().filter_map(|text| text.split_once('/'));
            let theirs = theirs.filter(|(name, _)| name.trim_end_matches('?') == key);
            features.extend(theirs.map(|(_, name)| (Some(feature.clone()), name.to_owned())));
        }
    }
    features
}

/// Reads a package's line of the tree: `name v1.2.3 (path, if local)|feature,feature`.
fn features_in(package: &Package, tree: &str) -> Option<Vec<String>> {
    let label = format!("{} v{}", package.name, package.version);
    let lines = tree.lines().filter_map(|line| {
        let (origin, features) = line.strip_prefix(&label)?.rsplit_once('|')?;
        (origin.is_empty() || origin.starts_with(' ')).then_some((origin, features))
    });
    let expected = match &package.source {
        Some(_) => String::new(),
        None => format!(" ({})", package.manifest_path.parent()?),
    };
    let (_, features) = lines.min_by_key(|&(origin, _)| origin != expected)?;
    let features = features.trim_end_matches(" (*)").split_terminator(',');
    Some(features.map(str::to_owned).collect())
}

fn as_crate(package: &Package, target: &Target, tree: &str) -> Crate {
    Crate {
        package: package.clone(),
        name: target.name.replace('-', "_"),
        root: target.src_path.clone().into(),
        edition: edition_of(target),
        is_procedural: target.is_proc_macro(),
        features: features_in(package, tree).unwrap_or_default(),
        dependencies: Vec::new(),
        macro_dependencies: Vec::new(),
    }
}
