//! An external is a crate, or an exported macro, that a path starts with. It lies outside the
//! path's module tree, so it must be spelled anew once crates are modules.

use proc_macro2::{Ident, Span};

use super::{DefId, Namespace, Need, Path, ScopeId, Target, Tree};
use crate::ids::{CrateId, SOLUTION};
use crate::tokens::Name;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extern {
    Bundled(CrateId),
    /// std, or a crate that the judge offers, by the name that it has there.
    Outside(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum External {
    Crate(Extern),
    ExportedMacro(DefId),
}

impl External {
    /// One token that means this wherever it stands, as `$crate` does. `relocate` spells it out.
    pub fn stand_in(&self, span: Span) -> Ident {
        let name = match self {
            Self::Crate(Extern::Bundled(krate)) => format!("__cpw_crate_{}", krate.0),
            Self::Crate(Extern::Outside(name)) => format!("__cpw_extern_{name}"),
            Self::ExportedMacro(def) => format!("__cpw_macro_{}", def.0),
        };
        Ident::new(&name, span)
    }

    pub fn of_stand_in(name: &str) -> Option<Self> {
        Some(match name.strip_prefix("__cpw_")?.split_once('_')? {
            ("crate", number) => Self::Crate(Extern::Bundled(CrateId(number.parse().ok()?))),
            ("extern", name) => Self::Crate(Extern::Outside(name.into())),
            ("macro", number) => Self::ExportedMacro(DefId(number.parse().ok()?)),
            _ => return None,
        })
    }
}

impl Tree {
    /// The solution's name for a dependency, if a module of that name would hide nothing from it.
    pub fn free_alias(&self, krate: CrateId) -> Option<&Name> {
        let alias = self[krate].alias.as_ref()?;
        let module = Target::Def(self.root_module(krate)?);
        let meanings = self.meanings_in(self[SOLUTION].root?, alias, Namespace::Type);
        meanings
            .iter()
            .all(|found| *found == module)
            .then_some(alias)
    }

    /// Whether a path that starts with an external finds it in the bundle as it is written.
    pub fn finds_as_written(&self, scope: ScopeId, path: &Path, external: &External) -> bool {
        match external {
            External::Crate(Extern::Outside(name)) => *name == path.segments[0],
            External::Crate(Extern::Bundled(krate)) => {
                Some(self[scope].module) == self[SOLUTION].root
                    && !path.is_global
                    && self.free_alias(*krate) == path.segments.first()
            }
            External::ExportedMacro(def) => self.crate_of(*def) == SOLUTION,
        }
    }

    /// What lets a path stay as written although it starts with an external, if anything does.
    pub fn import_for(&self, scope: ScopeId, path: &Path, external: &External) -> Option<Need> {
        let (module, name) = (self[scope].module, &path.segments[0]);
        let namespace = match external {
            External::Crate(_) => Namespace::Type,
            External::ExportedMacro(_) => Namespace::Macro,
        };
        match (&self.meanings_in(module, name, namespace)[..], external) {
            _ if path.is_global => None,
            ([], _) => Some(Need::Import(module, name.clone(), external.clone())),
            ([Target::Def(found)], External::ExportedMacro(def)) if found == def => {
                Some(Need::Path(module, path.clone(), namespace))
            }
            _ => None,
        }
    }

    /// Whether an import has nothing to bring in in the bundle: only procedural macros, or a crate
    /// whose module stands right there.
    pub fn is_needless_import(&self, import: DefId) -> bool {
        let node = &self[import];
        let is_beside = |target: &Target| {
            matches!(*target, Target::Def(def) if self[def].parent.is_none()
                && self.free_alias(self.crate_of(def)) == Some(&node.name))
        };
        self.imports_only_procedural(import)
            || Some(node.scope) == self[SOLUTION].root
                && !self.is_glob(import)
                && self.targets(import, Namespace::Type).iter().any(is_beside)
    }
}
