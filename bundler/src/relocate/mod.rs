//! Turns crates into modules of one crate, without changing what any name means.

mod additions;
mod attributes;
mod builtins;
mod cuts;
mod names;
mod render;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use crate::edit::Edit;
use crate::error::{Place, Result};
use crate::load::{SourceId, Sources};
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{DefId, Expansion, Kind, Program, ScopeId};
use crate::shake::Kept;
use crate::tokens::Name;
use names::Names;
use tokens::Landmarks;

/// The bundle's text, before the libraries are tidied.
pub struct Relocated {
    pub solution: String,
    /// Each is one `mod`.
    pub libraries: Vec<(CrateId, String)>,
    pub findings: Findings,
}

/// What was seen in kept code that the user may need to hear of.
#[derive(Default)]
pub struct Findings {
    /// Places that mean something else in the bundle's edition.
    pub differences: BTreeSet<(Place, crate::edition::Change)>,
    pub local_paths: BTreeSet<(Place, String)>,
    /// Where the solution asks for a type's name, which has the type's path in it.
    pub type_names: BTreeSet<Place>,
    /// The cfg names and environment variables that each crate reads.
    pub settings_read: BTreeSet<(CrateId, Name)>,
    /// The first `extern` block of each crate.
    pub foreign_blocks: BTreeMap<CrateId, Place>,
}

pub fn relocate(program: &Program, sources: &mut Sources, kept: &Kept) -> Result<Relocated> {
    let names = Names::new(program, sources.plan, kept);
    let mut relocator = Relocator {
        program,
        sources,
        kept,
        names,
        edits: BTreeMap::new(),
        nested: BTreeMap::new(),
        additions: BTreeMap::new(),
        moved_below: Vec::new(),
        landmarks: Landmarks::default(),
        solution_macros: program.textual_macro_names(program.roots[&SOLUTION]),
        caller_macro_count: 0,
        lints: Lints::default(),
        findings: Findings::default(),
    };
    relocator.cut();
    relocator.find_landmarks();
    for (source, scope) in relocator.kept_sources() {
        relocator.adapt_tokens(source, scope)?;
    }
    relocator.add_to_modules();
    let solution = relocator.render_solution();
    let crates: Vec<_> = relocator.names.libraries().collect();
    let libraries = crates
        .into_iter()
        .map(|krate| (krate, relocator.render_library(krate)))
        .collect();
    let findings = relocator.findings;
    Ok(Relocated {
        solution,
        libraries,
        findings,
    })
}

struct Relocator<'r, 'a, 's> {
    program: &'r Program<'a>,
    sources: &'r mut Sources<'s>,
    kept: &'r Kept<'a>,
    names: Names,
    edits: BTreeMap<SourceId, Vec<Edit>>,
    /// The declarations and calls in each source that another source replaces.
    nested: BTreeMap<SourceId, Vec<DefId>>,
    /// Items that a module gains.
    additions: BTreeMap<ScopeId, BTreeSet<String>>,
    /// The solution's own modules, which follow it so that its lines keep their numbers.
    moved_below: Vec<String>,
    landmarks: Landmarks,
    /// They stand above the libraries, and would capture their calls.
    solution_macros: BTreeSet<Name>,
    caller_macro_count: usize,
    lints: Lints,
    findings: Findings,
}

#[derive(Default)]
struct Lints {
    /// Lints that the solution denies for the whole crate, which now has the libraries in it.
    denied: BTreeSet<String>,
    /// The highest that a library asks for.
    recursion_limit: Option<u32>,
    solution_sets_recursion_limit: bool,
}

impl Relocator<'_, '_, '_> {
    fn edit(&mut self, source: SourceId, edit: Edit) {
        self.edits.entry(source).or_default().push(edit);
    }

    fn add(&mut self, module: ScopeId, item: String) {
        self.additions.entry(module).or_default().insert(item);
    }

    fn solution_root(&self) -> ScopeId {
        self.program.roots[&SOLUTION]
    }

    /// Each source whose text is in the bundle, with the scope that its top level is in.
    fn kept_sources(&self) -> Vec<(SourceId, ScopeId)> {
        let program = self.program;
        let kept = program
            .ids()
            .filter(|&def| self.kept.has(def) && self.names.is_in_bundle(program.crate_of(def)));
        let mut sources = BTreeMap::new();
        for def in kept {
            match &program[def].kind {
                Kind::Module(module) if !program[def].is_expanded => {
                    sources.entry(module.source).or_insert(module.scope);
                }
                Kind::Call(call) => {
                    if let Expansion::Inlined(source) = call.expansion {
                        sources.entry(source).or_insert(program[def].site.scope);
                    }
                }
                _ => {}
            }
        }
        sources.into_iter().collect()
    }
}
