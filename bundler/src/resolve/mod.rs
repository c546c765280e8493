//! The program as flat arrays of definitions and scopes, and what each name in it means.
//!
//! Where a name could mean several things, as under an undecided cfg, it means all of them.

mod collect;
mod globs;
mod imports;
mod lookup;

use std::collections::BTreeSet;
use std::ops::{Index, Range};

use rustc_hash::FxHashMap;

pub use collect::{Arenas, collect, imports_of};
pub use lookup::{Found, Head, Namespace, Path, Target, Trail};

use crate::configure::Predicate;
use crate::edit::Edit;
use crate::expand::Rule;
use crate::load::SourceId;
use crate::plan::CrateId;
use crate::tokens::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScopeId(usize);

/// A position in the program, as exact as names need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    pub scope: ScopeId,
    pub source: SourceId,
    /// Rises with each `macro_rules!`, which covers only what follows it.
    clock: u32,
}

pub struct Def<'a> {
    pub name: Name,
    pub kind: Kind<'a>,
    pub site: Site,
    pub parent: Option<DefId>,
    pub children: Vec<DefId>,
    /// From the end of the item before it to its own end.
    pub bytes: Range<usize>,
    /// Whether it can be cut while its parent stays.
    pub is_separable: bool,
    /// Made by a macro call that the bundle keeps as a call, so it has no text of its own.
    pub is_expanded: bool,
    /// Reached by its attribute, not by a name.
    pub is_root: bool,
    /// When it exists, given that its scope does.
    pub presence: Predicate,
    /// The module that it is private to.
    pub private_to: Option<ScopeId>,
}

pub enum Kind<'a> {
    Module(Module),
    /// A `mod name;`. Its children are the modules that it may stand for.
    Declaration(&'a syn::ItemMod),
    /// A function, constant, static, struct, union, alias or `extern` block.
    Item(&'a syn::Item),
    Enum(&'a syn::Item, ScopeId),
    /// A variant, or an item of an `extern` block.
    Part,
    Trait(&'a syn::ItemTrait),
    Impl(&'a syn::ItemImpl),
    Member(Member<'a>),
    /// Its children are its imports, in order.
    Use(&'a syn::ItemUse),
    Import(Import),
    ExternCrate(&'a syn::ItemExternCrate, Extern),
    /// Its children are its rules.
    Macro(Macro<'a>),
    Rule(&'a Rule),
    Call(Call<'a>),
    Procedural,
}

pub struct Module {
    pub scope: ScopeId,
    pub source: SourceId,
    /// What lies between its inner attributes and its end.
    pub body: Range<usize>,
    /// When this file, of those that a declaration names, is the one.
    pub chosen: Predicate,
}

#[derive(Clone, Copy)]
pub struct Member<'a> {
    /// The impl or the trait.
    pub owner: DefId,
    pub syntax: MemberSyntax<'a>,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum MemberSyntax<'a> {
    Impl(&'a syn::ImplItem),
    Trait(&'a syn::TraitItem),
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
    pub is_renamed: bool,
}

impl Import {
    pub fn namespaces(&self) -> &'static [Namespace] {
        if self.is_glob || self.is_type_only {
            &[Namespace::Type]
        } else {
            Namespace::ALL
        }
    }
}

pub struct Macro<'a> {
    pub syntax: &'a syn::ItemMacro,
    pub is_exported: bool,
}

pub struct Call<'a> {
    pub syntax: &'a syn::Macro,
    /// The call with its attributes and its `;`.
    pub own_bytes: Range<usize>,
    pub expansion: Expansion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Expansion {
    /// Only its tokens are known.
    Opaque,
    /// The bundle keeps the call; its children are what the call makes.
    Analysed,
    /// The bundle has this source in the call's place.
    Inlined(SourceId),
}

/// What a name of the extern prelude stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extern {
    Bundled(CrateId),
    /// std, or a crate that the judge offers, by the name that it has there.
    Outside(Name),
}

/// A module, an enum, or a block that has items.
pub struct Scope {
    pub krate: CrateId,
    pub def: DefId,
    pub parent: Option<ScopeId>,
    /// Itself, if it is a module.
    pub module: ScopeId,
    pub globs: Vec<DefId>,
    /// Everything that has a name here.
    pub named: Vec<DefId>,
}

#[derive(Default)]
pub struct Prelude {
    pub crates: FxHashMap<Name, Extern>,
    /// From `#[macro_use] extern crate`, with the macros that it lists, if it lists any.
    macros: Vec<(CrateId, Vec<Name>)>,
}

/// Which namespaces a definition puts its name in.
#[derive(Clone, Copy)]
struct Binding {
    def: DefId,
    namespaces: &'static [Namespace],
}

#[derive(Clone, Copy)]
struct TextualMacro {
    def: DefId,
    since: u32,
    /// Whether it surely hides the macros before it.
    is_certain: bool,
}

#[derive(Default)]
pub struct Program<'a> {
    pub defs: Vec<Def<'a>>,
    scopes: Vec<Scope>,
    /// The root module of each crate that is loaded.
    pub roots: FxHashMap<CrateId, ScopeId>,
    pub preludes: FxHashMap<CrateId, Prelude>,
    pub blocks: FxHashMap<*const syn::Block, ScopeId>,
    /// The macro calls among statements and expressions, each with the definition that holds it.
    pub calls_in_bodies: Vec<(DefId, &'a syn::Macro)>,
    /// Changes to the text that keep what was analysed.
    pub edits: Vec<(SourceId, Edit)>,
    /// The cfg that a definition takes over from the call that it replaces.
    pub guards: Vec<(DefId, Edit)>,
    /// The offsets of the calls that `local_inner_macros` sends to the macro's own crate.
    pub inner_calls: Vec<(SourceId, usize)>,
    bindings: FxHashMap<(ScopeId, Name), Vec<Binding>>,
    scopes_with_name: FxHashMap<Name, Vec<ScopeId>>,
    macros_named: FxHashMap<Name, Vec<DefId>>,
    /// By the scope that each reaches, in order of definition.
    textual_macros: FxHashMap<(ScopeId, Name), Vec<TextualMacro>>,
    memo: imports::Memo,
}

impl<'a> Index<DefId> for Program<'a> {
    type Output = Def<'a>;

    fn index(&self, def: DefId) -> &Def<'a> {
        &self.defs[def.0]
    }
}

impl Index<ScopeId> for Program<'_> {
    type Output = Scope;

    fn index(&self, scope: ScopeId) -> &Scope {
        &self.scopes[scope.0]
    }
}

impl Program<'_> {
    pub fn ids(&self) -> impl Iterator<Item = DefId> + use<> {
        (0..self.defs.len()).map(DefId)
    }

    pub fn crate_of(&self, def: DefId) -> CrateId {
        self[self[def].site.scope].krate
    }

    /// The root module of a crate that is loaded.
    pub fn root_module(&self, krate: CrateId) -> DefId {
        self[self.roots[&krate]].def
    }

    pub fn is_exported_macro(&self, def: DefId) -> bool {
        matches!(&self[def].kind, Kind::Macro(own) if own.is_exported)
    }

    /// A scope and those around it, up to its crate's root.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self[scope].parent)
    }

    /// A scope and those around it, up to its module: where a plain name is looked for.
    pub fn lexical_scopes(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        let outer = |&scope: &ScopeId| self[scope].parent.filter(|_| self[scope].module != scope);
        std::iter::successors(Some(scope), outer)
    }

    pub fn is_visible(&self, def: DefId, from: ScopeId) -> bool {
        let private_to = self[def].private_to;
        private_to.is_none_or(|module| self.ancestors(from).any(|scope| scope == module))
    }

    /// The scope that a path goes on in.
    pub fn inside(&self, def: DefId) -> Option<ScopeId> {
        match self[def].kind {
            Kind::Module(Module { scope, .. }) | Kind::Enum(_, scope) => Some(scope),
            _ => None,
        }
    }

    pub fn module(&self, scope: ScopeId) -> &Module {
        match &self[self[self[scope].module].def].kind {
            Kind::Module(module) => module,
            _ => unreachable!("a module's scope is made with its definition"),
        }
    }

    /// The names of the modules from below the crate's root down to a scope.
    pub fn module_names(&self, scope: ScopeId) -> Vec<Name> {
        let modules = self
            .ancestors(scope)
            .filter(|&s| self[s].module == s && self[s].parent.is_some());
        let mut names: Vec<_> = modules
            .map(|module| self[self[module].def].name.clone())
            .collect();
        names.reverse();
        names
    }

    pub fn bound(&self, scope: ScopeId, name: &Name) -> impl Iterator<Item = DefId> {
        let bindings = self.bindings.get(&(scope, name.clone()));
        bindings.into_iter().flatten().map(|binding| binding.def)
    }

    pub fn scopes_with_name(&self, name: &str) -> &[ScopeId] {
        self.scopes_with_name.get(name).map_or(&[], Vec::as_slice)
    }

    pub fn macros_named(&self, name: &str) -> &[DefId] {
        self.macros_named.get(name).map_or(&[], Vec::as_slice)
    }

    /// The `macro_rules!` that reach to the end of a module.
    pub fn textual_macro_names(&self, scope: ScopeId) -> BTreeSet<Name> {
        let here = self.textual_macros.keys().filter(|(own, _)| *own == scope);
        here.map(|(_, name)| name.clone()).collect()
    }

    /// Whether the module that holds `site` gains a macro at or after it.
    pub fn defines_macro_after(&self, site: Site) -> bool {
        let here = self
            .textual_macros
            .iter()
            .filter(|((scope, _), _)| *scope == site.scope);
        here.flat_map(|(_, macros)| macros)
            .any(|known| known.since > site.clock)
    }

    /// When a definition exists, with all that it lies in.
    pub fn full_presence(&self, def: DefId) -> Predicate {
        let lineage = std::iter::successors(Some(def), |&def| self[def].parent);
        Predicate::all(lineage.map(|def| self[def].presence.clone()))
    }
}
