//! The expanded program, as flat arrays of definitions and scopes, and what each name in it means.
//! `expand` builds it; the later passes only read it.
//!
//! Where a name could mean several things, as under a cfg that the judge decides, it means all.

mod externals;
mod globs;
mod imports;
mod lookup;
mod sources;
mod syntax;

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::path::PathBuf;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use rustc_hash::{FxHashMap, FxHashSet};

pub use externals::{Extern, External};
pub use globs::Globbed;
pub use lookup::{Found, Namespace, Path, Route, Target};
pub use sources::{Mark, Source, SourceId, Sources};
pub use syntax::{Syntax, placeholder, placeholder_at, placeholder_of};

use crate::configure::Predicate;
use crate::ids::{CrateId, SOLUTION};
use crate::tokens::Name;
use cpw_bundler_data::{Edition, Error, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(pub usize);

/// A position in a crate's expanded text: an item's index in each list that it lies in.
pub type Position = Rc<[u32]>;

#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    pub defs: Vec<Def>,
    pub scopes: Vec<Scope>,
    pub sources: Sources,
    bindings: FxHashMap<(ScopeId, Name), Vec<Binding>>,
    scopes_with_name: FxHashMap<Name, Vec<ScopeId>>,
    /// Each `macro_rules!`, under the outermost scope in which it is visible, in order of position.
    macros_in_text: FxHashMap<(ScopeId, Name), Vec<MacroInText>>,
    memo: imports::Memo,
}

pub struct Crate {
    pub name: Name,
    /// What the solution calls it, if that depends on it.
    pub alias: Option<Name>,
    pub file: PathBuf,
    pub edition: Edition,
    pub is_procedural: bool,
    /// The crates that its paths can start with.
    pub prelude: FxHashMap<Name, Extern>,
    /// Itself and all that it depends on, however indirectly.
    pub sees: Vec<CrateId>,
    /// `None` unless some code names the crate.
    pub root: Option<ScopeId>,
    /// From `#[macro_use] extern crate`, with the macros that it lists, if it lists any.
    pub macro_use: Vec<(CrateId, Vec<Name>)>,
    pub recursion_limit: Option<usize>,
    pub allowed_lints: Vec<String>,
}

impl Crate {
    /// One that is unread, and depends only on std.
    pub fn new(name: &str, file: PathBuf, edition: Edition) -> Self {
        let standard = ["std", "core"].map(|name| (name.into(), Extern::Outside(name.into())));
        Self {
            name: name.into(),
            alias: None,
            file,
            edition,
            is_procedural: false,
            prelude: standard.into_iter().collect(),
            sees: Vec::new(),
            root: None,
            macro_use: Vec::new(),
            recursion_limit: None,
            allowed_lints: Vec::new(),
        }
    }
}

/// A module, an enum, or a block.
pub struct Scope {
    pub krate: CrateId,
    pub def: DefId,
    pub parent: Option<ScopeId>,
    /// Itself, if it is a module.
    pub module: ScopeId,
    pub globs: Vec<DefId>,
}

#[derive(Default)]
pub struct Def {
    pub name: Name,
    pub kind: Kind,
    /// Configured and expanded. Members, and the items of modules and blocks, are its children.
    pub syntax: Syntax,
    pub scope: ScopeId,
    pub parent: Option<DefId>,
    pub children: Vec<DefId>,
    pub position: Position,
    /// The innermost [`Kind::Call`] that made it.
    pub call: Option<DefId>,
    /// The cfg under which it exists, given that its parent does.
    pub presence: Predicate,
    /// The module that it is private to.
    pub private_to: Option<ScopeId>,
    /// True if an attribute such as `#[no_mangle]` keeps it, although nothing names it.
    pub is_root: bool,
    /// True while a function's body is set aside. Its needs are not known until it is resumed.
    pub is_postponed: bool,
    pub needs: Vec<Need>,
    pub remarks: Vec<Remark>,
}

#[derive(Default)]
pub enum Kind {
    Module {
        inside: ScopeId,
        /// For a `mod name;`: its file, unless that is missing, and the span of that declaration.
        file: Option<(Option<SourceId>, Span)>,
    },
    /// A function, constant, static, struct, union or alias.
    #[default]
    Item,
    /// `extern { … }`
    ForeignBlock,
    Enum(ScopeId),
    /// A variant, or a name that a foreign call may define.
    Part,
    Trait,
    Impl,
    Member {
        owner: DefId,
        shape: Shape,
    },
    /// Its children are its imports, in order.
    Use,
    Import(Import),
    ExternCrate(Extern),
    /// Its children are its rules.
    Macro {
        is_exported: bool,
    },
    Rule(TokenStream),
    Procedural,
    /// A call that the bundle may hold as written. It makes its syntax, or else its children.
    Call(Call),
    /// A call, in an item's or a member's place, of a macro from outside the bundle.
    ForeignCall {
        owner: Option<DefId>,
    },
}

pub struct Call {
    /// With its attributes and its `;`.
    pub written: TokenStream,
    /// Whether that text would expand to the same in the bundle.
    pub is_portable: bool,
    /// What the text needs beyond what it makes: the rules that fired, and the way to them.
    pub needs: Vec<Need>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Counts the parameters after `self`, unless a cfg may change that.
    Method(Option<usize>),
    /// A constant, or a function without `self`.
    Associated,
    Type,
}

pub struct Import {
    pub path: Path,
    pub is_glob: bool,
    /// Written `path::{self}`.
    pub is_type_only: bool,
}

impl Import {
    pub fn namespaces(&self) -> &'static [Namespace] {
        match self.is_glob || self.is_type_only {
            true => &[Namespace::Type],
            false => Namespace::ALL,
        }
    }
}

/// Something that a definition's code refers to.
pub enum Need {
    /// The needs so far are those of a function's signature, and the rest are its body's.
    EndOfSignature,
    Def(DefId),
    /// A name was looked for through this scope's globs.
    Globs(ScopeId),
    Path(ScopeId, Path, Namespace),
    /// A name that binds a variable unless it is a constant's.
    Pattern(ScopeId, Name),
    Member(ScopeId, Name, Access),
    /// `Self::name`
    OwnMember(ScopeId, Name),
    /// `dyn Trait`
    Object(ScopeId, Path),
    /// Text that stays as written needs this name imported into its module.
    Import(ScopeId, Name, External),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    /// `value.name(…)`, with the number of arguments if it is known.
    Method(Option<usize>),
    /// `Type::name`, for a bundled type.
    Of(DefId),
    /// `Type::name`, for a type that has no bundled inherent impls.
    ThroughTrait,
    Any,
}

/// What the user must hear of if a definition is kept.
pub enum Remark {
    Failure(Error),
    DebugPrint(Place),
    TypeName(Place),
    ForeignBlock(Place),
    /// The definition reads what a build script found out about this machine's target.
    ReadsProbe,
}

#[derive(Clone, Copy)]
struct Binding {
    def: DefId,
    namespaces: &'static [Namespace],
}

pub struct MacroInText {
    pub def: DefId,
    /// Whether it surely hides the macros before it.
    pub is_certain: bool,
}

/// What the bundle holds of a tree.
#[derive(Default)]
pub struct Kept {
    /// Indexed by [`DefId`].
    pub live: Vec<bool>,
    /// The calls that stay as written.
    pub written: FxHashSet<DefId>,
    /// What those calls need imported, by module.
    pub imports: BTreeSet<(ScopeId, Name, External)>,
}

impl Kept {
    pub fn has(&self, def: DefId) -> bool {
        self.live[def.0]
    }
}

macro_rules! indexed {
    ($owner:ty: $($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for $owner {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0]
            }
        }

        impl IndexMut<$id> for $owner {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0]
            }
        }
    )*};
}

indexed!(Tree: DefId => defs: Def, ScopeId => scopes: Scope, CrateId => crates: Crate);
indexed!(Sources: SourceId => all: Source);

impl Tree {
    pub fn ids(&self) -> impl Iterator<Item = DefId> + use<> {
        (0..self.defs.len()).map(DefId)
    }

    pub fn crate_of(&self, def: DefId) -> CrateId {
        self[self[def].scope].krate
    }

    pub fn root_module(&self, krate: CrateId) -> Option<DefId> {
        Some(self[self[krate].root?].def)
    }

    /// The libraries that have a module in the bundle.
    pub fn libraries(&self, kept: &Kept) -> Vec<CrateId> {
        let is_kept = |&krate: &CrateId| {
            !self[krate].is_procedural && self.root_module(krate).is_some_and(|root| kept.has(root))
        };
        Vec::from_iter((1..self.crates.len()).map(CrateId).filter(is_kept))
    }

    /// The names of the solution's `macro_rules!`, which cover the libraries below them too.
    pub fn solutions_macros(&self) -> FxHashSet<Name> {
        let keys = self.macros_in_text.keys();
        let at_root = keys.filter(|(scope, _)| Some(*scope) == self[SOLUTION].root);
        at_root.map(|(_, name)| name.clone()).collect()
    }

    pub fn is_exported_macro(&self, def: DefId) -> bool {
        matches!(self[def].kind, Kind::Macro { is_exported: true })
    }

    /// Whether it is only a word in the input of a foreign macro, which may or may not define it.
    pub fn is_guessed(&self, def: DefId) -> bool {
        let is_foreign = |parent: DefId| matches!(self[parent].kind, Kind::ForeignCall { .. });
        matches!(self[def].kind, Kind::Part) && self[def].parent.is_some_and(is_foreign)
    }

    pub fn is_portable(&self, call: DefId) -> bool {
        matches!(&self[call].kind, Kind::Call(call) if call.is_portable)
    }

    /// A scope and those around it, up to its crate's root.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// The modules among a scope's ancestors.
    pub fn modules_around(&self, scope: ScopeId) -> Vec<ScopeId> {
        Vec::from_iter(
            self.ancestors(scope)
                .filter(|&outer| self[outer].module == outer),
        )
    }

    /// A scope and those around it, up to its module: where a plain name is looked for.
    pub fn lexical_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let outer = |&scope: &ScopeId| self[scope].parent.filter(|_| self[scope].module != scope);
        std::iter::successors(Some(scope), outer)
    }

    /// A definition and all that lies in it.
    pub fn descendants(&self, def: DefId) -> Vec<DefId> {
        let (mut found, mut next) = (vec![def], 0);
        while let Some(&def) = found.get(next) {
            found.extend(&self[def].children);
            next += 1;
        }
        found
    }

    pub fn is_visible(&self, def: DefId, from: ScopeId) -> bool {
        let private_to = self[def].private_to;
        private_to.is_none_or(|module| self.ancestors(from).any(|scope| scope == module))
    }

    /// The scope that a path goes on in.
    pub fn inside(&self, def: DefId) -> Option<ScopeId> {
        match self[def].kind {
            Kind::Module { inside, .. } | Kind::Enum(inside) => Some(inside),
            _ => None,
        }
    }

    /// A definition and all that it lies in.
    pub fn lineage(&self, def: DefId) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(def), |&def| self[def].parent)
    }

    /// When a definition exists, with all that it lies in.
    pub fn full_presence(&self, def: DefId) -> Predicate {
        Predicate::all(self.lineage(def).map(|def| self[def].presence.clone()))
    }

    pub fn bind(&mut self, scope: ScopeId, def: DefId, namespaces: &'static [Namespace]) {
        let name = self[def].name.clone();
        self.note_privacy(scope, def);
        let bindings = self.bindings.entry((scope, name.clone())).or_default();
        if bindings.is_empty() {
            self.scopes_with_name.entry(name).or_default().push(scope);
        }
        bindings.push(Binding { def, namespaces });
    }

    /// Adds a `macro_rules!` that reaches from its position to the end of `reach`.
    pub fn add_macro_in_text(&mut self, reach: ScopeId, new: MacroInText) {
        let added = &self[new.def];
        let known = self.macros_named(reach, &added.name);
        let above = known.partition_point(|other| self[other.def].position <= added.position);
        let entry = self.macros_in_text.entry((reach, added.name.clone()));
        entry.or_default().insert(above, new);
    }

    fn bindings_of(&self, scope: ScopeId, name: &Name) -> &[Binding] {
        self.bindings
            .get(&(scope, name.clone()))
            .map_or(&[], Vec::as_slice)
    }

    /// The `macro_rules!` of a name that reach to the end of a scope.
    pub fn macros_named(&self, scope: ScopeId, name: &Name) -> &[MacroInText] {
        self.macros_in_text
            .get(&(scope, name.clone()))
            .map_or(&[], Vec::as_slice)
    }

    pub fn bound(&self, scope: ScopeId, name: &Name) -> impl Iterator<Item = DefId> {
        self.bindings_of(scope, name)
            .iter()
            .map(|binding| binding.def)
    }

    /// Whether a definition gives its own scope its name.
    pub fn is_bound(&self, def: DefId) -> bool {
        self.bound(self[def].scope, &self[def].name)
            .any(|bound| bound == def)
    }

    pub fn scopes_with_name(&self, name: &str) -> &[ScopeId] {
        self.scopes_with_name.get(name).map_or(&[], Vec::as_slice)
    }
}
