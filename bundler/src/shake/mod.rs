//! Finds what the solution can reach: one walk over one graph, from the solution outward.
//!
//! When in doubt it keeps. Nothing here asks rustc whether a cut still compiles, since the
//! dangerous cuts do.

mod attributes;
mod awaited;
mod buried_impls;
mod facts;
mod headers;
mod macros;
mod members;
mod paths;
mod scan;
mod standing;
mod syntax;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::error::{Error, Result};
use crate::load::Sources;
use crate::plan::{CrateId, SOLUTION};
use crate::procedural::Application;
use crate::resolve::{DefId, Expansion, Extern, Head, Kind, Program, ScopeId, Site, Trail};
use crate::tokens::Name;
use facts::Facts;

/// How much is cut. Each later one is the way out should the one before fail to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cut {
    AllUnused,
    /// A type, a trait or a macro is kept or cut whole.
    WholeItems,
    Nothing,
}

/// What the bundle holds, and what that code needs from its new surroundings.
#[derive(Default)]
pub struct Kept<'a> {
    live: Vec<bool>,
    /// Paths whose first segment must be rewritten where it stands.
    pub heads: Vec<(Site, Range<usize>, Head)>,
    /// Names that macros use in a module, and that must be imported there.
    pub imports: BTreeSet<(ScopeId, Name, Head)>,
    /// Where each macro ends up being expanded.
    pub callers: BTreeMap<DefId, BTreeSet<Site>>,
    /// Calls of a plain name that no `macro_rules!` above answers, and whether it is std's.
    pub unshadowed_calls: BTreeSet<(ScopeId, Name, bool)>,
    /// The names by which each crate calls macros that are not std's.
    pub own_macro_names: BTreeSet<(CrateId, Name)>,
    pub procedural: Vec<Application<'a>>,
    /// Whether some macro takes a cfg predicate as an argument.
    pub has_passed_cfg: bool,
}

impl Kept<'_> {
    pub fn has(&self, def: DefId) -> bool {
        self.live[def.0]
    }
}

pub fn shake<'a>(program: &Program<'a>, sources: &Sources, cut: Cut) -> Result<Kept<'a>> {
    let mut shaker = Shaker {
        program,
        sources,
        facts: Facts::new(program.defs.len()),
        kept: Kept::default(),
        members: members::Members::new(program, sources.plan),
        macros: macros::Macros::default(),
        paths: paths::Paths::default(),
        error: None,
    };
    shaker.add_standing_rules(cut);
    shaker.facts.keep(program.root_module(SOLUTION));
    while let Some(def) = shaker.facts.next() {
        shaker.visit(def);
    }
    shaker.kept.live = shaker.facts.into_live();
    shaker.error.map_or(Ok(shaker.kept), Err)
}

struct Shaker<'a, 'p> {
    program: &'p Program<'a>,
    sources: &'p Sources<'p>,
    facts: Facts,
    kept: Kept<'a>,
    members: members::Members,
    macros: macros::Macros,
    paths: paths::Paths,
    error: Option<Error>,
}

impl Shaker<'_, '_> {
    /// Keeps all that a newly kept definition needs.
    fn visit(&mut self, def: DefId) {
        let program = self.program;
        let own = &program[def];
        let inseparable = own
            .children
            .iter()
            .filter(|&&child| !program[child].is_separable);
        for &other in own.parent.iter().chain(inseparable) {
            self.facts.keep(other);
        }
        match &own.kind {
            Kind::Import(import) => {
                for &namespace in import.namespaces() {
                    let mut trail = Trail::default();
                    program.follow_import(def, import, namespace, &mut trail);
                    self.follow(own.site, &import.path, trail, !own.is_expanded);
                }
            }
            Kind::ExternCrate(_, Extern::Bundled(krate)) => {
                let root = program.roots.get(krate);
                root.into_iter()
                    .for_each(|&root| self.facts.keep(program[root].def));
            }
            Kind::Call(call) if call.expansion == Expansion::Analysed => {
                self.note_expanded_call(def, call.syntax)
            }
            Kind::Call(call) if call.expansion != Expansion::Opaque => {}
            Kind::Rule(_) => self.scan_new_rule(def),
            _ => syntax::visit(self, def),
        }
    }

    fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }
}
