//! What each crate and each exported macro is called in the bundle.

use std::collections::BTreeMap;

use crate::plan::{CrateId, Plan, SOLUTION};
use crate::resolve::{DefId, Extern, Head, Namespace, Program, Target};
use crate::shake::Kept;
use crate::tokens::Name;

pub struct Names {
    modules: BTreeMap<CrateId, String>,
}

impl Names {
    pub fn new(program: &Program, plan: &Plan, kept: &Kept) -> Self {
        let is_kept = |krate: &CrateId| {
            program
                .roots
                .get(krate)
                .is_some_and(|&root| kept.has(program[root].def))
        };
        let mut modules = BTreeMap::new();
        for krate in plan
            .ids()
            .skip(1)
            .filter(is_kept)
            .filter(|&krate| !plan[krate].is_procedural)
        {
            let direct = plan[SOLUTION]
                .dependencies
                .iter()
                .find(|dependency| dependency.krate == krate);
            let mut name = direct
                .map_or(&plan[krate].name, |dependency| &dependency.name)
                .clone();
            // A foreign glob may bring in a module of any name.
            if direct.is_none() && program.has_foreign_glob(program.roots[&SOLUTION]) {
                name += "_crate";
            }
            while modules.values().any(|taken| *taken == name)
                || is_taken(program, &name.as_str().into(), krate)
            {
                name += "_crate";
            }
            modules.insert(krate, name);
        }
        Self { modules }
    }

    pub fn libraries(&self) -> impl Iterator<Item = CrateId> {
        self.modules.keys().copied()
    }

    pub fn is_in_bundle(&self, krate: CrateId) -> bool {
        krate == SOLUTION || self.modules.contains_key(&krate)
    }

    pub fn module(&self, krate: CrateId) -> Option<&str> {
        self.modules.get(&krate).map(String::as_str)
    }

    /// What `crate` becomes in a crate's code.
    pub fn root(&self, krate: CrateId) -> String {
        self.module(krate)
            .map_or("crate".to_owned(), |module| format!("crate::{module}"))
    }

    pub fn of_extern(&self, krate: &Extern) -> String {
        match krate {
            Extern::Bundled(krate) => self.root(*krate),
            Extern::Outside(name) => format!("::{name}"),
        }
    }

    /// `#[macro_export]` puts a macro in the bundle's root, where it must collide with nothing.
    pub fn exported(&self, program: &Program, def: DefId) -> Option<String> {
        let module = self.module(program.crate_of(def))?;
        (program.is_exported_macro(def)).then(|| format!("__{module}_{}", program[def].name))
    }

    /// The path to write for a head that was written as `written`, if it needs another.
    pub fn of_head(&self, program: &Program, written: &str, head: &Head) -> Option<String> {
        match head {
            Head::ExportedMacro(def) => Some(format!("crate::{}", self.exported(program, *def)?)),
            Head::Crate(Extern::Bundled(krate)) if !self.is_in_bundle(*krate) => None,
            Head::Crate(Extern::Outside(name))
                if **name == *written.trim_start_matches([':', ' ']) =>
            {
                None
            }
            Head::Crate(krate) => Some(self.of_extern(krate)),
        }
    }
}

/// Whether a module of this name, in the bundle's root, would hide something from the solution.
fn is_taken(program: &Program, name: &Name, krate: CrateId) -> bool {
    let found = program.meanings_in(program.roots[&SOLUTION], name, Namespace::Type);
    let own_root = Target::Def(program.root_module(krate));
    let in_prelude = program.preludes[&SOLUTION].crates.get(name);
    found.iter().any(|target| *target != own_root)
        || in_prelude.is_some_and(|other| *other != Extern::Bundled(krate))
}
