//! Puts back what an error of rustc asks for. Only the names in a message are read, not its
//! sentences. A wrong guess keeps more, and the next round tries the next best.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::Diagnostic;

use super::keep::Keeper;
use super::outline::{Header, Kind, PartId, Sight};
use super::words::names_in;
use crate::plan::{code_of, primary_span};

/// What may mend one error.
struct Guess {
    parts: Vec<PartId>,
    clarity: Clarity,
    /// It is not in an impl's header.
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
    /// Less the names in its header that the message lacks.
    likeness: isize,
    quotes: usize,
}

/// Whether anything was left to put back.
pub fn repair(keeper: &mut Keeper, errors: &[&Diagnostic]) -> bool {
    let guesses = errors
        .iter()
        .filter_map(|error| missing_item(keeper, error).or_else(|| missing_impl(keeper, error)));
    let guesses = Vec::from_iter(guesses);
    // A vague error is often the consequence of a clear one. Code goes before headers, since an
    // impl with empty members would silence its error.
    let rank = |guess: &Guess| (guess.clarity, guess.is_in_code);
    let (first, before) = (guesses.iter().map(rank).max(), keeper.states.clone());
    for guess in guesses.iter().filter(|guess| Some(rank(guess)) == first) {
        for &id in &guess.parts {
            let state = &mut keeper.states[id];
            state.is_needed = true;
            state.named = state.named.max(guess.is_in_code.then_some(Sight::Checked));
        }
    }
    keeper.states != before
}

/// The items of the name that an error both marks and quotes.
fn missing_item(keeper: &Keeper, error: &Diagnostic) -> Option<Guess> {
    let line = primary_span(error)?.text.first()?;
    let marked = line.text.chars().take(line.highlight_end.saturating_sub(1));
    let marked = String::from_iter(marked.skip(line.highlight_start.saturating_sub(1)));
    let name = names_in(&marked).last()?;
    let parts = &keeper.outline.parts;
    let is_missing = |&id: &PartId| {
        let is_implementation =
            matches!(&parts[parts[id].parent].kind, Kind::Impl(own) if own.of_trait.is_some());
        let is_asked = keeper.states[id].is_needed || keeper.is_kept(id);
        !is_asked && !is_implementation && keeper.has_subjects(parts[id].parent)
    };
    let mut parts = Vec::from_iter(keeper.names.called(name).filter(is_missing));
    // An import names no member, and an unmet bound no item.
    parts.retain(|&id| code_of(error) != "E0432" || !keeper.names.is_member(id));
    let is_about_name = error.message.contains(&format!("{name}`"))
        && !marked.contains(' ')
        && code_of(error) != "E0277";
    (is_about_name && !parts.is_empty()).then_some(Guess {
        parts,
        clarity: Clarity::Exact,
        is_in_code: true,
    })
}

fn missing_impl(keeper: &Keeper, error: &Diagnostic) -> Option<Guess> {
    let line = primary_span(error)?.text.first()?;
    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    // Indented lines list the impls that do exist.
    let notes = error.children.iter().flat_map(|note| note.message.lines());
    let notes = notes.filter(|line| !line.starts_with(' '));
    let said = Vec::from_iter([&*error.message].into_iter().chain(labels).chain(notes)).join("\n");
    // What such a literal's type falls back to.
    let said = said.replace("{integer}", "i32").replace("{float}", "f64");
    let (names, said) = (BTreeSet::from_iter(names_in(&said)), plain(&said) + &said);

    let outline = keeper.outline;
    let quoted = names
        .iter()
        .filter(|name| said.contains(&format!("`{name}`")));
    let members = quoted.flat_map(|name| keeper.names.called(name));
    let owners = BTreeSet::from_iter(members.map(|id| outline.parts[id].parent));
    let is_said = |word: usize| names.contains(&*outline.words[word].text);
    let definitions = |word: Option<usize>| {
        word.map(|word| keeper.names.definitions(word))
            .unwrap_or_default()
    };
    let score = |&(id, header): &(PartId, &Header)| {
        let (traits, types) = (definitions(header.of_trait), definitions(header.of_type));
        let has_member = traits.iter().chain([&id]).any(|own| owners.contains(own));
        let (names_trait, names_type) = (
            header.of_trait.is_some_and(is_said) || has_member,
            header.of_type.is_some_and(is_said),
        );
        if keeper.is_kept(id) || !(names_trait || names_type && !types.is_empty()) {
            return None;
        }
        let [of_trait, of_type] = [&header.trait_bytes, &header.type_bytes]
            .map(|bytes| plain(&outline.text[bytes.clone()]));
        let is_lacking =
            |own: &&str| !names.contains(own) && !header.parameters.iter().any(|name| name == own);
        let lacking = names_in(&of_trait)
            .chain(names_in(&of_type))
            .filter(is_lacking);
        let path = |&own: &PartId| {
            let part = &outline.parts[own];
            format!("{}::{}", outline.parts[part.scope].name, part.name)
        };
        let quotes = [
            format!("`{of_type}`"),
            format!("`{of_type}:"),
            format!("{of_trait}`"),
        ];
        let quotes = quotes.into_iter().chain(types.iter().map(path));
        let score = Score {
            names_trait,
            names_type,
            has_subjects: keeper.has_subjects(id),
            likeness: -(lacking.count() as isize),
            quotes: quotes.filter(|quote| said.contains(quote)).count(),
        };
        Some((score, id))
    };
    let scored = Vec::from_iter(keeper.impls().iter().filter_map(score));
    let best = scored.iter().max()?.0;
    let parts = Vec::from_iter(scored.iter().filter(|own| own.0 == best).map(|own| own.1));
    Some(Guess {
        clarity: match (best.names_trait, best.names_type || parts.len() == 1) {
            (true, true) => Clarity::Exact,
            (true, false) => Clarity::OnlyTrait,
            (false, _) => Clarity::OnlyType,
        },
        parts,
        is_in_code: names_in(&line.text).next() != Some("impl"),
    })
}

/// Without lifetimes and the paths before names, which rustc prints in its own way.
fn plain(text: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let mut pieces = text.split('\'');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| {
        piece
            .trim_start_matches(is_in_name)
            .trim_start_matches([',', ' '])
    });
    let text: String = [first].into_iter().chain(rest).collect();
    let (paths, last) = text.rsplit_once("::").unwrap_or(("", &text));
    let pieces = paths
        .split("::")
        .map(|piece| piece.trim_end_matches(is_in_name));
    pieces.chain([last]).collect()
}
