//! Builds the [`Program`]: loads each crate that is named, and lists what its items define.

mod calls;
mod imports;
mod items;
mod macros;
mod modules;
mod syntax;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use typed_arena::Arena;

pub use imports::imports_of;

use super::{Binding, Def, DefId, Kind, Namespace, Program, Scope, ScopeId, Site};
use crate::configure::{Attributes, Predicate};
use crate::edit::Edit;
use crate::error::Result;
use crate::expand::Rule;
use crate::load::{ModuleFolder, SourceId, Sources};
use crate::plan::{CrateId, SOLUTION};
use crate::tokens::{Name, name_of};

/// Owns the syntax that a [`Program`] points into.
#[derive(Default)]
pub struct Arenas {
    items: Arena<syn::Item>,
    impl_items: Arena<syn::ImplItem>,
    trait_items: Arena<syn::TraitItem>,
    rules: Arena<Rule>,
}

/// `offered` are the crates that stay outside the bundle.
pub fn collect<'a>(
    sources: &mut Sources,
    arenas: &'a Arenas,
    offered: &BTreeSet<CrateId>,
) -> Result<Program<'a>> {
    let mut collector = Collector {
        program: Program::default(),
        sources,
        arenas,
        offered,
        clock: 0,
        waiting: Vec::new(),
        macro_use_modules: FxHashMap::default(),
        must_inline: FxHashMap::default(),
        passes_on_globs: BTreeSet::new(),
        expanded_tokens: 0,
    };
    collector.add_crate(SOLUTION)?;
    loop {
        while let Some(krate) = collector.next_named_crate() {
            collector.add_crate(krate)?;
        }
        collector.program.settle_imports();
        if !collector.expand_waiting_calls()? {
            break;
        }
    }
    if !collector.waiting.is_empty() {
        collector.give_up_waiting_calls();
        collector.program.settle_imports();
    }
    Ok(collector.program)
}

struct Collector<'a, 'c, 's> {
    program: Program<'a>,
    sources: &'c mut Sources<'s>,
    arenas: &'a Arenas,
    offered: &'c BTreeSet<CrateId>,
    clock: u32,
    /// Calls of macros that are not found yet.
    waiting: Vec<(DefId, Context)>,
    /// Modules whose macros outlive them, and whether each surely exists.
    macro_use_modules: FxHashMap<ScopeId, bool>,
    must_inline: FxHashMap<DefId, bool>,
    /// Modules with a `pub use …::*`.
    passes_on_globs: BTreeSet<ScopeId>,
    expanded_tokens: usize,
}

/// Where the items being collected stand.
#[derive(Clone)]
struct Context {
    scope: ScopeId,
    source: SourceId,
    parent: Option<DefId>,
    /// The impl or trait that they are members of.
    owner: Option<DefId>,
    folder: Rc<ModuleFolder>,
    is_separable: bool,
    is_expanded: bool,
    /// The cfg on the macro calls that made them.
    guard: Predicate,
    /// Set for what is expanded out of order: it all takes the place of its call.
    clock: Option<u32>,
    expansion_depth: usize,
}

impl Context {
    fn under(&self, parent: DefId) -> Self {
        Self {
            parent: Some(parent),
            guard: Predicate::True,
            ..self.clone()
        }
    }
}

/// What every kind of item has.
struct Outline<'o> {
    attributes: Attributes,
    visibility: &'o syn::Visibility,
    bytes: Range<usize>,
}

impl Outline<'_> {
    /// For something that has neither text nor attributes of its own.
    const PART: Outline<'static> = Outline {
        attributes: Attributes(Vec::new()),
        visibility: &syn::Visibility::Inherited,
        bytes: 0..0,
    };
}

const ROOT_ATTRIBUTES: [&str; 5] = [
    "no_mangle",
    "export_name",
    "used",
    "link_section",
    "global_allocator",
];

impl<'a> Collector<'a, '_, '_> {
    fn next_named_crate(&self) -> Option<CrateId> {
        let plan = self.sources.plan;
        let is_loaded = |krate: &CrateId| self.program.roots.contains_key(krate);
        let named = |user: CrateId| {
            (plan[user].dependencies.iter())
                .filter(move |dependency| self.sources.mentions.has(user, &dependency.name))
        };
        (plan.ids().filter(is_loaded))
            .flat_map(named)
            .map(|dependency| dependency.krate)
            .find(|krate| !is_loaded(krate) && !self.offered.contains(krate))
    }

    fn krate(&self, context: &Context) -> CrateId {
        self.program[context.scope].krate
    }

    /// `None` for an item that a cfg switches off, which is then cut.
    fn outline<'o>(
        &mut self,
        context: &Context,
        attributes: &[syn::Attribute],
        visibility: &'o syn::Visibility,
        bytes: Range<usize>,
    ) -> Option<Outline<'o>> {
        let attributes = self
            .sources
            .config(self.krate(context))
            .attributes(attributes);
        if attributes.presence() == Predicate::False {
            if context.is_separable {
                self.edit(context, Edit::delete(bytes));
            }
            return None;
        }
        Some(Outline {
            attributes,
            visibility,
            bytes,
        })
    }

    fn edit(&mut self, context: &Context, edit: Edit) {
        if !context.is_expanded {
            self.program.edits.push((context.source, edit));
        }
    }

    fn define(
        &mut self,
        context: &Context,
        outline: &Outline,
        name: Name,
        kind: Kind<'a>,
    ) -> DefId {
        let def = self.next_def();
        self.program.defs.push(Def {
            name,
            kind,
            site: Site {
                scope: context.scope,
                source: context.source,
                clock: context.clock.unwrap_or(self.clock),
            },
            parent: context.parent,
            children: Vec::new(),
            bytes: outline.bytes.clone(),
            is_separable: context.is_separable,
            is_expanded: context.is_expanded,
            is_root: ROOT_ATTRIBUTES
                .iter()
                .any(|name| outline.attributes.has(name)),
            presence: Predicate::all([context.guard.clone(), outline.attributes.presence()]),
            private_to: self.private_to(context.scope, outline.visibility),
        });
        if let Some(parent) = context.parent {
            self.program.defs[parent.0].children.push(def);
        }
        def
    }

    /// Defines something that shares its parent's cfg and visibility.
    fn define_part(
        &mut self,
        context: &Context,
        parent: DefId,
        name: Name,
        kind: Kind<'a>,
    ) -> DefId {
        let def = self.define(&context.under(parent), &Outline::PART, name, kind);
        self.program.defs[def.0].presence = self.program[parent].presence.clone();
        self.program.defs[def.0].private_to = self.program[parent].private_to;
        def
    }

    fn private_to(&self, scope: ScopeId, visibility: &syn::Visibility) -> Option<ScopeId> {
        let program = &self.program;
        let mut modules = program
            .ancestors(scope)
            .filter(|&scope| program[scope].module == scope);
        match visibility {
            syn::Visibility::Public(_) => None,
            syn::Visibility::Inherited => modules.next(),
            syn::Visibility::Restricted(restricted) => {
                let names: Vec<_> = restricted
                    .path
                    .segments
                    .iter()
                    .map(|s| name_of(&s.ident))
                    .collect();
                let modules: Vec<_> = modules.collect();
                let mut up = if &*names[0] == "self" || &*names[0] == "super" {
                    0
                } else {
                    modules.len()
                };
                for name in &names {
                    up = match &**name {
                        "self" => up,
                        "super" => up + 1,
                        _ => up.saturating_sub(1),
                    };
                }
                modules.get(up).or(modules.last()).copied()
            }
        }
    }

    fn bind(&mut self, scope: ScopeId, name: Name, def: DefId, namespaces: &'static [Namespace]) {
        self.program.scopes[scope.0].named.push(def);
        let bindings = self
            .program
            .bindings
            .entry((scope, name.clone()))
            .or_default();
        if bindings.is_empty() {
            self.program
                .scopes_with_name
                .entry(name)
                .or_default()
                .push(scope);
        }
        bindings.push(Binding { def, namespaces });
    }

    fn bind_own_name(&mut self, def: DefId, namespaces: &'static [Namespace]) {
        let (scope, name) = (self.program[def].site.scope, self.program[def].name.clone());
        self.bind(scope, name, def, namespaces);
    }

    /// A scope that belongs to `def`, inside `parent`.
    fn add_scope(
        &mut self,
        krate: CrateId,
        parent: Option<ScopeId>,
        def: DefId,
        is_module: bool,
    ) -> ScopeId {
        let scope = ScopeId(self.program.scopes.len());
        let outer_module = parent
            .filter(|_| !is_module)
            .map(|parent| self.program[parent].module);
        self.program.scopes.push(Scope {
            krate,
            def,
            parent,
            module: outer_module.unwrap_or(scope),
            globs: Vec::new(),
            named: Vec::new(),
        });
        scope
    }

    /// The id that the next definition gets.
    fn next_def(&self) -> DefId {
        DefId(self.program.defs.len())
    }
}
