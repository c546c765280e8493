//! Puts back what an error of rustc asks for. Only the names in a message are read, not its
//! sentences. A wrong guess keeps more, and the next round tries the next best.

use std::collections::BTreeSet;

use super::keep::{Abridger, Impl};
use crate::tokens::{is_in_name, words_in};
use crate::tree::{DefId, Kind};

/// One of rustc's errors.
pub struct Complaint {
    /// Such as `E0277`.
    pub code: String,
    pub message: String,
    /// The message, its labels and its notes.
    pub full_text: String,
    /// The line of the bundle that it is about, and the part of it that is marked.
    pub line: String,
    pub marked: String,
}

/// What may mend one error.
struct Guess {
    defs: Vec<DefId>,
    clarity: Clarity,
    /// False if the error is in an impl's header.
    is_in_code: bool,
}

/// What a message tells of the missing part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Clarity {
    OnlyType,
    OnlyTrait,
    Exact,
}

/// How well an impl fits a message. Earlier fields weigh more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    names_trait: bool,
    names_type: bool,
    has_subjects: bool,
    /// Minus the number of names in its header that the message lacks.
    likeness: isize,
    quotes: usize,
}

impl Abridger<'_> {
    /// Returns whether anything was left to put back.
    pub fn repair(&mut self, errors: &[Complaint]) -> bool {
        let guess = |error| {
            self.missing_item(error)
                .or_else(|| self.missing_impl(error))
        };
        let mut guesses = Vec::from_iter(errors.iter().filter_map(guess));
        // A vague error is often the consequence of a clear one. Code goes before headers, since an
        // impl with empty members would silence its error.
        let rank = |guess: &Guess| (guess.clarity, guess.is_in_code);
        let first = guesses.iter().map(rank).max();
        guesses.retain(|guess| Some(rank(guess)) == first);
        for guess in &guesses {
            guess
                .defs
                .iter()
                .for_each(|&def| self.state.facts.keep(def));
            if guess.is_in_code {
                (self.state.evidence.iter_mut()).for_each(|known| known.called.extend(&guess.defs));
                (self.impls.iter_mut())
                    .for_each(|known| known.may_run |= guess.defs.contains(&known.def));
            }
        }
        !guesses.is_empty()
    }

    /// The items of the name that an error both marks and quotes.
    fn missing_item(&self, error: &Complaint) -> Option<Guess> {
        let (tree, name) = (&self.tree, words_in(&error.marked).next_back()?);
        let is_missing = |&def: &DefId| match tree[def].kind {
            _ if *tree[def].name != *name || self.is_kept(def) => false,
            // An import names no member.
            Kind::Member { owner, .. } => {
                let is_override = self.state.members.is_trait_impl(owner);
                error.code != "E0432" && !is_override && self.has_subjects(owner)
            }
            _ => true,
        };
        let defs = Vec::from_iter(tree.ids().filter(is_missing));
        // An unmet bound names no item.
        let is_about_name = error.message.contains(&format!("{name}`"))
            && !error.marked.contains(' ')
            && error.code != "E0277";
        (is_about_name && !defs.is_empty()).then_some(Guess {
            defs,
            clarity: Clarity::Exact,
            is_in_code: true,
        })
    }

    fn missing_impl(&self, error: &Complaint) -> Option<Guess> {
        // What such a literal's type falls back to.
        let said = error.full_text.replace("{integer}", "i32");
        let said = said.replace("{float}", "f64");
        let (tree, names) = (&self.tree, BTreeSet::from_iter(words_in(&said)));
        let said = plain(&said) + &said;
        let mut quoted = names.clone();
        quoted.retain(|name| said.contains(&format!("`{name}`")));
        let members = tree.defs.iter().filter(|def| quoted.contains(&*def.name));
        let owners = BTreeSet::from_iter(members.filter_map(|member| member.parent));
        let score = |candidate: &Impl| {
            let header = self
                .header(candidate.def)
                .filter(|_| !self.is_kept(candidate.def))?;
            let has_member =
                (header.traits.iter().chain([&candidate.def])).any(|def| owners.contains(def));
            let names_trait = names.contains(&*candidate.trait_name) || has_member;
            let names_type = names.contains(candidate.type_name());
            if !(names_trait || names_type && !header.owners.is_empty()) {
                return None;
            }
            let (of_trait, of_type) = (plain(candidate.trait_text), plain(candidate.type_text));
            let is_lacking = |word: &&str| {
                !names.contains(word) && !candidate.parameters.iter().any(|name| name == word)
            };
            let lacking = words_in(&of_trait)
                .chain(words_in(&of_type))
                .filter(is_lacking);
            let module = |def: DefId| &tree[tree[tree[def].scope].def].name;
            let path = |&def: &DefId| format!("{}::{}", module(def), tree[def].name);
            let quotes = [
                format!("`{of_type}`"),
                format!("`{of_type}:"),
                format!("{of_trait}`"),
            ];
            let quotes = quotes.into_iter().chain(header.owners.iter().map(path));
            let score = Score {
                names_trait,
                names_type,
                has_subjects: self.has_subjects(candidate.def),
                likeness: -(lacking.count() as isize),
                quotes: quotes.filter(|quote| said.contains(quote)).count(),
            };
            Some((score, candidate.def))
        };
        let scored = Vec::from_iter(self.impls.iter().filter_map(score));
        let best = scored.iter().max()?.0;
        let tied = scored.iter().filter(|pair| pair.0 == best);
        let defs = Vec::from_iter(tied.map(|pair| pair.1));
        Some(Guess {
            clarity: match (best.names_trait, best.names_type || defs.len() == 1) {
                (true, true) => Clarity::Exact,
                (true, false) => Clarity::OnlyTrait,
                (false, _) => Clarity::OnlyType,
            },
            defs,
            is_in_code: words_in(&error.line).next() != Some("impl"),
        })
    }
}

/// Without lifetimes and the paths before names, which rustc prints in its own way.
fn plain(text: &str) -> String {
    let mut pieces = text.split('\'');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.trim_start_matches(is_in_name));
    let rest = rest.map(|piece| piece.trim_start_matches([',', ' ']));
    let text: String = [first].into_iter().chain(rest).collect();
    let (paths, last) = text.rsplit_once("::").unwrap_or(("", &text));
    let pieces = paths
        .split("::")
        .map(|piece| piece.trim_end_matches(is_in_name));
    pieces.chain([last]).collect()
}
