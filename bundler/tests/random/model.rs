//! What the generator knows of the program that it is making.

use std::collections::BTreeMap;

pub type Name = &'static str;

// The pools are small, so that a name whose item is wrongly dropped is likely to find another.
pub const MODULES: &[Name] = &["m", "n", "o"];
pub const FUNCTIONS: &[Name] = &["a", "b", "c"];
pub const CONSTS: &[Name] = &["K", "L"];
pub const TYPES: &[Name] = &["S", "T"];
pub const TRAITS: &[Name] = &["P", "Q"];
pub const MACROS: &[Name] = &["mx", "my"];
pub const METHODS: &[Name] = &["x", "y", "z"];
pub const ASSOCIATED_CONST: Name = "K";
pub const MEMBERS: &[Name] = &[ASSOCIATED_CONST, "x", "y", "z"];
pub const FEATURES: &[Name] = &["f", "g"];

/// The name of library functions and methods that nothing calls.
pub const UNCALLED: Name = "uncalled";

/// Code calls only code of a lower level, so every program ends, and soon.
pub type Level = usize;
pub const MAIN_LEVEL: Level = 4;

/// It goes by the name, and so holds whichever impl a call ends up in.
pub fn level_of_member(name: Name) -> Level {
    MEMBERS.iter().position(|&member| member == name).unwrap()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScopeId(pub usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CrateId(pub usize);

pub const U64: DefId = DefId(0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Within(ScopeId),
}

pub struct Crate {
    pub name: Name,
    pub edition: u32,
    pub root: DefId,
    /// Those that are on once cargo has merged all that is asked for.
    pub features: Vec<Name>,
    pub default_features: Vec<Name>,
    pub dependencies: Vec<Dependency>,
    /// The crate that it names in `#[macro_use] extern crate`.
    pub macro_use: Option<Dependency>,
}

#[derive(Clone)]
pub struct Dependency {
    pub name: Name,
    pub krate: CrateId,
    pub features: Vec<Name>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module(DefId),
    Block,
    /// What follows a `let`. Macros defined elsewhere do not see into it.
    Let,
}

pub struct Scope {
    pub kind: ScopeKind,
    pub krate: CrateId,
    pub parent: Option<ScopeId>,
    pub entries: Vec<Entry>,
    pub globs: Vec<Glob>,
    /// The `macro_rules!` that its items can call, the latest last.
    pub textual: Vec<DefId>,
    /// Modules and macros, whose order matters. They are written before the items.
    pub ordered: Vec<DefId>,
    pub items: Vec<String>,
}

/// A name that an item or a named import gives.
pub struct Entry {
    pub name: Name,
    /// Tells apart imports `as _`, which do not hide one another.
    pub serial: usize,
    pub def: DefId,
    pub visibility: Visibility,
    pub is_expanded: bool,
}

pub struct Glob {
    pub source: ScopeId,
    pub visibility: Visibility,
}

pub struct Def {
    pub name: Name,
    pub home: ScopeId,
    pub visibility: Visibility,
    pub kind: Kind,
    /// Whether a macro writes it.
    pub is_expanded: bool,
}

#[derive(Clone)]
pub enum Kind {
    Module { scope: ScopeId, is_macro_use: bool },
    Function(Level),
    Const(u64),
    Struct,
    Alias(DefId),
    Primitive,
    Trait(Vec<TraitMember>),
    Macro(Macro),
}

#[derive(Clone, Copy)]
pub struct TraitMember {
    pub name: Name,
    pub is_provided: bool,
}

#[derive(Clone, Copy)]
pub struct Macro {
    pub level: Level,
    pub export: Export,
    /// A function that one of its rules looks for where the macro is called.
    pub callee: Name,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Export {
    None,
    Use,
    Attribute,
}

#[derive(Default)]
pub struct Program {
    /// Each follows those that it depends on. The solution is the last.
    pub crates: Vec<Crate>,
    pub scopes: Vec<Scope>,
    pub defs: Vec<Def>,
    pub inherent: BTreeMap<(DefId, Name), Visibility>,
    /// Pairs of a trait and a type.
    pub trait_impls: Vec<(DefId, DefId)>,
    pub deref_targets: BTreeMap<DefId, DefId>,
    pub macro_texts: BTreeMap<DefId, String>,
}

macro_rules! index {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl std::ops::Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }

        impl std::ops::IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0]
            }
        }
    )*};
}
index!(CrateId => crates: Crate, ScopeId => scopes: Scope, DefId => defs: Def);

impl Program {
    pub fn add_scope(
        &mut self,
        kind: ScopeKind,
        krate: CrateId,
        parent: Option<ScopeId>,
    ) -> ScopeId {
        self.scopes.push(Scope {
            kind,
            krate,
            parent,
            entries: Vec::new(),
            globs: Vec::new(),
            textual: parent.map_or(Vec::new(), |parent| self[parent].textual.clone()),
            ordered: Vec::new(),
            items: Vec::new(),
        });
        ScopeId(self.scopes.len() - 1)
    }

    pub fn add_def(
        &mut self,
        home: ScopeId,
        name: Name,
        visibility: Visibility,
        kind: Kind,
    ) -> DefId {
        self.defs.push(Def {
            name,
            home,
            visibility,
            kind,
            is_expanded: false,
        });
        DefId(self.defs.len() - 1)
    }

    /// Makes a definition's own name mean it in a scope.
    pub fn bind(&mut self, scope: ScopeId, def: DefId) {
        let Def {
            name,
            visibility,
            is_expanded,
            ..
        } = self[def];
        self[scope].entries.push(Entry {
            name,
            serial: 0,
            def,
            visibility,
            is_expanded,
        });
    }

    pub fn is_taken(&self, scope: ScopeId, name: Name) -> bool {
        self[scope].entries.iter().any(|entry| entry.name == name)
    }

    /// The scope itself, and all around it up to the crate's root.
    pub fn lineage(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The modules around a scope, the innermost first.
    pub fn modules_around(&self, scope: ScopeId) -> impl Iterator<Item = DefId> {
        self.lineage(scope)
            .filter_map(|scope| match self[scope].kind {
                ScopeKind::Module(def) => Some(def),
                _ => None,
            })
    }

    pub fn inside(&self, module: DefId) -> Option<ScopeId> {
        match self[module].kind {
            Kind::Module { scope, .. } => Some(scope),
            _ => None,
        }
    }

    pub fn root(&self, krate: CrateId) -> ScopeId {
        self[self[krate].root].home
    }

    pub fn is_library(&self, scope: ScopeId) -> bool {
        self[scope].krate.0 + 1 < self.crates.len()
    }

    pub fn is_local(&self, def: DefId, scope: ScopeId) -> bool {
        def != U64 && self[self[def].home].krate == self[scope].krate
    }

    pub fn behind_alias(&self, def: DefId) -> DefId {
        match self[def].kind {
            Kind::Alias(target) => target,
            _ => def,
        }
    }

    pub fn members(&self, def: DefId) -> &[TraitMember] {
        match &self[def].kind {
            Kind::Trait(members) => members,
            _ => &[],
        }
    }

    /// Whether `outer` lets in all that `inner` does.
    pub fn covers(&self, outer: Visibility, inner: Visibility) -> bool {
        match (outer, inner) {
            (Visibility::Public, _) => true,
            (_, Visibility::Public) => false,
            (Visibility::Within(outer), Visibility::Within(inner)) => {
                self.lineage(inner).any(|scope| scope == outer)
            }
        }
    }

    pub fn narrower(&self, one: Visibility, other: Visibility) -> Visibility {
        if self.covers(one, other) { other } else { one }
    }

    pub fn wider(&self, one: Visibility, other: Visibility) -> Visibility {
        if self.covers(one, other) { one } else { other }
    }

    /// The words that give a visibility to an item in `scope`.
    pub fn spell(&self, visibility: Visibility, scope: ScopeId) -> String {
        match visibility {
            Visibility::Public => "pub ".to_owned(),
            Visibility::Within(module) if module == scope => String::new(),
            Visibility::Within(module) if self[module].parent.is_none() => "pub(crate) ".to_owned(),
            Visibility::Within(module) if self[scope].parent == Some(module) => {
                "pub(super) ".to_owned()
            }
            Visibility::Within(module) => {
                let mut names: Vec<_> = self
                    .modules_around(module)
                    .map(|def| self[def].name)
                    .collect();
                names.reverse();
                format!("pub(in crate::{}) ", names[1..].join("::"))
            }
        }
    }
}
