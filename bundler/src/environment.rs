//! Answers the transformer's questions from cargo, rustc and the file system.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use cpw_bundler_data::{Edition, Error, Result};
use cpw_bundler_transform::edition::Migration;
use cpw_bundler_transform::{
    Config, Crate, CrateId, Environment, Extern, Macro, MacroCall, Opened, SOLUTION, Spans,
};
use proc_macro2::TokenStream;

use crate::build::{Builds, ScriptOutput};
use crate::edition;
use crate::macro_host::Host;

pub struct Cargo<'c> {
    pub builds: &'c Builds<'c>,
    /// The bundle's.
    pub edition: Edition,
    host: Host<'c>,
    /// Take the solution as written, without waiting to learn whether it needs translating.
    pub trusts_solution: bool,
    /// What the build scripts of the opened crates link.
    pub linked: BTreeMap<CrateId, String>,
    /// A crate that cargo or rustc fails on stops the bundle only if it is in it.
    pub failures: BTreeMap<CrateId, Error>,
    /// Crates that use what the bundle's edition lacks.
    pub unchecked: BTreeSet<CrateId>,
    /// What cargo lets the solution do and bare rustc would not.
    pub solutions_lints: Vec<String>,
}

impl<'c> Cargo<'c> {
    pub fn new(builds: &'c Builds<'c>, edition: Edition) -> Self {
        Self {
            builds,
            edition,
            host: Host::new(builds),
            trusts_solution: false,
            linked: BTreeMap::new(),
            failures: BTreeMap::new(),
            unchecked: BTreeSet::new(),
            solutions_lints: Vec::new(),
        }
    }

    /// Each crate of the plan, unread. Those that the judge offers stay outside the bundle.
    pub fn crates(&self) -> Vec<Crate> {
        let (plan, offered) = (self.builds.plan, &self.builds.conditions.offered);
        let unread = |id: CrateId| {
            let mut krate = Crate::new(&plan[id].name, plan[id].root.clone(), plan[id].edition);
            for edge in &plan[id].dependencies {
                let target = match offered.contains(&edge.krate) {
                    true => Extern::Outside(plan[edge.krate].name.as_str().into()),
                    false => Extern::Bundled(edge.krate),
                };
                krate.prelude.insert(edge.name.as_str().into(), target);
            }
            let edge = plan[SOLUTION]
                .dependencies
                .iter()
                .find(|edge| edge.krate == id);
            krate.alias = edge.map(|edge| edge.name.as_str().into());
            (krate.is_procedural, krate.sees) = (plan[id].is_procedural, plan.visible_from(id));
            krate
        };
        plan.ids().map(unread).collect()
    }
}

impl Environment for Cargo<'_> {
    fn open(&mut self, krate: CrateId) -> Opened {
        let (plan, unit) = (self.builds.plan, &self.builds.plan[krate]);
        let (mut script, mut migration) = (ScriptOutput::default(), Migration::default());
        let mut ask = || {
            script = self.builds.script_output(krate)?;
            if !(krate == SOLUTION && self.trusts_solution) {
                migration = edition::migration(self.builds, krate, self.edition)?;
            }
            Ok(())
        };
        if !plan[krate].is_procedural
            && let Err(error) = ask()
        {
            self.failures.insert(krate, error);
        }
        let linked = script.linked_libraries.first();
        self.linked.extend(linked.map(|name| (krate, name.clone())));
        (self.unchecked).extend(migration.is_unchecked.then_some(krate));
        let mut allowed_lints = migration.lints_to_allow.clone();
        allowed_lints.extend(plan.lints_allowed_by_manifest(krate));
        (self.solutions_lints).extend(allowed_lints.iter().filter(|_| krate == SOLUTION).cloned());

        let script_text =
            String::from_iter(unit.build_script().iter().flat_map(fs::read_to_string));
        let mut config = Config::new(&unit.features, &script_text, &script.cfgs);
        let folders = [unit.folder(), &plan.workspace_root, &plan.cache].into_iter();
        let folders = folders.filter(|folder| folder.parent().is_some());
        config.local_folders = folders.map(|folder| folder.display().to_string()).collect();
        config.variables = plan.environment(krate, &script.variables);
        (config.is_local, config.host) = (unit.is_local(), plan.toolchain.host.clone());
        Opened {
            config,
            migration,
            editions: (plan[krate].edition, self.edition),
            allowed_lints: allowed_lints.into_iter().collect(),
        }
    }

    fn read(&mut self, path: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.builds.plan.note_files([path]);
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn locate(&mut self, path: &Path) -> Option<PathBuf> {
        self.builds.plan.note_files([path]);
        path.is_file().then(|| fs::canonicalize(path).ok())?
    }

    fn macros(&self, krate: CrateId) -> Result<Rc<[Macro]>> {
        self.host.macros(krate)
    }

    fn run(&self, call: MacroCall, spans: &mut dyn Spans) -> Result<TokenStream> {
        self.host.expand(call, spans)
    }
}
