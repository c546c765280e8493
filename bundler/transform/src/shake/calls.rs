//! Decides which of the libraries' calls stay as written: those that are shorter so, macro included.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use rustc_hash::FxHashSet;

use super::Shaker;
use crate::tokens::{self, Name};
use crate::tree::{Call, DefId, Kind, Need};

/// `macro_rules! name {}`
const COST_OF_MACRO: usize = 40;

fn size(tokens: &TokenStream) -> usize {
    tokens.to_string().len()
}

impl<'t> Shaker<'t> {
    fn call(&self, def: DefId) -> Option<&'t Call> {
        match &self.tree[def].kind {
            Kind::Call(call) if call.is_portable => Some(call),
            _ => None,
        }
    }

    /// A call that stays as written makes all of its items again, so all that they need is kept.
    pub(super) fn keep_as_written(&mut self, def: DefId) {
        self.kept.written.insert(def);
        (self.tree.descendants(def).into_iter()).for_each(|made| self.facts.keep(made));
        (self.call(def).into_iter().flat_map(|call| &call.needs))
            .for_each(|need| self.supply(need));
    }

    /// Decides those of the calls that are kept by now. Returns whether there were any.
    pub(super) fn prefer_shorter_calls(&mut self, undecided: &mut Vec<DefId>) -> bool {
        let (tree, hidden) = (self.tree, self.tree.solutions_macros());
        let is_due = |def: &mut DefId| self.facts.is_kept(*def) && !self.kept.written.contains(def);
        let mut by_macro = BTreeMap::<_, Vec<_>>::new();
        for def in undecided.extract_if(.., is_due) {
            let called = self
                .rules(def)
                .next()
                .and_then(|(rule, _)| tree[rule].parent);
            let saving = self.saving(def, &hidden).map(|saving| (def, saving));
            by_macro.entry(called).or_default().extend(saving);
        }
        for calls in by_macro.values() {
            let rules = BTreeMap::from_iter(calls.iter().flat_map(|&(def, _)| self.rules(def)));
            let new = rules.iter().filter(|(rule, _)| !self.facts.is_kept(**rule));
            let cost: usize = new.map(|(_, text)| size(text) + COST_OF_MACRO).sum();
            if calls.iter().map(|(_, saving)| saving).sum::<usize>() > cost {
                calls.iter().for_each(|&(def, _)| self.keep_as_written(def));
            }
        }
        !by_macro.is_empty()
    }

    /// The rules that a call fired, the outermost first.
    fn rules(&self, def: DefId) -> impl Iterator<Item = (DefId, &'t TokenStream)> + use<'t> {
        let (tree, mut seen) = (self.tree, BTreeSet::new());
        let needs = self.call(def).into_iter().flat_map(|call| &call.needs);
        needs.filter_map(move |need| match *need {
            Need::Def(rule) if let Kind::Rule(text) = &tree[rule].kind => {
                seen.insert(rule).then_some((rule, text))
            }
            _ => None,
        })
    }

    /// How much shorter a call is than what is kept of it, if it may stay and is shorter.
    fn saving(&self, def: DefId, solutions_macros: &FxHashSet<Name>) -> Option<usize> {
        let (tree, written) = (self.tree, &self.call(def)?.written);
        let texts = self.rules(def).map(|(_, text)| text).chain([written]);
        let mut words = texts.cloned().flat_map(tokens::words);
        if !solutions_macros.is_empty() && words.any(|word| solutions_macros.contains(&word)) {
            return None;
        }
        let (mut kept, mut unused) = (0, 0);
        for made in tree.descendants(def) {
            let (node, is_kept) = (&tree[made], self.facts.is_kept(made));
            let is_in_module = tree[node.scope].module == node.scope;
            // Within one crate, rustc passes a glob's name on before it expands what hides it.
            let passes_on = |&glob: &DefId| tree[glob].private_to != Some(node.scope);
            if tree.is_bound(made) && tree[node.scope].globs.iter().any(passes_on) {
                return None;
            }
            match node.kind {
                Kind::Macro { .. } | Kind::Rule(_) => {}
                _ if is_kept => kept += size(&node.syntax.to_token_stream()),
                Kind::Item | Kind::Enum(_) | Kind::Trait | Kind::Impl if is_in_module => {
                    return None;
                }
                _ => unused += size(&node.syntax.to_token_stream()),
            }
        }
        // A written call also keeps what its unused members name. That cost is estimated as their
        // size, and at most the size of the largest rule, since copies name the same things.
        let rule = self.rules(def).map(|(_, text)| size(text)).max();
        kept.checked_sub(size(written) + unused.min(rule.unwrap_or(0)))
    }
}
