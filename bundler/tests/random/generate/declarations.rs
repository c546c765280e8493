//! The tree of modules, and the names that each defines.

use super::Generator;
use crate::model::*;

impl Generator<'_> {
    /// Returns the module and all those inside it.
    pub(super) fn declare_module(&mut self, scope: ScopeId) -> Vec<ScopeId> {
        let is_library = self.program.is_library(scope);
        let depth = self.program.lineage(scope).count() - 1;
        let percent = if is_library {
            [80, 35, 10, 0]
        } else {
            [25, 10, 0, 0]
        }[depth];
        let mut modules = vec![scope];
        self.declare_macro(scope);
        for name in self.some_of(MODULES, percent) {
            modules.extend(self.declare_child(scope, name));
            self.declare_macro(scope);
        }
        // The solution is kept whole, so much code there would keep most of the libraries.
        let percent = if is_library { 50 } else { 15 };
        for name in self.some_of(FUNCTIONS, percent) {
            let level = self.rng.usize(..MAIN_LEVEL);
            self.declare(scope, name, Kind::Function(level));
        }
        for name in self.some_of(CONSTS, percent) {
            let value = self.tag();
            self.declare(scope, name, Kind::Const(value));
        }
        for name in self.some_of(TYPES, percent * 2 / 3) {
            let kind = if self.chance(15) {
                Kind::Alias(U64)
            } else {
                Kind::Struct
            };
            self.declare(scope, name, kind);
        }
        for name in self.some_of(TRAITS, percent / 2) {
            let names = self.some_of(MEMBERS, 60).into_iter();
            let members = names
                .map(|name| TraitMember {
                    name,
                    is_provided: self.chance(65),
                })
                .collect();
            self.declare(scope, name, Kind::Trait(members));
        }
        modules
    }

    fn declare_child(&mut self, parent: ScopeId, name: Name) -> Vec<ScopeId> {
        let def = DefId(self.program.defs.len());
        let scope = self.program.add_scope(
            ScopeKind::Module(def),
            self.program[parent].krate,
            Some(parent),
        );
        let is_macro_use = self.chance(30);
        self.declare(
            parent,
            name,
            Kind::Module {
                scope,
                is_macro_use,
            },
        );
        self.program[parent].ordered.push(def);
        let modules = self.declare_module(scope);
        if is_macro_use {
            self.program[parent].textual = self.program[scope].textual.clone();
        }
        modules
    }

    fn declare(&mut self, scope: ScopeId, name: Name, kind: Kind) {
        let can_be_expanded = matches!(kind, Kind::Function(_) | Kind::Const(_) | Kind::Struct);
        let visibility = self.visibility(scope);
        let def = self.program.add_def(scope, name, visibility, kind);
        self.program[def].is_expanded = can_be_expanded && self.chance(15);
        self.program.bind(scope, def);
    }

    fn declare_macro(&mut self, scope: ScopeId) {
        if !self.chance(35) {
            return;
        }
        let root = self.program.root(self.program[scope].krate);
        let name = self.pick(MACROS);
        let (export, name, visibility) = match self.rng.u32(..6) {
            0..3 if !self.program.is_taken(root, name) => {
                (Export::Attribute, name, Visibility::Public)
            }
            3 if !self.program.is_taken(scope, name) => {
                (Export::Use, name, Visibility::Within(root))
            }
            // Macros have a namespace of their own.
            4 => (Export::None, FUNCTIONS[0], Visibility::Within(root)),
            _ => (Export::None, name, Visibility::Within(root)),
        };
        let definition = Macro {
            level: self.rng.usize(1..MAIN_LEVEL),
            export,
            callee: self.pick(FUNCTIONS),
        };
        let def = self
            .program
            .add_def(scope, name, visibility, Kind::Macro(definition));
        self.program[scope].textual.push(def);
        self.program[scope].ordered.push(def);
        match export {
            Export::None => {}
            Export::Use => self.program.bind(scope, def),
            Export::Attribute => self.program.bind(root, def),
        }
    }

    pub(super) fn visibility(&mut self, scope: ScopeId) -> Visibility {
        let around: Vec<_> = self.program.lineage(scope).collect();
        match self.rng.u32(..10) {
            0 => Visibility::Within(scope),
            1 | 2 => Visibility::Within(self.pick(&around)),
            _ => Visibility::Public,
        }
    }

    /// Aliases name public structs only, so that no private type leaks through one.
    pub(super) fn aim_alias(&mut self, def: DefId) {
        let Def {
            name,
            home,
            visibility,
            kind: Kind::Alias(_),
            ..
        } = self.program[def]
        else {
            return;
        };
        let found = self.find(home.into(), TYPES, |program, def| {
            matches!(program[def].kind, Kind::Struct)
                && program[def].visibility == Visibility::Public
        });
        let (path, target) = found.unwrap_or(("u64".to_owned(), U64));
        self.program[def].kind = Kind::Alias(target);
        let visibility = self.program.spell(visibility, home);
        self.program[home]
            .items
            .push(format!("{visibility}type {name} = {path};"));
    }
}
