//! Decides what stays of each part: what is generated, and what that cannot do without.

use std::ops::Range;

use super::names::Names;
use super::outline::{Header, Kind, Outline, Part, PartId, ROOT, Sight};
use crate::tokens::is_listed;

/// A program can compile without these, and then do something else.
const IMPLICIT_TRAITS: [&str; 4] = ["Drop", "Deref", "DerefMut", "Copy"];

/// An impl of the first keeps the type's impl of the second: a supertrait, or a trait for which std
/// may take a shorter way.
const COMPANIONS: [(&str, &str); 8] = [
    ("Ord", "PartialOrd"),
    ("Ord", "Eq"),
    ("PartialOrd", "PartialEq"),
    ("Eq", "PartialEq"),
    ("PartialEq", "Eq"),
    ("Copy", "Clone"),
    ("DoubleEndedIterator", "Iterator"),
    ("Iterator", "FusedIterator"),
];

/// std calls these, and their `…Assign`, only where the program's own bounds and calls say so.
const OPERATORS: &str = "Add Sub Mul Div Rem Neg Not BitAnd BitOr BitXor Shl Shr";

const STUB: &str = "{ unreachable!() }";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    Cut,
    /// A function that must exist, and is never called.
    Stub,
    Whole,
}

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub form: Form,
    /// The poorest sight of the kept code that names it.
    pub named: Option<Sight>,
    /// By a part inside it, by an implementation of it, or by rustc.
    pub is_needed: bool,
}

pub struct Keeper<'k> {
    pub outline: &'k Outline<'k>,
    pub names: Names<'k>,
    pub states: Vec<State>,
    /// Keep every impl and member of a kept trait: they can steer inference, and place vtable slots.
    is_cautious: bool,
    solution_end: usize,
    impls: Vec<(PartId, &'k Header)>,
}

impl<'k> Keeper<'k> {
    pub fn new(outline: &'k Outline, solution_end: usize) -> Self {
        let unwanted = State {
            form: Form::Cut,
            named: None,
            is_needed: false,
        };
        let header = |(id, part): (_, &'k Part)| match &part.kind {
            Kind::Impl(header) if header.of_trait.is_some() => Some((id, header)),
            _ => None,
        };
        Self {
            outline,
            names: Names::new(outline),
            states: vec![unwanted; outline.parts.len()],
            is_cautious: false,
            solution_end,
            impls: outline
                .parts
                .iter()
                .enumerate()
                .filter_map(header)
                .collect(),
        }
    }

    pub fn impls(&self) -> &[(PartId, &'k Header)] {
        &self.impls
    }

    pub fn is_kept(&self, id: PartId) -> bool {
        self.states[id].form != Form::Cut
    }

    /// Moves on to rules that keep more, if any are left.
    pub fn take_more_care(&mut self) -> bool {
        !std::mem::replace(&mut self.is_cautious, true) || self.names.ignore_scopes()
    }

    /// Applies the rules until nothing more is kept.
    pub fn settle(&mut self) {
        let mut followed = vec![(Form::Cut, None); self.states.len()];
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for (id, followed) in followed.iter_mut().enumerate() {
                self.states[id].form = self.states[id].form.max(self.form(id));
                let State { form, named, .. } = self.states[id];
                if form != Form::Cut && *followed != (form, named) {
                    (*followed, is_settled) = ((form, named), false);
                    self.follow(id);
                }
            }
        }
    }

    fn form(&self, id: PartId) -> Form {
        let (
            part,
            State {
                named, is_needed, ..
            },
        ) = (&self.outline.parts[id], self.states[id]);
        let is_kept = match &part.kind {
            _ if part.bytes.start < self.solution_end || id == ROOT => true,
            Kind::Function(_) | Kind::Value => return self.form_of_value(id),
            Kind::Root => true,
            Kind::Fixed => self.is_kept(part.parent),
            Kind::Glob(_) => self.is_kept(part.scope),
            Kind::Import(word) => {
                let targets = self.names.definitions(*word);
                let is_trait = |&id: &PartId| matches!(self.outline.parts[id].kind, Kind::Trait);
                // A trait is used without being named. Of std's names we cannot tell which is one.
                let may_be_trait = targets.iter().all(is_trait)
                    && self.outline.words[*word]
                        .text
                        .starts_with(char::is_uppercase);
                (named.is_some() || may_be_trait && self.is_kept(part.scope))
                    && (targets.is_empty() || targets.iter().any(|&id| self.is_kept(id)))
            }
            Kind::Impl(header) if header.of_trait.is_some() => {
                is_needed
                    || part.is_generated
                    || self.has_subjects(id) && self.is_implied(id, header)
            }
            _ => is_needed || named.is_some(),
        };
        if is_kept { Form::Whole } else { Form::Cut }
    }

    fn form_of_value(&self, id: PartId) -> Form {
        let (
            part,
            State {
                named, is_needed, ..
            },
        ) = (&self.outline.parts[id], self.states[id]);
        let (may_run, has_body) = match &part.kind {
            Kind::Function(own) if !own.is_transparent && !part.is_blind => {
                (named >= Some(Sight::Checked), own.body.is_some())
            }
            _ => (named.is_some(), false),
        };
        let is_outer_kept = self.is_kept(part.parent);
        let (is_whole, must_exist) = match &self.outline.parts[part.parent].kind {
            Kind::Trait => (
                may_run && (is_outer_kept || named == Some(Sight::Blind)),
                is_needed || self.is_cautious && is_outer_kept,
            ),
            Kind::Impl(header) if header.of_trait.is_some() && !is_outer_kept => (false, false),
            Kind::Impl(header) if header.of_trait.is_some() => {
                let declared = self.declarations(id);
                let kept = || declared.iter().filter(|&&own| self.is_kept(own));
                let has_default = |&own: &PartId| matches!(&self.outline.parts[own].kind, Kind::Function(own) if own.body.is_some());
                match declared.is_empty() {
                    // Another std may call any member of its own traits.
                    true => (!self.only_meets_bound(part.parent, header), true),
                    false => (
                        kept().count() > 0 && (may_run || !has_body),
                        !kept().all(has_default),
                    ),
                }
            }
            _ => (
                is_needed || may_run && self.has_subjects(part.parent),
                false,
            ),
        };
        let is_generated = part.is_generated && matches!(part.kind, Kind::Function(_));
        match (is_whole || is_generated, must_exist) {
            (false, false) => Form::Cut,
            (false, true) if has_body => Form::Stub,
            _ => Form::Whole,
        }
    }

    /// Whether an operator's impl is there only because another impl's header asks for it.
    fn only_meets_bound(&self, id: PartId, header: &Header) -> bool {
        let name = header
            .of_trait
            .map_or("", |word| &self.outline.words[word].text);
        is_listed(name.trim_end_matches("Assign"), OPERATORS)
            && !self.outline.parts[id].is_generated
            && self.states[id].named.is_none()
            && !self.is_implied(id, header)
    }

    /// The members of bundled traits that a member of an impl implements.
    pub fn declarations(&self, id: PartId) -> Vec<PartId> {
        let parts = &self.outline.parts;
        let Kind::Impl(Header {
            of_trait: Some(word),
            ..
        }) = parts[parts[id].parent].kind
        else {
            return Vec::new();
        };
        let traits = self.names.meanings(word);
        let namesakes = self.names.called(&parts[id].name);
        namesakes
            .filter(|&own| traits.contains(&parts[own].parent))
            .collect()
    }

    /// For each bundled type or trait that an impl is about, what it may be.
    fn subjects(&self, bytes: &Range<usize>) -> impl Iterator<Item = Vec<PartId>> {
        let is_subject = |&id: &PartId| {
            matches!(
                self.outline.parts[id].kind,
                Kind::Trait | Kind::Type { is_alias: false }
            )
        };
        let definitions = self
            .outline
            .words_in(bytes)
            .map(|word| self.names.definitions(word));
        definitions.filter(move |all| !all.is_empty() && all.iter().all(is_subject))
    }

    /// Whether all that an impl is about is kept. True of any other part.
    pub fn has_subjects(&self, id: PartId) -> bool {
        let Kind::Impl(header) = &self.outline.parts[id].kind else {
            return true;
        };
        let mut subjects = self
            .subjects(&header.type_bytes)
            .chain(self.subjects(&header.trait_bytes));
        subjects.all(|any| any.iter().any(|&id| self.is_kept(id)))
    }

    /// Whether an impl stays though nothing in it is generated, and rustc has not asked for it.
    fn is_implied(&self, id: PartId, header: &Header) -> bool {
        let Outline {
            parts, words, text, ..
        } = self.outline;
        let name = |word: Option<usize>| word.map_or("", |word| &words[word].text);
        let is_blindly_named = |id: &PartId| self.states[*id].named == Some(Sight::Blind);
        let traits = header
            .of_trait
            .map(|word| self.names.definitions(word))
            .unwrap_or_default();
        let inside = (id + 1..parts.len()).take_while(|&inner| parts[inner].parent == id);
        let is_blanket = header
            .parameters
            .iter()
            .any(|own| own == name(header.of_type));
        let derived_for = &parts[parts[parts[id].parent].parent];
        parts[id].is_blind
            || self
                .subjects(&header.type_bytes)
                .flatten()
                .any(|id| is_blindly_named(&id))
            || self.is_cautious
            || traits.iter().any(is_blindly_named)
            || is_blanket && inside.count() == 0
            || IMPLICIT_TRAITS.contains(&name(header.of_trait))
            || name(header.of_trait) == "Default"
                && matches!(derived_for.kind, Kind::Type { .. })
                && text[derived_for.bytes.clone()].contains("#[default]")
    }

    /// The impls, for the same type, of a trait's supertraits that take no arguments.
    fn companions(&self, header: &Header) -> Vec<PartId> {
        let (
            Outline {
                parts, words, text, ..
            },
            Some(own),
        ) = (self.outline, header.of_trait)
        else {
            return Vec::new();
        };
        let definitions = self.names.definitions(own);
        let bounds = definitions.iter().flat_map(|&id| &parts[id].words);
        let of_std = COMPANIONS.iter().filter(|pair| pair.0 == words[own].text);
        let wanted = Vec::from_iter(
            bounds
                .map(|&word| &*words[word].text)
                .chain(of_std.map(|pair| pair.1)),
        );
        let subject = |header: &Header| {
            let definitions = header.of_type.map(|word| self.names.definitions(word));
            (
                text[header.type_bytes.clone()].split('<').next(),
                definitions,
            )
        };
        let is_companion = |other: &Header| {
            let name = text[other.trait_bytes.clone()]
                .rsplit("::")
                .next()
                .unwrap_or_default();
            name != words[own].text && wanted.contains(&name) && subject(other) == subject(header)
        };
        let found = self.impls.iter().filter(|(_, other)| is_companion(other));
        found.map(|&(id, _)| id).collect()
    }

    /// Marks what a kept part stands in, implements and names.
    fn follow(&mut self, id: PartId) {
        let (outline, State { form, named, .. }) = (self.outline, self.states[id]);
        let (part, outer) = (&outline.parts[id], &outline.parts[outline.parts[id].parent]);
        for needed in self.declarations(id).into_iter().chain([part.parent]) {
            self.states[needed].is_needed |= needed == part.parent || !part.name.is_empty();
        }
        if let Kind::Impl(header) = &part.kind {
            for needed in self.companions(header) {
                self.states[needed].is_needed = true;
            }
        }
        // Blind code may use any impl of the types that it can get hold of.
        let is_blindly_named = named == Some(Sight::Blind);
        let exposed = match (&part.kind, &outer.kind) {
            (_, Kind::Impl(header)) if part.is_blind => outline.words_in(&header.type_bytes),
            (Kind::Function(own), _) if is_blindly_named => outline.words_in(&own.output),
            (Kind::Type { .. } | Kind::Value, _) if is_blindly_named => {
                outline.words_in(&part.bytes)
            }
            _ => 0..0,
        };
        exposed.for_each(|word| self.name(word, Sight::Blind));
        if is_blindly_named && matches!(outer.kind, Kind::Trait) {
            self.states[part.parent].named = named;
        }
        let is_import = matches!(part.kind, Kind::Import(_) | Kind::Glob(_) | Kind::List);
        let least = match &part.kind {
            Kind::Import(_) if part.bytes.start < self.solution_end => Sight::Checked,
            Kind::Module => Sight::Generated,
            _ if part.is_blind && !is_import => Sight::Blind,
            _ => Sight::Generated,
        };
        let stubbed = self
            .stubbed(id)
            .filter(|_| form == Form::Stub)
            .unwrap_or(0..0);
        for &word in &part.words {
            if !stubbed.contains(&outline.words[word].at) {
                self.name(word, outline.sights[word].max(least));
            }
        }
    }

    fn name(&mut self, word: usize, sight: Sight) {
        let mut meanings = self.names.meanings(word).to_vec();
        // A macro's words mean what they do where it is called.
        let owner = &self.outline.parts[self.outline.owners[word]];
        if meanings.is_empty() && matches!(owner.kind, Kind::Macro) {
            let namesakes = self.names.called(&self.outline.words[word].text);
            meanings.extend(namesakes.filter(|&id| !self.names.is_member(id)));
        }
        for id in meanings {
            self.states[id].named = self.states[id].named.max(Some(sight));
        }
    }

    fn stubbed(&self, id: PartId) -> Option<Range<usize>> {
        match &self.outline.parts[id].kind {
            Kind::Function(function) => function.body.clone(),
            _ => None,
        }
    }

    /// What stays of these bytes.
    pub fn text(&self, bytes: Range<usize>) -> String {
        let (text, mut done, mut kept) = (self.outline.text, bytes.start, String::new());
        for (id, part) in self.outline.parts.iter().enumerate() {
            if part.bytes.start < done || part.bytes.end > bytes.end {
                continue;
            }
            match (self.states[id].form, self.stubbed(id)) {
                (Form::Cut, _) => {
                    let before = &text[done..part.bytes.start];
                    let after = &text[part.bytes.end..];
                    kept += before.trim_end();
                    done = part.bytes.end + usize::from(after.starts_with(','));
                }
                (Form::Stub, Some(body)) => {
                    let head = &text[part.bytes.start..body.start];
                    let head = head.strip_prefix("#[inline]").map_or(head, str::trim_start);
                    kept = kept + &text[done..part.bytes.start] + head + STUB;
                    done = body.end;
                }
                _ => {}
            }
        }
        kept + &text[done..bytes.end]
    }
}
