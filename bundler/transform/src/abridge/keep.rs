//! Decides which impls of traits stay, and which of their functions keep their bodies.

use std::ops::Range;

use cpw_bundler_data::{Edition, Result};
use proc_macro2::TokenTree;
use quote::ToTokens;
use rustc_hash::FxHashSet;
use syn::Item;

use super::evidence::{Generated, bytes, extents, gather};
use crate::configure::Config;
use crate::environment::Texts;
use crate::expand::expand;
use crate::ids::SOLUTION;
use crate::shake::{Evidence, Granularity, Header, State};
use crate::tokens::{self, Name, is_listed, words_in};
use crate::tree::{Crate, DefId, Kind, Tree};

/// A program can compile without these, and then do something else.
const IMPLICIT_TRAITS: &str = "Copy Deref DerefMut Drop";

/// An impl of the first keeps the type's impl of the second: a supertrait, or a trait for which std
/// may take a shorter way.
const COMPANIONS: [(&str, &str); 7] = [
    ("Copy", "Clone"),
    ("DoubleEndedIterator", "Iterator"),
    ("Eq", "PartialEq"),
    ("Iterator", "FusedIterator"),
    ("Ord", "PartialOrd Eq"),
    ("PartialEq", "Eq"),
    ("PartialOrd", "PartialEq"),
];

/// std calls these, and their `…Assign`, only where the program's own bounds and calls say so.
const OPERATORS: &str = "Add Sub Mul Div Rem Neg Not BitAnd BitOr BitXor Shl Shr";

/// An impl of a trait, with its header as the bundle spells it.
pub(super) struct Impl<'t> {
    pub def: DefId,
    pub trait_name: Name,
    pub trait_text: &'t str,
    pub type_text: &'t str,
    pub parameters: Vec<String>,
    /// Its functions keep their bodies even if it is an operator's.
    pub may_run: bool,
}

impl Impl<'_> {
    pub fn type_name(&self) -> &str {
        let path = self.type_text.split('<').next().unwrap_or_default();
        words_in(path).next_back().unwrap_or_default()
    }
}

pub struct Abridger<'t> {
    text: &'t str,
    pub(super) tree: Tree,
    pub(super) state: State,
    pub(super) impls: Vec<Impl<'t>>,
    extents: Vec<Range<usize>>,
    /// Keep every impl and member of a kept trait, since they can steer inference.
    is_cautious: bool,
}

impl<'t> Abridger<'t> {
    /// The libraries start at byte `libraries` of `text`. `generated` are the bytes at which rustc
    /// placed code on any of `systems`, in order.
    pub fn new(
        text: &'t str,
        edition: Edition,
        libraries: usize,
        generated: &[usize],
        systems: &[Config],
    ) -> Result<Self> {
        let mut bundle = Crate::new("bundle", "0".into(), edition);
        bundle.sees.push(SOLUTION);
        let mut tree = expand(vec![bundle], &mut Texts(&[text], edition))?.0;
        let (extents, generated) = (extents(&mut tree), Generated(generated));
        let mut evidence = gather(&mut tree, &extents, libraries, &generated, systems);
        let (mut roots, mut impls) = (Vec::new(), Vec::new());
        for def in tree.ids() {
            let is_generated = generated.any_in(&extents[def.0]);
            let is_in_module = tree[tree[def].scope].module == tree[def].scope;
            let mut is_root = (1..libraries).contains(&extents[def.0].end)
                || evidence.generated.contains_key(&def);
            match (&mut tree[def].kind, is_generated) {
                (Kind::Call(call), _) => {
                    (call.is_portable, is_root) = (true, is_root || is_in_module)
                }
                (&mut Kind::Member { owner, .. }, false) if evidence.traceable.contains(&def) => {
                    let is_inherent = matches!(tree[owner].syntax.item(), Some(Item::Impl(item)) if item.trait_.is_none());
                    evidence.stubs.extend((!is_inherent).then_some(def));
                }
                _ => {}
            }
            if let Some(Item::Impl(item)) = tree[def].syntax.item()
                && let Some((path, _)) = item.trait_.as_ref().filter(|_| tree[def].call.is_none())
            {
                let parameters = item
                    .generics
                    .type_params()
                    .map(|generic| generic.ident.to_string());
                is_root |= is_generated;
                impls.push(Impl {
                    def,
                    trait_name: tokens::last_name(path),
                    trait_text: &text[bytes(path)],
                    type_text: &text[bytes(&item.self_ty)],
                    parameters: parameters.collect(),
                    may_run: is_generated,
                });
            }
            roots.extend(is_root.then_some(def));
        }
        let mut state = State::with(evidence);
        state.shaker(&tree, Granularity::ExpandedMembers);
        roots.into_iter().for_each(|root| state.facts.keep(root));
        Ok(Self {
            text,
            tree,
            state,
            impls,
            extents,
            is_cautious: false,
        })
    }

    pub(super) fn evidence(&self) -> &Evidence {
        self.state.evidence.as_ref().expect("it was given")
    }

    pub(super) fn header(&self, def: DefId) -> Option<&Header> {
        self.state.members.headers.get(&def)
    }

    pub(super) fn is_kept(&self, def: DefId) -> bool {
        self.state.facts.is_kept(def)
    }

    /// Whether all that an impl is about is kept. True of any other definition.
    pub(super) fn has_subjects(&self, def: DefId) -> bool {
        let header = self.header(def).into_iter();
        let mut subjects =
            header.flat_map(|header| header.conditions.iter().chain(&header.arguments));
        subjects.all(|subject| self.state.facts.holds(subject))
    }

    /// Moves on to the rules that keep more. Returns whether that is new.
    pub fn take_more_care(&mut self) -> bool {
        !std::mem::replace(&mut self.is_cautious, true)
    }

    /// Applies the rules until nothing more is kept.
    pub fn settle(&mut self) {
        loop {
            self.state
                .shaker(&self.tree, Granularity::ExpandedMembers)
                .walk();
            let (exposed, mut wanted) = (self.exposed_names(), Vec::new());
            for index in 0..self.impls.len() {
                let def = self.impls[index].def;
                let is_implied =
                    self.has_subjects(def) && self.is_implied(&self.impls[index], &exposed);
                self.impls[index].may_run |= is_implied;
                wanted.extend(is_implied.then_some(def));
                wanted.extend(self.companions(&self.impls[index]));
            }
            let stubs = self.evidence().stubs.iter().copied();
            let has_kept_owner = |&def: &DefId| {
                self.tree[def]
                    .parent
                    .is_some_and(|owner| self.is_kept(owner))
            };
            wanted.extend(
                stubs
                    .clone()
                    .filter(|def| self.is_cautious && has_kept_owner(def)),
            );
            wanted.retain(|&def| !self.is_kept(def));
            let whole = Vec::from_iter(stubs.filter(|&def| self.needs_body(def)));
            if wanted.is_empty() && whole.is_empty() {
                return;
            }
            for def in whole {
                (self.state.evidence.iter_mut()).for_each(|known| _ = known.stubs.remove(&def));
                self.state.facts.keep_anew(def);
            }
            wanted.iter().for_each(|&def| self.state.facts.keep(def));
        }
    }

    /// The names of what unchecked code can get hold of. It may use any impl of those types.
    fn exposed_names(&self) -> FxHashSet<Name> {
        let (tree, mut names) = (&self.tree, FxHashSet::default());
        let is_code =
            |kind: &Kind| matches!(kind, Kind::Item | Kind::Enum(_) | Kind::Member { .. });
        let holds_code = |&def: &DefId| self.is_kept(def) && is_code(&tree[def].kind);
        for def in self.evidence().unchecked.iter().copied().filter(holds_code) {
            let owner = tree[def]
                .parent
                .filter(|&owner| self.header(owner).is_some());
            for part in owner.into_iter().chain([def]) {
                names.extend(tokens::words(tree[part].syntax.to_token_stream()));
            }
        }
        let mut others = Vec::from_iter(tree.ids().filter(holds_code));
        loop {
            let named =
                Vec::from_iter(others.extract_if(.., |def| names.contains(&tree[*def].name)));
            if named.is_empty() {
                return names;
            }
            for syntax in named.into_iter().map(|def| &tree[def].syntax) {
                names.extend(tokens::words(match syntax.signature() {
                    Some(signature) => signature.output.to_token_stream(),
                    None => syntax.to_token_stream(),
                }));
            }
        }
    }

    /// Whether an impl stays though nothing in it is generated, and rustc has not asked for it.
    fn is_implied(&self, candidate: &Impl, exposed: &FxHashSet<Name>) -> bool {
        let (tree, def) = (&self.tree, candidate.def);
        let header = self.header(def).into_iter();
        let mut subjects = header.flat_map(|header| header.owners.iter().chain(&header.traits));
        let is_blanket = candidate
            .parameters
            .iter()
            .any(|name| name == candidate.type_name());
        let marks_default = |item: DefId| {
            matches!(tree[item].kind, Kind::Enum(_))
                && self.text[self.extents[item.0].clone()].contains("#[default]")
        };
        self.is_cautious
            || self.evidence().unchecked.contains(&def)
            || subjects.any(|&subject| exposed.contains(&tree[subject].name))
            || is_blanket && tree[def].children.is_empty()
            || is_listed(&candidate.trait_name, IMPLICIT_TRAITS)
            || &*candidate.trait_name == "Default" && tree[def].parent.is_some_and(marks_default)
    }

    /// If an impl is kept, the same type's impls of its trait's supertraits that take no arguments.
    fn companions(&self, kept: &Impl) -> Vec<DefId> {
        let Some(header) = self.header(kept.def).filter(|_| self.is_kept(kept.def)) else {
            return Vec::new();
        };
        let words = |&def: &DefId| tokens::words(self.tree[def].syntax.to_token_stream());
        let mut wanted = Vec::from_iter(header.traits.iter().flat_map(words));
        let of_std = COMPANIONS.iter().filter(|pair| *pair.0 == *kept.trait_name);
        wanted.extend(of_std.flat_map(|pair| pair.1.split(' ')).map(Name::from));
        let is_companion = |other: &&Impl| {
            wanted.contains(&other.trait_name)
                && other.trait_name != kept.trait_name
                && !other.trait_text.contains('<')
                && other.type_text.split('<').next() == kept.type_text.split('<').next()
                && self.header(other.def).map(|theirs| &theirs.owners) == Some(&header.owners)
        };
        let companions = self.impls.iter().filter(is_companion);
        companions.map(|other| other.def).collect()
    }

    /// Whether a function that rustc did not generate may still run, here or on the judge.
    fn needs_body(&self, def: DefId) -> bool {
        let (definition, called) = (&self.tree[def], &self.evidence().called);
        let Kind::Member { owner, .. } = definition.kind else {
            return true;
        };
        let declarations = self.state.members.declarations(owner, &definition.name);
        let index = self.impls.binary_search_by_key(&owner, |known| known.def);
        let may_run = match index.map(|index| &self.impls[index]) {
            // Another std may call any member of its own traits.
            Ok(known) if declarations.is_empty() => {
                known.may_run || !is_listed(known.trait_name.trim_end_matches("Assign"), OPERATORS)
            }
            _ => (declarations.iter().chain([&def]))
                .any(|member| called.contains(member) && self.is_kept(*member)),
        };
        let is_kept_impl = |&child: &DefId| self.header(child).is_some() && self.is_kept(child);
        self.is_kept(owner) && may_run || definition.children.iter().any(is_kept_impl)
    }

    /// What stays of these bytes.
    pub fn text(&self, range: Range<usize>) -> String {
        let (text, mut done, mut kept) = (self.text, range.start, String::new());
        let mut defs = Vec::from_iter(self.tree.ids());
        defs.retain(|def| !self.extents[def.0].is_empty());
        defs.sort_by_key(|def| self.extents[def.0].start);
        for def in defs {
            let (extent, definition) = (&self.extents[def.0], &self.tree[def]);
            if extent.start < done
                || extent.end > range.end
                || matches!(definition.kind, Kind::Call(_))
            {
                continue;
            }
            if !self.is_kept(def) {
                kept += text[done..extent.start].trim_end();
                done = extent.end + usize::from(text[extent.end..].starts_with(','));
            } else if self.evidence().stubs.contains(&def)
                && let Some(TokenTree::Group(body)) =
                    tokens::trees(definition.syntax.to_token_stream()).pop()
            {
                let body = body.span().byte_range();
                let head = &text[extent.start..body.start];
                let head = head.strip_prefix("#[inline]").map_or(head, str::trim_start);
                kept = kept + &text[done..extent.start] + head + "{ unreachable!() }";
                done = body.end;
            }
        }
        (kept + &text[done..range.end]).replace("#[derive()]", "")
    }
}
