//! The crate graph. Packages and their edges come from `cargo metadata`. It merges features across
//! the workspace, so those come from `cargo tree`, which resolves them as a build does and
//! compiles nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::cache::{self, Stamps};
use super::toolchain::{Toolchain, cargo, text_of};
use super::{Crate, CrateId, Dependency, Package, Plan, Program};
use crate::Edition;
use crate::error::{Error, Result};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Described>,
    resolve: Resolve,
    workspace_root: PathBuf,
    workspace_default_members: Vec<String>,
}

#[derive(Deserialize)]
struct Described {
    #[serde(flatten)]
    package: Package,
    targets: Vec<CargoTarget>,
    features: BTreeMap<String, Vec<String>>,
    default_run: Option<String>,
}

#[derive(Deserialize)]
struct CargoTarget {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    edition: Edition,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
    root: Option<String>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    name: String,
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    kind: Option<String>,
    target: Option<String>,
}

pub fn ask_cargo(manifest: &Path, is_example: bool, features: &[String]) -> Result<Plan> {
    let folder = manifest.parent().unwrap_or(Path::new("."));
    let toolchain = Toolchain::find(folder)?;
    let metadata = metadata(manifest, &toolchain, features)?;
    let own = metadata.own_package(manifest)?;
    let tree = text_of(
        cargo("tree", &own.package.manifest_path)
            .args(["--offline", "--prefix=none", "--format={p}|{f}"])
            .args(["--edges=normal,no-proc-macro", "--package", &own.package.id])
            .args(is_example.then_some("--edges=dev"))
            .arg(format!("--features={}", features.join(","))),
    )?;
    let kind = if is_example { "example" } else { "bin" };
    let programs = own.targets.iter().filter(|target| target.is(kind));
    let programs = programs.map(|target| Program {
        name: target.name.clone(),
        root: target.src_path.clone(),
        edition: target.edition,
        required_features: target.required_features.clone(),
    });
    let root = &metadata.workspace_root;
    let mut inputs = toolchain.files(folder);
    inputs.extend([root.join("Cargo.toml"), root.join("Cargo.lock")]);
    for local in metadata.packages.iter().filter(|p| p.package.is_local()) {
        inputs.push(local.package.manifest_path.clone());
        inputs.push(local.package.folder().join("build.rs"));
    }
    if own.library().is_none() {
        inputs.push(own.package.folder().join("src/lib.rs"));
    }
    Ok(Plan {
        crates: metadata.crates(own, &tree, is_example),
        cache: cache::folder(root),
        workspace_root: root.clone(),
        toolchain,
        programs: programs.collect(),
        default_run: own.default_run.clone(),
        required_features: features.to_vec(),
        is_example,
        inputs: Stamps::of(inputs),
        program: String::new(),
    })
}

/// Goes online only when cargo has yet to download a package.
fn metadata(manifest: &Path, toolchain: &Toolchain, features: &[String]) -> Result<Metadata> {
    let ask = |network: Option<&str>| {
        text_of(
            cargo("metadata", manifest)
                .args(["--format-version=1", "--filter-platform", &toolchain.host])
                .arg(format!("--features={}", features.join(",")))
                .args(network),
        )
    };
    let json = ask(Some("--offline")).or_else(|_| ask(None))?;
    serde_json::from_str(&json)
        .map_err(|error| Error::Setup(format!("cannot read `cargo metadata`: {error}")))
}

impl Metadata {
    fn package(&self, id: &str) -> Option<&Described> {
        self.packages.iter().find(|found| found.package.id == id)
    }

    /// The manifest's package or, for a bare workspace, its only member with a binary.
    fn own_package(&self, manifest: &Path) -> Result<&Described> {
        let ids = match &self.resolve.root {
            Some(root) => std::slice::from_ref(root),
            None => &self.workspace_default_members,
        };
        let mut members: Vec<_> = ids.iter().filter_map(|id| self.package(id)).collect();
        if members.len() > 1 {
            members.retain(|member| member.targets.iter().any(|target| target.is("bin")));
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
    fn crates(&self, own: &Described, tree: &str, is_example: bool) -> Vec<Crate> {
        let mut crates = vec![own.as_crate(&own.targets[0], tree)];
        crates[0].is_procedural = false;
        if let Some(library) = own.library() {
            crates.push(own.as_crate(library, tree));
            let name = crates[1].name.clone();
            crates[0].dependencies.push(Dependency {
                name,
                krate: CrateId(1),
                only_on_this_target: false,
            });
        }
        let mut next = 0;
        while let Some(current) = crates.get(next) {
            let is_node = |node: &&Node| node.id == current.package.id && !current.is_procedural;
            let node = self.resolve.nodes.iter().find(is_node);
            for edge in node.into_iter().flat_map(|node| &node.deps) {
                let applies = |edge: &&EdgeKind| match edge.kind.as_deref() {
                    None => true,
                    Some(kind) => kind == "dev" && is_example && next == 0,
                };
                let kinds: Vec<_> = edge.dep_kinds.iter().filter(applies).collect();
                let Some(found) = self.package(&edge.pkg).filter(|_| !kinds.is_empty()) else {
                    continue;
                };
                let is_built = found.features_in(tree).is_some();
                let Some(library) = found.library().filter(|t| is_built || t.is("proc-macro"))
                else {
                    continue;
                };
                let known = crates[1..].iter().position(|c| c.package.id == edge.pkg);
                let krate = CrateId(known.map_or(crates.len(), |index| index + 1));
                if known.is_none() {
                    crates.push(found.as_crate(library, tree));
                }
                crates[next].dependencies.push(Dependency {
                    name: edge.name.clone(),
                    krate,
                    only_on_this_target: kinds.iter().all(|kind| kind.target.is_some()),
                });
            }
            next += 1;
        }
        crates
    }
}

impl CargoTarget {
    fn is(&self, kind: &str) -> bool {
        self.kind.iter().any(|own| own == kind)
    }
}

impl Described {
    fn library(&self) -> Option<&CargoTarget> {
        let kinds = ["lib", "rlib", "dylib", "proc-macro"];
        self.targets
            .iter()
            .find(|t| kinds.iter().any(|kind| t.is(kind)))
    }

    /// Reads this package's line of the tree: `name v1.2.3 (path, if local)|feature,feature`.
    fn features_in(&self, tree: &str) -> Option<Vec<String>> {
        let label = format!("{} v{}", self.package.name, self.package.version);
        let path = format!(" ({})", self.package.folder().display());
        let lines = tree.lines().filter_map(|line| {
            let (origin, features) = line.strip_prefix(&label)?.rsplit_once('|')?;
            (origin.is_empty() || origin.starts_with(' ')).then_some((origin, features))
        });
        let expected = if self.package.is_from_registry() {
            ""
        } else {
            &path
        };
        let (_, features) = lines.min_by_key(|&(origin, _)| origin != expected)?;
        let features = features.trim_end_matches(" (*)").split(',');
        Some(
            features
                .filter(|f| !f.is_empty())
                .map(str::to_owned)
                .collect(),
        )
    }

    fn as_crate(&self, target: &CargoTarget, tree: &str) -> Crate {
        let script = self.targets.iter().find(|t| t.is("custom-build"));
        Crate {
            package: Package {
                build_script: script.map(|script| script.src_path.clone()),
                default_features: self.default_features(),
                ..self.package.clone()
            },
            name: target.name.replace('-', "_"),
            root: target.src_path.clone(),
            edition: target.edition,
            is_procedural: target.is("proc-macro"),
            features: self.features_in(tree).unwrap_or_default(),
            dependencies: Vec::new(),
        }
    }

    fn default_features(&self) -> Vec<String> {
        let mut found = vec!["default".to_owned()];
        let mut next = 0;
        while let Some(feature) = found.get(next) {
            for implied in self.features.get(feature).into_iter().flatten() {
                let name = implied.split('/').next().unwrap_or_default().to_owned();
                if !found.contains(&name) {
                    found.push(name);
                }
            }
            next += 1;
        }
        found
    }
}
