//! Asks cargo which crates, editions and features a target is built with.

mod graph;
mod inputs;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use cargo_metadata::Package;
use cpw_builds::Stamps;
use cpw_bundler_data::{Edition, Error, Request, Result, Target};
use cpw_bundler_transform::{CrateId, SOLUTION};
use semver::VersionReq;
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

impl Crate {
    /// Whether it is a path dependency or the user's own, and so may change at any time.
    pub fn is_local(&self) -> bool {
        self.package.source.is_none()
    }

    pub fn is_from_registry(&self) -> bool {
        matches!(&self.package.source, Some(source) if !source.repr.starts_with("git+"))
    }

    /// Its package's.
    pub fn folder(&self) -> &Path {
        let manifest = self.package.manifest_path.as_std_path();
        manifest.parent().unwrap_or(Path::new(""))
    }

    pub fn build_script(&self) -> Option<&Path> {
        let mut targets = self.package.targets.iter();
        let script = targets.find(|target| target.is_custom_build())?;
        Some(script.src_path.as_std_path())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    /// Indexed by [`CrateId`].
    pub crates: Vec<Crate>,
    pub workspace_root: PathBuf,
    pub toolchain: Toolchain,
    /// Holds this plan, and what else is remembered between runs.
    pub cache: PathBuf,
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
                plan.crates[0].edition = graph::edition_of(&program);
                plan.crates[0].root = program.src_path.into();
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
            || self[SOLUTION].package.default_run.is_some()
            || !self[SOLUTION].folder().join("src/bin").exists();
        is_settled
            && self
                .choose(target)
                .is_ok_and(|found| found.src_path.is_file())
    }

    fn choose(&self, target: &Target) -> Result<&cargo_metadata::Target> {
        let package = &self[SOLUTION].package;
        let programs = Vec::from_iter(package.targets.iter().filter(
            |target| match self.is_example {
                true => target.is_example(),
                false => target.is_bin(),
            },
        ));
        let wanted = match target {
            Target::Bin(name) | Target::Example(name) => Some(name),
            Target::Default => package.default_run.as_ref(),
        };
        let found = match (wanted, &programs[..]) {
            (Some(name), programs) => programs.iter().find(|program| program.name == *name),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        found.copied().ok_or_else(|| {
            let kind = if self.is_example { "example" } else { "binary" };
            let cause = match wanted {
                Some(name) => format!("has no {kind} named `{name}`"),
                None if programs.is_empty() => "has no binary".to_owned(),
                None => "has several binaries".to_owned(),
            };
            let names: Vec<_> = programs.iter().take(12).map(|p| &*p.name).collect();
            let way_out = match programs.len() {
                0 => "choose a program with --bin NAME or --example NAME".to_owned(),
                _ => format!("choose one with {} NAME: {}", self.flag(), names.join(", ")),
            };
            Error::Setup(format!("{} {cause}\n{way_out}", package.manifest_path))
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
        match root.strip_prefix(&self.workspace_root) {
            Ok(short) if krate == SOLUTION => short.into(),
            _ => root.clone(),
        }
    }
}

fn find_manifest(given: &Path) -> Result<PathBuf> {
    let file = match given.is_dir() {
        true => given.join("Cargo.toml"),
        false => given.to_owned(),
    };
    match std::path::absolute(&file) {
        Ok(path) if path.is_file() => Ok(path),
        _ => Err(Error::Setup(format!(
            "{} does not exist\ngive the path of a Cargo.toml",
            file.display()
        ))),
    }
}
