//! Builds the [`Tree`]. Files are loaded, cfgs decided, imports resolved and macros expanded
//! together, since each of these can wait on any other.
//!
//! A crate is taken in three steps, when a path first leads to it:
//!
//! 1. **Items.** Imports are followed and calls expanded in turn, until no call waits.
//! 2. **Bodies.** The calls in functions, types and constants are expanded. A block's items become
//!    definitions too.
//! 3. **Reading.** Each definition's code is read with its variables in scope, to list its needs.
//!
//! Most functions of a library wait for the last two steps until they are kept; see [`deferred`].
//! std's macros stay calls, though their arguments are expanded.

mod arguments;
mod attributes;
mod bodies;
mod builtins;
mod calls;
mod deferred;
mod hygiene;
mod imports;
mod items;
mod modules;
mod read;
mod rules;

use std::cell::Cell;
use std::mem::take;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream};
use rustc_hash::FxHashMap;

use crate::configure::{Attributes, Predicate, Pruner};
use crate::environment::{Environment, Opened};
use crate::ids::{CrateId, SOLUTION};
use crate::load::ModuleFolder;
use crate::tree::{Crate, DefId, Kind, Position, Remark, ScopeId, SourceId, Syntax, Tree};
use cpw_bundler_data::{Error, Result};

/// The expander can still resume the functions that it has postponed.
pub fn expand(
    crates: Vec<Crate>,
    environment: &mut dyn Environment,
) -> Result<(Tree, Expander<'_>)> {
    let mut expander = Expander {
        tree: Tree::default(),
        environment,
        opened: FxHashMap::default(),
        rules: FxHashMap::default(),
        macro_use_modules: FxHashMap::default(),
        pending: Pending::default(),
        bodies: Vec::new(),
        set_aside: FxHashMap::default(),
        postponed: FxHashMap::default(),
    };
    expander.tree.crates = crates;
    expander.load(SOLUTION)?;
    Ok((take(&mut expander.tree), expander))
}

pub struct Expander<'e> {
    tree: Tree,
    environment: &'e mut dyn Environment,
    opened: FxHashMap<CrateId, Rc<Opened>>,
    rules: FxHashMap<DefId, Rc<[rules::Rule]>>,
    /// Modules whose macros outlive them, and whether each surely exists.
    macro_use_modules: FxHashMap<ScopeId, bool>,
    pending: Pending,
    /// The definitions of the current crate that hold code.
    bodies: Vec<(DefId, Context)>,
    /// Bodies by their files and the bytes that they end at, until their functions are defined.
    set_aside: FxHashMap<(SourceId, usize), TokenStream>,
    postponed: FxHashMap<DefId, (Context, TokenStream)>,
}

/// The unfinished items of one crate, or of one block.
#[derive(Default)]
struct Pending {
    /// Items whose macros are not found yet.
    waiting: Vec<(Context, Syntax)>,
    imports: Vec<DefId>,
    /// Until the imports have been followed once, only a `macro_rules!` above a call can be trusted.
    has_settled: bool,
    /// How many definitions the tree had when the imports were last followed.
    settled_at: usize,
}

/// Where some code stands.
#[derive(Clone)]
struct Context {
    scope: ScopeId,
    parent: DefId,
    /// The impl or trait that it is a member of.
    owner: Option<DefId>,
    position: Position,
    source: SourceId,
    folder: Rc<ModuleFolder>,
    is_in_body: bool,
    /// The innermost [`Kind::Call`] that made it.
    call: Option<DefId>,
    /// The cfg of the calls that made it, which it must bear itself.
    guard: Predicate,
    /// The guard, together with the guards of the items around it.
    assumed: Predicate,
    /// How many calls it lies in.
    depth: usize,
    /// How many more tokens the outermost of those calls may make.
    room: Option<Rc<Cell<usize>>>,
}

impl Context {
    fn under(&self, parent: DefId) -> Self {
        Self {
            parent,
            guard: Predicate::True,
            ..self.clone()
        }
    }

    /// For one of a list of items or statements that stands here.
    fn at(&self, index: usize) -> Self {
        let position = self.position.iter().copied().chain([index as u32]);
        Self {
            position: position.collect(),
            ..self.clone()
        }
    }

    fn when(&self, condition: Predicate) -> Self {
        Self {
            guard: Predicate::all([self.guard.clone(), condition.clone()]),
            assumed: Predicate::all([self.assumed.clone(), condition]),
            ..self.clone()
        }
    }
}

impl Expander<'_> {
    fn load(&mut self, krate: CrateId) -> Result<()> {
        if self.tree[krate].root.is_some() {
            return Ok(());
        }
        let outer = (take(&mut self.pending), take(&mut self.bodies));
        self.add_crate(krate)?;
        self.settle()?;
        self.finish_bodies()?;
        (self.pending, self.bodies) = outer;
        Ok(())
    }

    fn finish_bodies(&mut self) -> Result<()> {
        let (mut done, mut expanded) = (0, Vec::new());
        // The items of blocks join the list on the way.
        while let Some((def, context)) = self.bodies.get(done).cloned() {
            if !self.postpone(def, &context) {
                bodies::expand(self, def, &context)?;
                expanded.push(def);
            }
            done += 1;
        }
        self.bodies.clear();
        expanded.iter().try_for_each(|&def| read::read(self, def))
    }

    /// Follows imports and expands waiting items in turn, until none waits.
    fn settle(&mut self) -> Result<()> {
        loop {
            self.settle_imports()?;
            let mut waiting = take(&mut self.pending.waiting);
            if waiting.is_empty() {
                return Ok(());
            }
            let mut urgencies = Vec::new();
            for (context, syntax) in &mut waiting {
                urgencies.push(self.readiness(context, syntax)?);
            }
            let best = urgencies.iter().copied().min();
            for ((context, syntax), urgency) in waiting.into_iter().zip(urgencies) {
                match Some(urgency) == best {
                    true => self.add_now(&context, syntax)?,
                    false => self.pending.waiting.push((context, syntax)),
                }
            }
        }
    }

    fn krate(&self, context: &Context) -> CrateId {
        self.tree[context.scope].krate
    }

    fn opened(&self, context: &Context) -> Rc<Opened> {
        self.opened[&self.krate(context)].clone()
    }

    fn attributes(&self, context: &Context, written: &[syn::Attribute]) -> Attributes {
        self.opened(context).config.attributes(written)
    }

    fn sees_procedural_macros(&self, context: &Context) -> bool {
        let sees = &self.tree[self.krate(context)].sees;
        sees.iter().any(|&krate| self.tree[krate].is_procedural)
    }

    /// When some code exists, if `condition` holds too.
    fn presence(&self, context: &Context, condition: Predicate) -> Predicate {
        let around = self.tree.lineage(context.parent);
        let around = around.map(|def| self.tree[def].presence.clone());
        Predicate::all(around.chain([context.assumed.clone(), condition]))
    }

    /// Decides the cfgs among some tokens, and makes them fit to parse.
    fn configured(&mut self, context: &Context, tokens: TokenStream) -> TokenStream {
        let (krate, opened) = (self.krate(context), self.opened(context));
        let mut pruner = Pruner {
            config: &opened.config,
            keeps_docs: self.sees_procedural_macros(context),
            fragment: &|span| self.tree.sources.fragment(span),
            changed: Vec::new(),
            probed: Vec::new(),
        };
        let tokens = pruner.prune(tokens);
        let (changed, probed) = (pruner.changed, pruner.probed);
        for (span, decided) in changed {
            self.change(context.call, span, decided);
        }
        for span in probed {
            let (span, _) = self.tree.sources.unmarked(span);
            if let Some(source) = self.tree.sources.source_of(span) {
                (self.tree.sources[source].probed_lines).push((krate, span.start().line));
            }
        }
        tokens
    }

    /// Notes that the tree has other tokens than the text has at `span`. The solution's own text
    /// is edited to match; a call's text no longer tells what the call makes.
    fn change(&mut self, call: Option<DefId>, span: Span, tokens: TokenStream) {
        match call {
            Some(_) => self.forbid_text(call),
            None => self.tree.sources.change(span, span.byte_range(), tokens),
        }
    }

    /// Marks a call, and the calls around it, as not portable. The bundle then holds what they make.
    fn forbid_text(&mut self, mut call: Option<DefId>) {
        while let Some(def) = call {
            if let Kind::Call(maker) = &mut self.tree[def].kind {
                maker.is_portable = false;
            }
            call = self.tree[def].call;
        }
    }

    /// What a macro makes that could not be expanded. Code that is dropped, or that the judge may not
    /// compile, does not stop the bundle.
    fn failed(&mut self, context: &Context, error: Error) -> Result<TokenStream> {
        match error {
            Error::Unbundlable { .. } if context.is_in_body => {
                (self.tree[context.parent].remarks).push(Remark::Failure(error));
            }
            Error::Unbundlable { .. }
                if self.presence(context, Predicate::True) != Predicate::True => {}
            error => return Err(error),
        }
        Ok(calls::unexpandable())
    }
}
