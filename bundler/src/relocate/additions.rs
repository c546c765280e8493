//! The imports and macros that modules gain, so that their names are found as before.

use std::collections::BTreeMap;

use super::Relocator;
use crate::configure::Predicate;
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{DefId, Extern, Head, Kind, Namespace, ScopeId, Target};
use crate::tokens::Name;

impl Relocator<'_, '_, '_> {
    pub(super) fn add_to_modules(&mut self) {
        let program = self.program;
        let exports = self.exports();
        for ((krate, name), (path, presence)) in &exports {
            self.add(
                program.roots[krate],
                format!("{}pub use {path} as {};", presence.attribute(), raw(name)),
            );
        }
        for (module, name, head) in &self.kept.imports {
            let Some(path) = self.names.of_head(program, name, head) else {
                continue;
            };
            let (is_there, presence) = match head {
                Head::Crate(krate) => {
                    let is_beside = matches!(krate, Extern::Bundled(krate) if self.names.module(*krate) == Some(name));
                    (
                        is_beside && *module == self.solution_root(),
                        &Predicate::True,
                    )
                }
                Head::ExportedMacro(def) => {
                    let export = exports.get(&(program.crate_of(*def), program[*def].name.clone()));
                    (
                        self.has_macro(*module, name)
                            || program[*module].krate == program.crate_of(*def)
                                && self.has_private_namesake(*def),
                        export.map_or(&Predicate::True, |(_, presence)| presence),
                    )
                }
            };
            if !is_there {
                let allow = if program[*module].krate == SOLUTION {
                    "#[allow(unused_imports)] "
                } else {
                    ""
                };
                let visibility = if self.passes_on(*module, name, head) {
                    "pub "
                } else {
                    ""
                };
                self.add(
                    *module,
                    format!(
                        "{}{allow}{visibility}use {path} as {};",
                        presence.attribute(),
                        raw(name)
                    ),
                );
            }
        }
        for (module, name, is_std) in &self.kept.unshadowed_calls {
            if self.solution_macros.contains(name) {
                let home = if *is_std { "::std" } else { "self" };
                self.add(*module, forwarder(name, &format!("{home}::{}", raw(name))));
            }
        }
    }

    /// Whether a module's globs may offer this to others, which a private import would hide.
    fn passes_on(&self, module: ScopeId, name: &Name, head: &Head) -> bool {
        let program = self.program;
        let (namespace, target) = match head {
            Head::Crate(krate) => (Namespace::Type, program.root(krate)),
            &Head::ExportedMacro(def) => (Namespace::Macro, Some(Target::Def(def))),
        };
        let found = program.meanings_in(module, name, namespace);
        target.is_some_and(|target| found.contains(&target))
    }

    /// Whether an exported macro shares its name with one of its crate that is not renamed.
    pub(super) fn has_private_namesake(&self, exported: DefId) -> bool {
        let program = self.program;
        program
            .macros_named(&program[exported].name)
            .iter()
            .any(|&other| {
                !program.is_exported_macro(other)
                    && self.kept.has(other)
                    && program.crate_of(other) == program.crate_of(exported)
            })
    }

    /// The path of each exported macro, and when any of that name exists.
    fn exports(&self) -> BTreeMap<(CrateId, Name), (String, Predicate)> {
        let (program, mut exports) = (self.program, BTreeMap::new());
        for def in program.ids().filter(|&def| self.kept.has(def)) {
            if let Some(unique) = self.names.exported(program, def) {
                let key = (program.crate_of(def), program[def].name.clone());
                let (_, presence) = exports
                    .entry(key)
                    .or_insert((format!("crate::{unique}"), Predicate::False));
                *presence = Predicate::any([presence.clone(), program.full_presence(def)]);
            }
        }
        exports
    }

    /// Whether a module, as it is kept, has a macro of this name among its items.
    fn has_macro(&self, module: ScopeId, name: &Name) -> bool {
        let program = self.program;
        let is_macro = |target: &Target| matches!(target, &Target::Def(def) if matches!(program[def].kind, Kind::Macro(_)));
        let mut kept = program
            .bound(module, name)
            .filter(|&def| self.kept.has(def));
        kept.any(|def| program.targets(def, Namespace::Macro).iter().any(is_macro))
    }
}

/// A macro that hides those above it, and passes its input on.
pub fn forwarder(name: &str, path: &str) -> String {
    format!(
        "macro_rules! {} {{ ($($t:tt)*) => {{ {path}! {{ $($t)* }} }} }}",
        raw(name)
    )
}

/// A name as it must be written.
fn raw(name: &str) -> String {
    match syn::parse_str::<syn::Ident>(name).is_ok() && name != "gen" {
        true => name.to_owned(),
        false => format!("r#{name}"),
    }
}
