//! Compiles the crates that a program uses, each apart and with what cargo resolved for it.
//!
//! rustc is run from here, and not by cargo, because cargo builds every dependency whether it is
//! used or not, trusts timestamps, and cannot build a crate from translated sources.

mod cargo;
mod compiled;
mod diagnostics;
mod rustc;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::{Arc, Condvar, Mutex};

use cpw_bundler_data::{Error, Result};
use cpw_bundler_transform::edition::Migration;
use cpw_bundler_transform::tokens::words_in;
use cpw_bundler_transform::{CrateId, SOLUTION};

use cargo::Procedural;
pub use cargo::ScriptOutput;
pub use compiled::{Compiled, Product, Recipe};
pub use diagnostics::{Diagnostics, code_of, primary_span};
pub use rustc::remap;

use crate::cache::Memo;
use crate::plan::{Dependency, Plan};
use crate::process;
use crate::toolchain::Toolchain;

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
    scripts: Mutex<BTreeMap<CrateId, ScriptOutput>>,
    macros: Mutex<BTreeMap<CrateId, Procedural>>,
    pub migrations: Memo<Migration>,
    /// By crate and method.
    built: Memo<Arc<Compiled>>,
    /// By all that rustc is given, which two methods may share.
    runs: Memo<Arc<Compiled>>,
    /// How many cores are not running a rustc.
    cores: (Mutex<usize>, Condvar),
}

/// One way to compile each crate of a program.
pub trait Method: Sync {
    /// Tells it from the other methods.
    fn key(&self) -> u64;
    fn recipe(&self, builds: &Builds, krate: CrateId) -> Result<Recipe>;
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
            migrations: Memo::default(),
            built: Memo::default(),
            runs: Memo::default(),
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
        let compile = || match self.plan[krate].is_procedural {
            true => self.macro_or_stand_in(krate),
            false => self.compile(krate, &method.recipe(self, krate)?, method),
        };
        let key = (krate, method.key(), self.macros_built());
        self.built.get(key, compile)?.or_error()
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
        let (unit, script) = (&self.plan[krate], self.script_output(krate)?);
        let mut spelled = match krate {
            SOLUTION => fs::read_to_string(&unit.root).unwrap_or_default(),
            _ => String::new(),
        };
        let wanted = |spelled: &str| -> Vec<&Dependency> {
            let is_wanted = |edge: &&Dependency| {
                krate != SOLUTION || words_in(spelled).any(|word| word == edge.name)
            };
            unit.dependencies.iter().filter(is_wanted).collect()
        };
        loop {
            let (edges, macros) = (wanted(&spelled), self.macros_built());
            let build = |edge: &&'a Dependency| Ok((&*edge.name, self.build(edge.krate, method)?));
            let dependencies = process::each(&edges, &build)?;
            if macros != self.macros_built() {
                continue;
            }
            let compiled = self.run(krate, recipe, &script, dependencies)?;
            if !compiled.is_failed {
                return Ok(compiled);
            }
            let diagnostics = compiled.diagnostics();
            spelled += &diagnostics.rendered();
            if wanted(&spelled).len() == edges.len() {
                // In an edition older than the crate's, a missing name need not be a macro's.
                if diagnostics.lack_a_name() && recipe.edition >= unit.edition {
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
        for &krate in reached.iter().filter(|&&id| self.plan[id].is_procedural) {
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
            return Ok(Arc::new(Compiled::by_cargo(built.library, built.folders)));
        }
        let unit = &self.plan[krate];
        let mut recipe = Recipe::new(Product::Linked, unit.edition);
        recipe.files.insert(unit.root.clone(), Vec::new());
        self.run(krate, &recipe, &ScriptOutput::default(), Vec::new())
    }
}
