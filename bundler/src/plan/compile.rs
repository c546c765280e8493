//! Compiles the crates that a program uses, each apart and with what cargo resolved for it.
//!
//! rustc is run from here, and not by cargo, because cargo builds every dependency whether it is
//! used or not, trusts timestamps, and cannot build a crate from translated sources.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::cache::{self, Stamps};
use super::{
    CrateId, Dependency, Diagnostics, Plan, Procedural, SOLUTION, ScriptOutput, Toolchain,
    json_lines, search_argument,
};
use crate::Edition;
use crate::error::{Error, Result, failed_to};
use crate::process::{self, output_within};

/// How long one of the user's crates may take, where a procedural macro could hang it.
const MACRO_PATIENCE: Duration = Duration::from_secs(30);

/// What the judge changes about a build.
#[derive(Clone, Debug, Default, Hash)]
pub struct Conditions {
    pub flags: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// The crates that stay imports.
    pub offered: BTreeSet<CrateId>,
}

/// Builds each thing once, and only when it is asked for and not remembered.
pub struct Builds<'a> {
    pub plan: &'a Plan,
    pub toolchain: &'a Toolchain,
    pub conditions: Conditions,
    pub(super) scripts: Mutex<BTreeMap<CrateId, ScriptOutput>>,
    pub(super) macros: Mutex<BTreeMap<CrateId, Procedural>>,
    compiled: Mutex<HashMap<u64, Arc<Mutex<Option<Arc<Compiled>>>>>>,
    /// Held by each running rustc.
    cores: (Mutex<usize>, Condvar),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Product {
    /// Only rustc's messages.
    Messages,
    /// Unoptimised LLVM IR, and what it takes to make a dependent's.
    Ir,
    /// Optimised machine code.
    Linked,
}

/// How to compile one crate.
#[derive(Clone, Debug, Hash)]
pub struct Recipe {
    pub product: Product,
    pub edition: Edition,
    pub flags: Vec<String>,
    /// Every file of the crate, to compile in place of those on disk; or none.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

/// One way to compile each crate of a program.
pub trait Method: Sync {
    /// Tells it from the other methods.
    fn key(&self) -> u64;
    fn recipe(&self, builds: &Builds, krate: CrateId) -> Result<Recipe>;
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Compiled {
    /// What rustc made; the extension varies.
    library: PathBuf,
    /// Changes with all that went into it.
    pub identity: u64,
    pub is_failed: bool,
    /// The files that rustc read.
    pub files: Vec<PathBuf>,
    unused_dependencies: Vec<String>,
    stamps: Stamps,
    /// Those that it loads, and so would link.
    #[serde(skip)]
    pub dependencies: Vec<Arc<Compiled>>,
    #[serde(skip)]
    folders: BTreeSet<PathBuf>,
}

#[derive(Deserialize)]
struct UnusedExterns {
    unused_extern_names: Vec<String>,
}

impl Product {
    pub fn flags(self) -> &'static [&'static str] {
        match self {
            Self::Messages => &["--emit=metadata"],
            Self::Linked => &["--emit=link"],
            Self::Ir => &[
                "--emit=metadata,llvm-ir",
                "-Copt-level=0",
                "-Cno-prepopulate-passes",
                "-Ccodegen-units=1",
                "-Cdebuginfo=line-tables-only",
                "-Csymbol-mangling-version=v0",
            ],
        }
    }
}

impl Compiled {
    pub fn diagnostics(&self) -> Diagnostics {
        Diagnostics::parse(&fs::read(self.library.with_extension("log")).unwrap_or_default())
    }

    pub fn or_error(self: Arc<Self>) -> Result<Arc<Self>> {
        match self.is_failed {
            true => Err(Error::DoesNotCompile(self.diagnostics().rendered())),
            false => Ok(self),
        }
    }

    /// The IR of some crates and of all that they link.
    pub fn ir_files<'c>(crates: impl IntoIterator<Item = &'c Arc<Self>>) -> BTreeSet<PathBuf> {
        let (mut files, mut waiting) = (BTreeSet::new(), Vec::from_iter(crates));
        while let Some(next) = waiting.pop() {
            let is_new = next.library.extension() == Some("rmeta".as_ref())
                && files.insert(next.library.with_extension("ll"));
            waiting.extend(next.dependencies.iter().filter(|_| is_new));
        }
        files
    }

    /// The arguments by which rustc finds crates, each under the name given.
    pub fn arguments(crates: &[(&str, Arc<Self>)]) -> Vec<OsString> {
        let folders = BTreeSet::from_iter(crates.iter().flat_map(|(_, own)| &own.folders));
        let externs = crates.iter().map(|(name, own)| {
            OsString::from_iter([
                format!("--extern={name}=").as_ref(),
                own.library.as_os_str(),
            ])
        });
        (folders.into_iter().map(search_argument).chain(externs)).collect()
    }
}

impl<'a> Builds<'a> {
    pub fn new(plan: &'a Plan, toolchain: &'a Toolchain, conditions: Conditions) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            plan,
            toolchain,
            conditions,
            scripts: Mutex::default(),
            macros: Mutex::default(),
            compiled: Mutex::default(),
            cores: (Mutex::new(cores), Condvar::new()),
        }
    }

    /// The judge's flags for a product. An unoptimised one keeps the cfgs of an optimised build.
    pub fn flags(&self, product: Product) -> Vec<String> {
        let (judges, mut flags) = (&self.conditions.flags, Vec::new());
        let optimises = |flag: &String| {
            flag == "-O" || flag.contains("opt-level=") && !flag.ends_with("opt-level=0")
        };
        flags.extend((judges.iter().any(optimises)).then(|| "-Cdebug-assertions=off".to_owned()));
        flags.extend(judges.iter().cloned());
        flags.extend(product.flags().iter().map(|&flag| flag.to_owned()));
        flags
    }

    /// Whether the program reaches a crate other than through one that the judge offers.
    pub fn may_carry(&self, krate: CrateId) -> bool {
        let reached = self.plan.reached(SOLUTION, &self.conditions.offered);
        reached.contains(&krate)
    }

    /// Compiles a crate and its dependencies by one method. It is an error if that fails.
    pub fn build(&self, krate: CrateId, method: &dyn Method) -> Result<Arc<Compiled>> {
        let key = cache::digest(&(krate, method.key(), self.macros_built()));
        let mut all = self.compiled.lock().expect("no holder panics");
        let entry = all.entry(key).or_default().clone();
        drop(all);
        let mut entry = entry.lock().expect("no holder panics");
        let compiled = match entry.clone() {
            Some(compiled) => compiled,
            None if self.plan[krate].is_procedural => self.macro_or_stand_in(krate)?,
            None => self.compile(krate, &method.recipe(self, krate)?, method)?,
        };
        entry.insert(compiled).clone().or_error()
    }

    /// Compiles a crate by its own recipe, and its dependencies by `method`.
    ///
    /// It starts cheaply: a program gets only the dependencies that it spells, and a procedural
    /// macro that nothing has asked for is an empty crate. What errors call for is then added.
    pub fn compile(
        &self,
        krate: CrateId,
        recipe: &Recipe,
        method: &dyn Method,
    ) -> Result<Arc<Compiled>> {
        let (own, script) = (&self.plan[krate], self.script_output(krate)?);
        let mut spelled = match krate {
            SOLUTION => fs::read_to_string(&own.root).unwrap_or_default(),
            _ => String::new(),
        };
        let wanted = |spelled: &str| -> Vec<&Dependency> {
            let is_wanted = |edge: &&Dependency| krate != SOLUTION || has_word(spelled, &edge.name);
            own.dependencies.iter().filter(is_wanted).collect()
        };
        loop {
            let (edges, macros) = (wanted(&spelled), self.macros_built());
            let build = |edge: &&'a Dependency| Ok((&*edge.name, self.build(edge.krate, method)?));
            let dependencies = process::each(&edges, &build)?;
            if macros != self.macros_built() {
                continue;
            }
            let compiled = Arc::new(self.run(krate, recipe, &script, dependencies)?);
            if !compiled.is_failed {
                return Ok(compiled);
            }
            let diagnostics = compiled.diagnostics();
            spelled += &diagnostics.rendered();
            if wanted(&spelled).len() == edges.len() {
                // An older edition has errors of its own.
                if diagnostics.lack_a_name() && recipe.edition >= own.edition {
                    self.build_macros(edges.iter().map(|edge| edge.krate))?;
                }
                if macros == self.macros_built() {
                    return Ok(compiled);
                }
            }
        }
    }

    /// Builds the procedural macros that some crates can reach.
    pub fn build_macros(&self, crates: impl Iterator<Item = CrateId>) -> Result<()> {
        let reached = BTreeSet::from_iter(crates.flat_map(|krate| self.plan.visible_from(krate)));
        for krate in reached
            .into_iter()
            .filter(|&id| self.plan[id].is_procedural)
        {
            match self.procedural(krate) {
                // It may be optional, and switched on only by another member of the workspace.
                Ok(_) | Err(Error::Setup(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn macros_built(&self) -> usize {
        self.macros.lock().expect("no holder panics").len()
    }

    fn macro_or_stand_in(&self, krate: CrateId) -> Result<Arc<Compiled>> {
        if self.was_ever_built(krate) {
            let built = self.procedural(krate)?;
            return Ok(Arc::new(Compiled {
                identity: cache::digest(&Stamps::of([built.library.clone()])),
                library: built.library,
                folders: built.folders,
                ..Compiled::default()
            }));
        }
        let own = &self.plan[krate];
        let recipe = Recipe {
            product: Product::Linked,
            edition: own.edition,
            flags: Vec::new(),
            files: BTreeMap::from([(own.root.clone(), Vec::new())]),
        };
        let compiled = self.run(krate, &recipe, &ScriptOutput::default(), Vec::new());
        compiled.map(Arc::new)
    }

    pub(super) fn rustc_for(
        &self,
        krate: CrateId,
        edition: Edition,
        features: &[String],
        script: &ScriptOutput,
    ) -> Command {
        let mut rustc = self.toolchain.rustc();
        rustc
            .args(["--cap-lints=allow", "--crate-name", &self.plan[krate].name])
            .arg(format!("--edition={edition}"))
            .args(
                features
                    .iter()
                    .map(|name| format!("--cfg=feature={name:?}")),
            )
            .args(script.cfgs.iter().map(|cfg| format!("--cfg={cfg}")))
            .envs(self.plan.environment(krate, script));
        rustc
    }

    /// Runs rustc, unless it has run on the same contents before.
    fn run(
        &self,
        krate: CrateId,
        recipe: &Recipe,
        script: &ScriptOutput,
        dependencies: Vec<(&str, Arc<Compiled>)>,
    ) -> Result<Compiled> {
        let (own, folder) = (&self.plan[krate], self.plan.cache.join("crates"));
        let mut rustc = self.rustc_for(krate, recipe.edition, &own.features, script);
        rustc
            .args([
                "--crate-type",
                if krate == SOLUTION { "bin" } else { "lib" },
            ])
            .args(self.flags(recipe.product))
            .args(&recipe.flags)
            .args(Compiled::arguments(&dependencies))
            .args(["--error-format=json", "--json=unused-externs-silent"])
            .args(["--force-warn=unused-crate-dependencies", "--emit=dep-info"])
            .envs(&self.conditions.environment);
        // An edit reuses the files' names, so the folder does not grow.
        let set = Vec::from_iter(rustc.get_envs().filter(|(_, value)| value.is_some()));
        let command = (Vec::from_iter(rustc.get_args()), set, self.toolchain);
        let slot = cache::key(&(command, &own.root, recipe.files.is_empty()));
        let stem = folder.join(format!("lib{}-{slot}", own.name));
        let identities = Vec::from_iter(dependencies.iter().map(|(_, own)| own.identity));
        let inputs = cache::digest(&(identities, recipe));

        let unwritable = || failed_to(format!("write in {}", folder.display()));
        fs::create_dir_all(&folder).map_err(unwritable())?;
        let lock = File::create(stem.with_extension("lock"));
        let _lock = (lock.and_then(|file| file.lock().map(|()| file))).map_err(unwritable())?;
        let record = stem.with_extension("json");
        let remembered = cache::read::<(u64, Compiled)>(&record).filter(|(known, compiled)| {
            *known == inputs && compiled.stamps.are_current() && compiled.library.exists()
        });
        let mut compiled = match remembered {
            Some((_, compiled)) => compiled,
            None => {
                _ = fs::remove_file(&record);
                let started = SystemTime::now();
                rustc.args([
                    format!("-Cmetadata={slot}"),
                    format!("-Cextra-filename=-{slot}"),
                ]);
                let root = lay_out(&mut rustc, &own.root, recipe, &stem).map_err(unwritable())?;
                let shown = self.plan.shown_root(krate);
                rustc.arg(remap(&root, &shown)).arg(root);
                let output = self.on_a_core(krate, rustc.arg("--out-dir").arg(&folder))?;
                Diagnostics::of(&output)?;
                let mut compiled = collect(&output, recipe, &stem).map_err(unwritable())?;
                if own.package.is_local() && recipe.files.is_empty() {
                    compiled.stamps = Stamps::of(compiled.files.clone());
                }
                compiled.identity = cache::digest(&(slot, inputs, &compiled.stamps));
                // A file that was saved meanwhile may not be the one that rustc read.
                if !compiled.is_failed && !compiled.stamps.any_saved_since(started) {
                    cache::write(&record, &(inputs, &compiled));
                }
                compiled
            }
        };
        compiled.folders.insert(folder);
        for (name, dependency) in dependencies {
            compiled.folders.extend(dependency.folders.clone());
            let is_used = !compiled.unused_dependencies.iter().any(|own| own == name);
            compiled.dependencies.extend(is_used.then_some(dependency));
        }
        Ok(compiled)
    }

    fn on_a_core(&self, krate: CrateId, rustc: &mut Command) -> Result<Output> {
        let (free, freed) = &self.cores;
        let count = free.lock().expect("no holder panics");
        *(freed.wait_while(count, |count| *count == 0)).expect("no holder panics") -= 1;
        let is_limited = self.plan[krate].package.is_local() && self.macros_built() > 0;
        let output = output_within(rustc, is_limited.then_some(MACRO_PATIENCE));
        *free.lock().expect("no holder panics") += 1;
        freed.notify_one();
        output
    }
}

/// Writes a recipe's files, if it has any, below `stem`. Gives the root to compile.
fn lay_out(
    rustc: &mut Command,
    root: &Path,
    recipe: &Recipe,
    stem: &Path,
) -> std::io::Result<PathBuf> {
    if recipe.files.is_empty() {
        return Ok(root.to_owned());
    }
    let is_top = |part: &Component| matches!(part, Component::Prefix(_) | Component::RootDir);
    let moved = |path: &Path| stem.join(PathBuf::from_iter(path.components().skip_while(is_top)));
    for (path, contents) in &recipe.files {
        fs::create_dir_all(moved(path).parent().unwrap_or(stem))?;
        fs::write(moved(path), contents)?;
    }
    rustc.arg(remap(
        stem,
        &PathBuf::from_iter(root.components().take_while(is_top)),
    ));
    Ok(moved(root))
}

/// Gives rustc's outputs one stem, and reads what it says of its inputs.
fn collect(output: &Output, recipe: &Recipe, stem: &Path) -> std::io::Result<Compiled> {
    let name = stem.file_name().unwrap_or_default().to_string_lossy();
    let unprefixed = stem.with_file_name(&name["lib".len()..]);
    fs::write(stem.with_extension("log"), &output.stderr)?;
    if recipe.product == Product::Ir && output.status.success() {
        fs::rename(unprefixed.with_extension("ll"), stem.with_extension("ll"))?;
    }
    // The dependency file ends with a line `PATH:` for each file read.
    let listed = fs::read_to_string(unprefixed.with_extension("d")).unwrap_or_default();
    let paths = listed.lines().filter_map(|line| line.strip_suffix(':'));
    let unused = json_lines::<UnusedExterns>(&output.stderr);
    Ok(Compiled {
        library: stem.with_extension(match recipe.product {
            Product::Linked => "rlib",
            Product::Messages | Product::Ir => "rmeta",
        }),
        is_failed: !output.status.success(),
        files: paths.map(|path| path.replace("\\ ", " ").into()).collect(),
        unused_dependencies: unused.flat_map(|own| own.unused_extern_names).collect(),
        ..Compiled::default()
    })
}

/// Makes rustc call one file or folder by another's name.
pub fn remap(from: &Path, to: &Path) -> OsString {
    let parts = ["--remap-path-prefix=".as_ref(), from, "=".as_ref(), to];
    parts.into_iter().map(Path::as_os_str).collect()
}

pub fn has_word(text: &str, word: &str) -> bool {
    let mut words = text.split(|c: char| !(c.is_alphanumeric() || c == '_'));
    words.any(|own| own == word)
}
