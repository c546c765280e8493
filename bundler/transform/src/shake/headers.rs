//! The bundled traits and types that an impl is about.

use syn::visit::{self, Visit};

use super::facts::Fact;
use crate::tokens::{Name, last_name};
use crate::tree::{DefId, Kind, Namespace, Path, ScopeId, Tree};

/// Aliases of aliases, and a cycle of them, are followed no further than this.
const MAX_ALIASES: usize = 16;

pub struct Header {
    /// The last name of the trait's path.
    pub trait_name: Option<Name>,
    /// What the trait's path may mean. Empty for an inherent impl and for a foreign trait.
    pub traits: Vec<DefId>,
    /// What the outermost type may be. Empty if it is foreign or unknown.
    pub owners: Vec<DefId>,
    /// Without any one of these, no value can have the impl.
    pub conditions: Vec<Fact>,
    /// The type arguments of a bundled owner and of a foreign trait, which inference may supply.
    pub arguments: Vec<Fact>,
}

pub fn header(tree: &Tree, def: DefId) -> Option<Header> {
    let Some(syn::Item::Impl(item)) = tree[def].syntax.item() else {
        return None;
    };
    let mut types = Types::new(tree, def, &item.generics, 0);
    let owners = types.owners(&item.self_ty);
    let path = item.trait_.as_ref().map(|pair| &pair.0);
    let traits = path.map_or(Vec::new(), |path| types.meanings(path));
    let are_traits = traits
        .iter()
        .all(|&def| matches!(tree[def].kind, Kind::Trait));
    let traits = if are_traits { traits } else { Vec::new() };
    types.visit_type(&item.self_ty);
    // A bundled trait's arguments are never a condition.
    if let Some(path) = path.filter(|_| traits.is_empty()) {
        visit::visit_path(&mut types, path);
    }
    let arguments = Vec::from_iter(types.found.extract_if(.., |_| !owners.is_empty()));
    types.require_one_of(&owners);
    types.require_one_of(&traits);
    // By the orphan rule, an impl is about something of its own crate.
    types.require_one_of(tree.root_module(tree.crate_of(def)).as_slice());
    Some(Header {
        trait_name: path.map(last_name),
        traits,
        owners,
        conditions: types.found,
        arguments,
    })
}

/// The types whose inherent members `def::name` may mean. Empty if that is unknown.
pub fn owners_behind(tree: &Tree, def: DefId) -> Vec<DefId> {
    Types::new(tree, def, &syn::Generics::default(), 0).behind(def)
}

struct Types<'t> {
    tree: &'t Tree,
    scope: ScopeId,
    generics: &'t syn::Generics,
    aliases: usize,
    found: Vec<Fact>,
}

impl<'t> Types<'t> {
    fn new(tree: &'t Tree, def: DefId, generics: &'t syn::Generics, aliases: usize) -> Self {
        let (scope, found) = (tree[def].scope, Vec::new());
        Self {
            tree,
            scope,
            generics,
            aliases,
            found,
        }
    }

    /// Empty unless all that the path may mean is bundled.
    fn meanings(&self, path: &syn::Path) -> Vec<DefId> {
        let mut parameters = self.generics.type_params();
        if parameters.any(|parameter| parameter.ident == path.segments[0].ident) {
            return Vec::new();
        }
        let (found, _) = self
            .tree
            .resolve(self.scope, &Path::of(path), Namespace::Type);
        let defs = found.into_iter().map(|found| {
            let is_whole = found.segments_used == path.segments.len();
            found
                .target
                .def()
                .filter(|&def| is_whole && self.is_type(def))
        });
        defs.collect::<Option<_>>().unwrap_or_default()
    }

    /// Under open cfgs a name has several definitions.
    fn require_one_of(&mut self, defs: &[DefId]) {
        match defs {
            [] => {}
            [only] => self.found.push(Fact::Kept(*only)),
            several => self.found.push(Fact::AnyKept(several.into())),
        }
    }

    /// With a module `str` in scope, the type `str` is still the primitive.
    fn is_type(&self, def: DefId) -> bool {
        !self.tree.is_guessed(def) && !matches!(self.tree[def].kind, Kind::Module { .. })
    }

    fn alias(&self, def: DefId) -> Option<(Self, &'t syn::Type)> {
        let Some(syn::Item::Type(alias)) = self.tree[def].syntax.item() else {
            return None;
        };
        let inner = Self::new(self.tree, def, &alias.generics, self.aliases + 1);
        Some((inner, &alias.ty))
    }

    fn behind(&self, def: DefId) -> Vec<DefId> {
        match self.alias(def) {
            Some((inner, _)) if inner.aliases > MAX_ALIASES => Vec::new(),
            Some((inner, aliased)) => inner.owners(aliased),
            None if self.tree.is_guessed(def) => Vec::new(),
            None => vec![def],
        }
    }

    fn owners(&self, ty: &syn::Type) -> Vec<DefId> {
        let meanings = match ty {
            syn::Type::Path(named) if named.qself.is_none() => self.meanings(&named.path),
            _ => Vec::new(),
        };
        let each = Vec::from_iter(meanings.into_iter().map(|def| self.behind(def)));
        let are_known = !each.iter().any(Vec::is_empty);
        if are_known { each.concat() } else { Vec::new() }
    }
}

impl Visit<'_> for Types<'_> {
    fn visit_expr(&mut self, _: &syn::Expr) {}

    fn visit_macro(&mut self, _: &syn::Macro) {}

    /// `<A as B>::C` may be any type, whether or not `A` is kept.
    fn visit_type_path(&mut self, ty: &syn::TypePath) {
        if ty.qself.is_none() {
            self.visit_path(&ty.path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        match self.meanings(path)[..] {
            [] => visit::visit_path(self, path),
            [only] => match self.alias(only) {
                Some((inner, _)) if inner.aliases > MAX_ALIASES => {}
                Some((mut inner, aliased)) => {
                    inner.visit_type(aliased);
                    self.found.extend(inner.found);
                }
                None => {
                    self.require_one_of(&[only]);
                    visit::visit_path(self, path);
                }
            },
            ref several if several.iter().all(|&def| self.alias(def).is_none()) => {
                self.require_one_of(several);
            }
            _ => {}
        }
    }
}
