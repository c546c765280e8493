//! Asks cargo which crates, editions and features a target is built with.

mod graph;
mod inputs;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cpw_builds::Stamps;
use cpw_bundler_data::{Edition, Error, Request, Result, Target};
use cpw_bundler_transform::{CrateId, SOLUTION};
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};

pub use graph::is_library;

use crate::cache;
use crate::toolchain::{self, Toolchain};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Crate {
    pub package: Package,
    /// The name that rustc knows it by.
    pub name: String,
    pub root: PathBuf,
    pub edition: Edition,
    pub is_procedural: bool,
    pub features: Vec<String>,
    pub dependencies: Vec<Dependency>,
    /// What a procedural macro's own code uses: the name, and the package's id.
    pub macro_dependencies: Vec<(String, String)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dependency {
    /// The name that the dependent's code uses.
    pub name: String,
    pub krate: CrateId,
    pub only_on_this_target: bool,
    /// The versions that the dependent's manifest asks for.
    pub requirement: VersionReq,
    /// Its features that the dependent switches on: always, or through a feature of its own.
    pub features: Vec<(Option<String>, String)>,
}

/// A package as `cargo metadata` describes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: Version,
    pub manifest_path: PathBuf,
    pub source: Option<String>,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub license_file: Option<PathBuf>,
    pub description: Option<String>,
    pub homepage: Option<String>,
    pub repository: Option<String>,
    pub readme: Option<String>,
    pub rust_version: Option<String>,
    pub links: Option<String>,
    pub build_script: Option<PathBuf>,
    /// Its `[features]` table.
    pub features: BTreeMap<String, Vec<String>>,
}

impl Package {
    /// Whether it is a path dependency or the user's own, and so may change at any time.
    pub fn is_local(&self) -> bool {
        self.source.is_none()
    }

    pub fn is_from_registry(&self) -> bool {
        (self.source.as_ref()).is_some_and(|source| !source.starts_with("git+"))
    }

    pub fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(Path::new(""))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Program {
    name: String,
    root: PathBuf,
    edition: Edition,
    required_features: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Indexed by [`CrateId`].
    pub crates: Vec<Crate>,
    pub workspace_root: PathBuf,
    pub toolchain: Toolchain,
    /// Holds this plan, and what else is remembered between runs.
    pub cache: PathBuf,
    /// The package's binaries, or its examples.
    programs: Vec<Program>,
    default_run: Option<String>,
    /// The arguments that tell cargo which features to switch on.
    pub feature_flags: Vec<String>,
    is_example: bool,
    /// The files that the plan was read from.
    pub stamps: Stamps,
    #[serde(skip)]
    inputs: Mutex<inputs::Inputs>,
    #[serde(skip)]
    pub program: String,
    /// From the `[env]` table of cargo's configuration.
    #[serde(skip)]
    variables: BTreeMap<String, String>,
}

impl std::ops::Index<CrateId> for Plan {
    type Output = Crate;

    fn index(&self, krate: CrateId) -> &Crate {
        &self.crates[krate.0]
    }
}

impl Plan {
    pub fn new(request: &Request) -> Result<Self> {
        let (manifest, target) = (find_manifest(&request.manifest)?, &request.target);
        let is_example = matches!(target, Target::Example(_));
        // cargo itself will say what is wrong with its configuration.
        let config = cargo_config2::Config::load_with_cwd(manifest.with_file_name("")).ok();
        let chosen = config
            .as_ref()
            .and_then(|config| config.build.target_dir.clone());
        // Only cargo knows which folder above is the workspace.
        let targets = match &chosen {
            Some(folder) => vec![folder.clone()],
            None => Vec::from_iter(manifest.ancestors().skip(1).map(|up| up.join("target"))),
        };
        let mut required = Vec::new();
        loop {
            let named = [&request.features[..], &required].concat().join(",");
            let mut features = vec![format!("--features={named}")];
            features
                .extend((request.no_default_features).then(|| "--no-default-features".to_owned()));
            let key = (
                &manifest,
                is_example,
                &features,
                toolchain::VARIABLES.map(std::env::var_os),
            );
            let file = cache::file_name("plan", &key);
            let remembered = (targets.iter())
                .find_map(|target| cache::read::<Plan>(&cache::folder(target).join(&file)))
                .filter(|plan| plan.stamps.are_current() && plan.knows(target));
            let mut plan = match remembered {
                Some(plan) => plan,
                None => {
                    let plan = graph::ask_cargo(&manifest, is_example, &features)?;
                    cache::write(&plan.cache.join(file), &plan);
                    plan
                }
            };
            let program = plan.choose(target)?.clone();
            if program.required_features == required {
                plan.crates[0].name = program.name.replace('-', "_");
                plan.crates[0].root = program.root;
                plan.crates[0].edition = program.edition;
                plan.program = program.name;
                let home = config.as_ref().and_then(|config| config.cargo_home());
                plan.note_files(home.map(|home| home.join("config.toml")).as_deref());
                for (name, set) in config.into_iter().flat_map(|config| config.env) {
                    let value = std::env::var_os(&name).filter(|_| !set.force);
                    let value = value.unwrap_or(set.value).to_string_lossy().into_owned();
                    plan.variables.insert(name, value);
                }
                plan.note_files(plan.stamps.paths());
                let names = toolchain::VARIABLES.map(str::to_owned).into_iter();
                (plan.inputs().variables).extend(names.chain(plan.variables.keys().cloned()));
                return Ok(plan);
            }
            required = program.required_features;
        }
    }

    /// Cargo finds programs by listing folders, so a remembered list may lack one.
    fn knows(&self, target: &Target) -> bool {
        let is_settled = *target != Target::Default
            || self.default_run.is_some()
            || !self[SOLUTION].package.folder().join("src/bin").exists();
        is_settled && self.choose(target).is_ok_and(|found| found.root.is_file())
    }

    fn choose(&self, target: &Target) -> Result<&Program> {
        let wanted = match target {
            Target::Bin(name) | Target::Example(name) => Some(name),
            Target::Default => self.default_run.as_ref(),
        };
        let found = match (wanted, &self.programs[..]) {
            (Some(name), programs) => programs.iter().find(|program| program.name == *name),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        found.ok_or_else(|| {
            let package = &self[SOLUTION].package;
            let kind = if self.is_example { "example" } else { "binary" };
            let cause = match wanted {
                Some(name) => format!("has no {kind} named `{name}`"),
                None if self.programs.is_empty() => "has no binary".to_owned(),
                None => "has several binaries".to_owned(),
            };
            let names: Vec<_> = self.programs.iter().take(12).map(|p| &*p.name).collect();
            let way_out = match self.programs.len() {
                0 => "choose a program with --bin NAME or --example NAME".to_owned(),
                _ => format!("choose one with {} NAME: {}", self.flag(), names.join(", ")),
            };
            let manifest = package.manifest_path.display();
            Error::Setup(format!("{manifest} {cause}\n{way_out}"))
        })
    }

    pub fn flag(&self) -> &'static str {
        if self.is_example {
            "--example"
        } else {
            "--bin"
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = CrateId> + use<> {
        (0..self.crates.len()).map(CrateId)
    }

    /// A crate and all that it depends on, however indirectly.
    pub fn visible_from(&self, krate: CrateId) -> Vec<CrateId> {
        self.reached(krate, &BTreeSet::new())
    }

    pub fn reached(&self, krate: CrateId, avoided: &BTreeSet<CrateId>) -> Vec<CrateId> {
        let mut found = vec![krate];
        let mut next = 0;
        while let Some(&current) = found.get(next) {
            for dependency in &self[current].dependencies {
                if !found.contains(&dependency.krate) && !avoided.contains(&dependency.krate) {
                    found.push(dependency.krate);
                }
            }
            next += 1;
        }
        found
    }

    /// What rustc's messages and `file!()` call a crate's first file. A program's is named alike
    /// in its bundle.
    pub fn shown_root(&self, krate: CrateId) -> PathBuf {
        let root = &self[krate].root;
        match krate {
            SOLUTION => root
                .strip_prefix(&self.workspace_root)
                .unwrap_or(root)
                .into(),
            _ => root.clone(),
        }
    }
}

fn find_manifest(given: &Path) -> Result<PathBuf> {
    let file = match given.is_dir() {
        true => given.join("Cargo.toml"),
        false => given.to_owned(),
    };
    std::path::absolute(&file)
        .ok()
        .filter(|path| path.is_file())
        .ok_or_else(|| {
            let file = file.display();
            Error::Setup(format!(
                "{file} does not exist\ngive the path of a Cargo.toml"
            ))
        })
}
