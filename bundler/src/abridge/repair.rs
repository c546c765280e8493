//! Puts back what an error of rustc asks for. Only the names in a message are read, not its
//! sentences. A wrong guess keeps more, and the next round tries the next best.

use std::collections::BTreeSet;

use cargo_metadata::diagnostic::Diagnostic;

use super::keep::Keeper;
use super::outline::{Header, Kind, PartId, Sight};
use super::words::names_in;

/// Whether anything was left to put back.
pub fn repair(keeper: &mut Keeper, errors: &[&Diagnostic]) -> bool {
    let guesses = Vec::from_iter(errors.iter().map(|error| wanted(keeper, error)));
    // A vague error is often the consequence of a clear one.
    let surest = guesses
        .iter()
        .filter(|(_, ids)| !ids.is_empty())
        .map(|guess| guess.0)
        .max();
    let wanted = guesses
        .into_iter()
        .filter(|guess| Some(guess.0) == surest)
        .flat_map(|guess| guess.1);
    let before = keeper.states.clone();
    for id in wanted {
        let state = &mut keeper.states[id];
        (state.is_needed, state.named) = (true, state.named.max(Some(Sight::Checked)));
    }
    keeper.states != before
}

/// Whether the error is clear, and the parts that may mend it.
fn wanted(keeper: &Keeper, error: &Diagnostic) -> (bool, Vec<PartId>) {
    let primary = error.spans.iter().filter(|span| span.is_primary);
    let line = primary.flat_map(|span| &span.text).next();
    let marked: String = line.map_or(String::new(), |line| {
        let start = line.text.chars().take(line.highlight_end.saturating_sub(1));
        start.skip(line.highlight_start.saturating_sub(1)).collect()
    });
    let name = names_in(&marked).last().unwrap_or("?");
    let is_about_name = error.message.contains(&format!("{name}`")) && !marked.contains(' ');
    let parts = &keeper.outline.parts;
    let is_missing = |&id: &PartId| {
        let is_implementation =
            matches!(&parts[parts[id].parent].kind, Kind::Impl(own) if own.of_trait.is_some());
        let is_asked = keeper.states[id].is_needed || keeper.is_kept(id);
        is_about_name && !is_asked && !is_implementation && keeper.has_subjects(parts[id].parent)
    };
    let missing = || keeper.names.called(name).filter(is_missing);

    let labels = error.spans.iter().filter_map(|span| span.label.as_deref());
    let notes = error.children.iter().flat_map(|note| note.message.lines());
    // Indented lines list the impls that do exist.
    let notes = notes.filter(|line| !line.starts_with(' '));
    let said: Vec<_> = [&*error.message]
        .into_iter()
        .chain(labels)
        .chain(notes)
        .collect();
    // What such a literal's type falls back to.
    let said = said
        .join("\n")
        .replace("{integer}", "i32")
        .replace("{float}", "f64");
    let (names, said) = (names_in(&said).collect(), plain(&said) + &said);
    let cut = keeper.impls().iter().filter(|(id, _)| !keeper.is_kept(*id));
    let scored: Vec<_> = cut
        .map(|&(id, header)| (score(keeper, id, header, &names, &said), id))
        .collect();
    let best = scored
        .iter()
        .map(|(score, _)| *score)
        .max()
        .unwrap_or_default();
    let impls = scored
        .iter()
        .filter(|(score, _)| *score == best && best.is_related);
    match missing().count() {
        0 => (best.names_trait, impls.map(|&(_, id)| id).collect()),
        _ => (true, missing().collect()),
    }
}

/// Earlier fields weigh more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The message names both its trait and its type.
    is_exact: bool,
    is_related: bool,
    names_trait: bool,
    has_subjects: bool,
    /// Less the names in its header that the message lacks.
    likeness: isize,
    quotes: usize,
}

fn score(
    keeper: &Keeper,
    id: PartId,
    header: &Header,
    names: &BTreeSet<&str>,
    said: &str,
) -> Score {
    let outline = keeper.outline;
    let name = |word: usize| &*outline.words[word].text;
    let is_said = |word: usize| names.contains(name(word));
    let traits = header
        .of_trait
        .map(|word| keeper.names.definitions(word))
        .unwrap_or_default();
    let has_member = |name: &&str| {
        let mut owners = keeper
            .names
            .called(name)
            .map(|member| outline.parts[member].parent);
        said.contains(&format!("`{name}`"))
            && owners.any(|owner| owner == id || traits.contains(&owner))
    };
    let names_trait = header.of_trait.is_some_and(is_said) || names.iter().any(has_member);
    let types = header
        .of_type
        .map(|word| keeper.names.definitions(word))
        .unwrap_or_default();
    let path = |&own: &PartId| {
        format!(
            "{}::{}",
            outline.parts[outline.parts[own].scope].name, outline.parts[own].name
        )
    };
    let names_type = header.of_type.is_some_and(is_said);
    let (of_trait, of_type) = (&header.trait_bytes, &header.type_bytes);
    let (of_trait, of_type) = (
        plain(&outline.text[of_trait.clone()]),
        plain(&outline.text[of_type.clone()]),
    );
    let is_lacking =
        |own: &&str| !names.contains(own) && !header.parameters.iter().any(|name| name == own);
    let lacking = names_in(&of_trait)
        .chain(names_in(&of_type))
        .filter(is_lacking);
    let quotes = [
        format!("`{of_type}`"),
        format!("`{of_type}:"),
        format!("{of_trait}`"),
    ];
    let quotes = quotes.into_iter().chain(types.iter().map(path));
    Score {
        is_exact: names_trait && names_type,
        is_related: names_trait || names_type && !types.is_empty(),
        names_trait,
        has_subjects: keeper.has_subjects(id),
        likeness: -(lacking.count() as isize),
        quotes: quotes.filter(|quote| said.contains(quote)).count(),
    }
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
    paths
        .split("::")
        .map(|piece| piece.trim_end_matches(is_in_name))
        .chain([last])
        .collect()
}
