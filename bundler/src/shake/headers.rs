//! The bundled traits and types that an impl is about.

use syn::visit::{self, Visit};

use super::facts::Fact;
use crate::resolve::{DefId, Kind, Namespace, Path, Program, Site, Target, Trail};

/// Aliases of aliases, and a cycle of them, are followed no further than this.
const MAX_ALIASES: usize = 16;

#[derive(Default)]
pub struct Header {
    /// What the trait's path may mean. Empty for an inherent impl and for a foreign trait.
    pub traits: Vec<DefId>,
    /// What the outermost type may be. Empty if it is foreign or unknown.
    pub owners: Vec<DefId>,
    /// Without any one of these, no value can have the impl.
    pub conditions: Vec<Fact>,
}

pub fn header(program: &Program, site: Site, item: &syn::ItemImpl) -> Header {
    let root = program.root_module(program[site.scope].krate);
    let mut types = Types {
        program,
        site,
        generics: &item.generics,
        aliases: 0,
        // By the orphan rule, an impl is about something of its own crate.
        found: vec![Fact::Kept(root)],
    };
    types.visit_type(&item.self_ty);
    let owners = types.owners(&item.self_ty);
    let mut traits = Vec::new();
    if let Some((path, _)) = &item.trait_ {
        traits = types.meanings(path);
        if !traits
            .iter()
            .all(|&def| matches!(program[def].kind, Kind::Trait(_)))
        {
            traits.clear();
        }
        // A bundled trait's arguments may be named by inference alone.
        if traits.is_empty() {
            visit::visit_path(&mut types, path);
        }
        types.require_one_of(&traits);
    }
    Header {
        traits,
        owners,
        conditions: types.found,
    }
}

/// The types whose inherent members `def::name` may mean. Empty if that is unknown.
pub fn owners_behind(program: &Program, def: DefId) -> Vec<DefId> {
    let generics = &syn::Generics::default();
    Types {
        program,
        site: program[def].site,
        generics,
        aliases: 0,
        found: Vec::new(),
    }
    .behind(def)
}

struct Types<'t, 'a> {
    program: &'t Program<'a>,
    site: Site,
    generics: &'t syn::Generics,
    aliases: usize,
    found: Vec<Fact>,
}

impl<'t, 'a> Types<'t, 'a> {
    /// Empty unless all that the path may mean is bundled.
    fn meanings(&self, path: &syn::Path) -> Vec<DefId> {
        if self
            .generics
            .type_params()
            .any(|parameter| parameter.ident == path.segments[0].ident)
        {
            return Vec::new();
        }
        let found = self.program.resolve(
            self.site,
            &Path::of(path),
            Namespace::Type,
            &mut Trail::default(),
        );
        let defs = found.into_iter().map(|found| match found.target {
            Target::Def(def) if found.segments_used == path.segments.len() && self.is_type(def) => {
                Some(def)
            }
            _ => None,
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
        !self.program.is_opaque(def) && !matches!(self.program[def].kind, Kind::Module(_))
    }

    fn alias(&self, def: DefId) -> Option<(Self, &'a syn::Type)> {
        let Kind::Item(syn::Item::Type(alias)) = self.program[def].kind else {
            return None;
        };
        let (site, aliases) = (self.program[def].site, self.aliases + 1);
        Some((
            Self {
                program: self.program,
                site,
                generics: &alias.generics,
                aliases,
                found: Vec::new(),
            },
            &alias.ty,
        ))
    }

    fn behind(&self, def: DefId) -> Vec<DefId> {
        match self.alias(def) {
            Some((inner, _)) if inner.aliases > MAX_ALIASES => Vec::new(),
            Some((inner, aliased)) => inner.owners(aliased),
            None if self.program.is_opaque(def) => Vec::new(),
            None => vec![def],
        }
    }

    fn owners(&self, ty: &syn::Type) -> Vec<DefId> {
        match ty {
            syn::Type::Group(group) => self.owners(&group.elem),
            syn::Type::Path(own) if own.qself.is_none() => {
                let each: Vec<_> = self
                    .meanings(&own.path)
                    .into_iter()
                    .map(|def| self.behind(def))
                    .collect();
                if each.iter().any(Vec::is_empty) {
                    Vec::new()
                } else {
                    each.concat()
                }
            }
            _ => Vec::new(),
        }
    }
}

impl Visit<'_> for Types<'_, '_> {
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
