//! Finds what the solution can reach: one walk over one graph, from the solution outward.
//!
//! | Definition | Is kept when |
//! |---|---|
//! | an item or an import | a path in kept code leads to it or through it |
//! | a glob import | a name is looked for through it, and something behind it is kept |
//! | a private name that hides one behind its module's glob | the hidden one is kept, and the glob would pass it on |
//! | `impl Trait for Type` | both `Trait` and `Type` are kept. std's traits and types count as kept |
//! | a method of `impl Type` | `Type` is kept, and code that can see the method names it with a fitting number of arguments |
//! | a method of a bundled trait, with its overrides | the trait is kept, and some code names the method |
//! | a method in an impl of one of std's traits | the impl is kept, since std may call any of them |
//! | a trait | a path names it, or it is in scope where one of its methods' names is called |
//! | a module, or a function with an impl in it | anything in it is kept |
//! | `#[no_mangle]`, `#[used]`, `#[global_allocator]` | always |
//!
//! It keeps when in doubt, because a program often still compiles without code that it needs:
//!
//! ```text
//! match n { LIMIT => "full", _ => "not yet" }       // without `const LIMIT`, the first arm always matches
//! impl Bits for u8 {} impl Bits for i32 {} bits(0)  // without the second impl, `0` is a `u8`
//! ```

mod calls;
mod facts;
mod headers;
mod members;
mod paths;
mod standing;

use cpw_bundler_data::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::SOLUTION;
use crate::tokens::Name;
use crate::tree::{DefId, Extern, Kept, Kind, Need, Syntax, Tree};
use facts::Facts;
pub use headers::Header;

/// The smallest unit that is dropped. Each of the last two is tried if the one before it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Granularity {
    /// As `Members`, with every call of a library's expanded, even where its text is shorter.
    ExpandedMembers,
    Members,
    /// A type or a trait is kept or dropped whole.
    Items,
    Crates,
}

/// `resume` finishes the postponed functions that it is given, which may add definitions.
pub fn shake(
    tree: &mut Tree,
    granularity: Granularity,
    resume: &mut dyn FnMut(&mut Tree, &[DefId]) -> Result<()>,
) -> Result<Kept> {
    let mut state = State::default();
    let solution = tree.root_module(SOLUTION).into_iter();
    let mut due = Vec::from_iter(solution.flat_map(|root| tree.descendants(root)));
    let mut undecided = Vec::from_iter(tree.ids().filter(|&def| tree.is_portable(def)));
    loop {
        let mut shaker = state.shaker(tree, granularity);
        due.into_iter().for_each(|def| shaker.facts.keep_anew(def));
        shaker.walk();
        while shaker.postponed.is_empty()
            && granularity == Granularity::Members
            && shaker.prefer_shorter_calls(&mut undecided)
        {
            shaker.walk();
        }
        due = std::mem::take(&mut state.postponed);
        if due.is_empty() {
            state.kept.live = state.facts.into_live();
            return Ok(state.kept);
        }
        resume(tree, &due)?;
    }
}

/// What lasts while the tree grows.
#[derive(Default)]
pub struct State {
    pub facts: Facts,
    pub members: members::Members,
    /// Only `abridge` has any.
    pub evidence: Option<Evidence>,
    kept: Kept,
    paths: paths::Paths,
    /// Kept functions whose bodies are still set aside.
    postponed: Vec<DefId>,
}

/// What compiling the code has shown. With it, a function is no longer kept just for its name, and
/// no impl of a trait is kept unasked.
#[derive(Default)]
pub struct Evidence {
    /// For each function that rustc generated, the names in those of its parts that have no code.
    pub generated: FxHashMap<DefId, FxHashSet<Name>>,
    /// The functions that rustc would have generated if generated code called them.
    pub traceable: FxHashSet<DefId>,
    /// The definitions with code under a cfg that held on no system that was tried.
    pub unchecked: FxHashSet<DefId>,
    /// The functions of which only the signature is needed so far.
    pub stubs: FxHashSet<DefId>,
    /// The members of traits that code may call which rustc did not generate.
    pub called: FxHashSet<DefId>,
}

/// How much is known of one mention of a member's name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Mention {
    /// rustc generated whatever function it calls.
    Generated,
    /// rustc checks it, and so will say if a trait is missing.
    Checked,
    Unchecked,
}

impl State {
    pub fn with(evidence: Evidence) -> Self {
        Self {
            evidence: Some(evidence),
            ..Self::default()
        }
    }

    /// Takes in the definitions that the tree has gained.
    pub fn shaker<'s>(&'s mut self, tree: &'s Tree, granularity: Granularity) -> Shaker<'s> {
        let new = Vec::from_iter(tree.ids().skip(self.facts.grow(tree.defs.len())));
        self.members.extend(tree, &new);
        let mut shaker = Shaker {
            tree,
            user: DefId(0),
            facts: &mut self.facts,
            members: &mut self.members,
            evidence: &mut self.evidence,
            kept: &mut self.kept,
            paths: &mut self.paths,
            postponed: &mut self.postponed,
        };
        (new.into_iter()).for_each(|def| shaker.add_standing_rules(def, granularity));
        shaker
    }
}

pub struct Shaker<'s> {
    tree: &'s Tree,
    facts: &'s mut Facts,
    members: &'s mut members::Members,
    evidence: &'s mut Option<Evidence>,
    kept: &'s mut Kept,
    paths: &'s mut paths::Paths,
    postponed: &'s mut Vec<DefId>,
    /// The definition whose needs are being supplied.
    user: DefId,
}

impl Shaker<'_> {
    pub fn walk(&mut self) {
        while let Some(def) = self.facts.next() {
            self.visit(def);
        }
    }

    /// Keeps all that a kept definition needs.
    fn visit(&mut self, def: DefId) {
        let (tree, definition) = (self.tree, &self.tree[def]);
        (definition.parent.into_iter()).for_each(|parent| self.facts.keep(parent));
        self.postponed
            .extend(definition.is_postponed.then_some(def));
        self.user = def;
        let is_stub = (self.evidence.as_ref()).is_some_and(|known| known.stubs.contains(&def));
        (definition.needs.iter())
            .take_while(|need| !(is_stub && matches!(need, Need::EndOfSignature)))
            .for_each(|need| self.supply(need));
        match &definition.kind {
            Kind::Import(import) if !tree.imports_only_procedural(def) => {
                self.follow(tree.route_of(def, import));
            }
            Kind::ExternCrate(Extern::Bundled(krate)) => {
                (tree.root_module(*krate).into_iter()).for_each(|root| self.facts.keep(root));
            }
            // A library's call that makes items or statements is decided once all else is known.
            Kind::Call(call)
                if call.is_portable
                    && (tree.crate_of(def) == SOLUTION
                        || !matches!(definition.syntax, Syntax::None | Syntax::Statements(_))) =>
            {
                self.keep_as_written(def)
            }
            _ => {}
        }
    }

    fn mention(&self, name: &Name) -> Mention {
        let evidence = self.evidence.as_ref();
        match evidence.filter(|known| !known.unchecked.contains(&self.user)) {
            None => Mention::Unchecked,
            Some(known) => match known.generated.get(&self.user) {
                Some(without_code) if !without_code.contains(name) => Mention::Generated,
                _ => Mention::Checked,
            },
        }
    }

    fn supply(&mut self, need: &Need) {
        match need {
            Need::EndOfSignature => {}
            Need::Def(def) => self.facts.keep(*def),
            Need::Globs(scope) => self.search(*scope),
            Need::Path(scope, path, namespace) => self.use_path(*scope, path, *namespace),
            Need::Pattern(scope, name) => self.use_pattern_name(*scope, name),
            Need::Member(scope, name, access) => self.use_member(*scope, name, *access),
            Need::OwnMember(scope, name) => self.use_own_member(*scope, name),
            Need::Object(scope, path) => self.use_as_object(*scope, path),
            Need::Import(module, name, external) => {
                self.kept
                    .imports
                    .insert((*module, name.clone(), external.clone()));
            }
        }
    }
}
