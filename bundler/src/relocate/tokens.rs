//! One pass over the kept tokens, for all that means something else in another crate.

use std::ops::Range;

use proc_macro2::{Group, Span, TokenStream, TokenTree};
use rustc_hash::FxHashMap;

use super::Relocator;
use crate::edit::{Edit, Patch};
use crate::error::{Error, Place, Result};
use crate::expand::{self, expanded_root};
use crate::load::SourceId;
use crate::plan::{CrateId, SOLUTION};
use crate::resolve::{Expansion, Head, Kind, ScopeId};
use crate::tokens::{Peek, is_crate_visibility, is_keyword, name_of, trees};

/// Where some tokens are compiled. For a macro's body that is wherever the macro is called.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Caller {
    pub krate: CrateId,
    pub source: SourceId,
    pub module: ScopeId,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Code,
    /// A macro's arguments, whose shape it may depend on.
    Input,
    Body,
}

#[derive(Clone, Copy)]
pub struct Setting<'c> {
    pub callers: &'c [Caller],
    pub part: Part,
    pub is_in_body: bool,
}

pub struct Pass<'p, 'r, 'a, 's> {
    pub relocator: &'p mut Relocator<'r, 'a, 's>,
    pub source: SourceId,
    pub krate: CrateId,
    /// What is cut or already rewritten.
    done: Patch,
    /// The solution keeps the items that a cfg switches off; nothing in them is an error.
    switched_off: Patch,
}

/// What the tokens alone do not say about a source, by offset.
#[derive(Default)]
pub struct Landmarks {
    /// From the opening of a macro's body to where it is expanded.
    macros: FxHashMap<(SourceId, usize), Vec<Caller>>,
    /// From the closing brace of a module to its scope.
    modules: FxHashMap<(SourceId, usize), ScopeId>,
}

impl Relocator<'_, '_, '_> {
    pub(super) fn find_landmarks(&mut self) {
        let program = self.program;
        for def in program
            .ids()
            .filter(|&def| self.kept.has(def) && !program[def].is_expanded)
        {
            let source = program[def].site.source;
            match &program[def].kind {
                Kind::Macro(own) => {
                    let sites = self.kept.callers.get(&def).into_iter().flatten();
                    let callers = sites.map(|site| Caller {
                        krate: program[site.scope].krate,
                        source: site.source,
                        module: program[site.scope].module,
                    });
                    let opening = own.syntax.mac.delimiter.span().open().byte_range().start;
                    self.landmarks
                        .macros
                        .insert((source, opening), callers.collect());
                }
                Kind::Module(module) => {
                    _ = self
                        .landmarks
                        .modules
                        .insert((module.source, module.body.end), module.scope)
                }
                _ => {}
            }
        }
    }

    pub(super) fn adapt_tokens(&mut self, source: SourceId, scope: ScopeId) -> Result<()> {
        let krate = self.sources[source].krate;
        let dropped = self.sources[source]
            .dropped
            .iter()
            .cloned()
            .map(Edit::delete);
        let (cut, switched_off): (Vec<_>, Vec<_>) = dropped.partition(|_| krate != SOLUTION);
        let edits = self.edits.entry(source).or_default();
        edits.extend(cut);
        let nested = self.nested.get(&source).into_iter().flatten();
        let inlined = nested.filter_map(|&def| match &self.program[def].kind {
            Kind::Call(call) if call.expansion != Expansion::Opaque => {
                Some(Edit::delete(call.own_bytes.clone()))
            }
            _ => None,
        });
        let replaced = edits.iter().filter(|edit| !edit.range.is_empty()).cloned();
        let done = Patch::new(replaced.chain(inlined).collect());
        for difference in &self.sources[source].differences {
            if !done.covers(&(difference.offset..difference.offset)) {
                let place = self.sources.place_at(source, difference.offset);
                self.findings
                    .differences
                    .insert((place, difference.change.clone()));
            }
        }
        let callers = &[Caller {
            krate,
            source,
            module: self.program[scope].module,
        }];
        let tokens = self.sources[source].tokens.clone();
        let mut pass = Pass {
            relocator: self,
            source,
            krate,
            done,
            switched_off: Patch::new(switched_off),
        };
        pass.walk(
            tokens,
            Setting {
                callers,
                part: Part::Code,
                is_in_body: false,
            },
        )
    }
}

impl Pass<'_, '_, '_, '_> {
    pub fn edit(&mut self, edit: Edit) {
        self.relocator.edit(self.source, edit);
    }

    pub fn place(&self, span: Span) -> Place {
        self.relocator.sources.place(self.source, span)
    }

    pub fn walk(&mut self, stream: TokenStream, setting: Setting) -> Result<()> {
        let tokens = trees(stream);
        let mut at = 0;
        while at < tokens.len() {
            let bytes = tokens[at].span().byte_range();
            at = match self.done.covers(&bytes) {
                true => at + 1,
                false => match self.adapt(&tokens, at, setting) {
                    Err(_) if self.switched_off.covers(&bytes) => at + 1,
                    next => next?,
                },
            };
        }
        Ok(())
    }

    pub fn walk_input(&mut self, stream: TokenStream, setting: Setting) -> Result<()> {
        let part = Part::Input;
        self.walk(stream, Setting { part, ..setting })
    }

    /// Returns the position after what it has dealt with.
    fn adapt(&mut self, tokens: &[TokenTree], at: usize, setting: Setting) -> Result<usize> {
        if let Some((brackets, last)) = tokens.attribute(at) {
            let is_inner = last > at + 1;
            self.adapt_attribute(brackets, tokens.bytes(at, last), is_inner, setting)?;
            return Ok(last + 1);
        }
        if let Some((body, last)) = tokens.macro_definition(at) {
            self.adapt_definition(body, setting)?;
            return Ok(last + 1);
        }
        if let Some(arguments) = tokens.call_arguments(at) {
            if !self.adapt_builtin(tokens, at, arguments, setting)? {
                self.walk_input(arguments.stream(), setting)?;
            }
            return Ok(at + 3);
        }
        match &tokens[at] {
            TokenTree::Group(group) if is_crate_visibility(tokens, at) => {
                self.narrow(group, setting)
            }
            TokenTree::Group(group) => {
                let closing = group.span_close().byte_range().start;
                match self
                    .relocator
                    .landmarks
                    .modules
                    .get(&(self.source, closing))
                {
                    Some(&module) => {
                        let callers = &[Caller {
                            module,
                            ..setting.callers[0]
                        }];
                        self.walk(group.stream(), Setting { callers, ..setting })?;
                    }
                    None => self.walk(group.stream(), setting)?,
                }
            }
            TokenTree::Ident(word) if word == "crate" => self.adapt_crate(tokens, at, setting),
            TokenTree::Ident(word) => {
                if let Some(krate) = expanded_root(&word.to_string()) {
                    self.edit(Edit::replace(
                        word.span().byte_range(),
                        self.relocator.names.root(krate),
                    ));
                } else if word == "type_name" || word == "type_name_of_val" {
                    let place = (self.krate == SOLUTION).then(|| self.place(word.span()));
                    self.relocator.findings.type_names.extend(place);
                } else if setting.part == Part::Input {
                    self.adapt_word_of_input(tokens, at, setting)?;
                }
            }
            TokenTree::Punct(_) if starts_global_path(tokens, at) => {
                self.adapt_global_path(tokens, at, setting)
            }
            _ => {}
        }
        Ok(at + 1)
    }

    fn adapt_definition(&mut self, body: &Group, setting: Setting) -> Result<()> {
        let known = self
            .relocator
            .landmarks
            .macros
            .get(&(self.source, body.span_open().byte_range().start));
        let is_never_called = known.is_some_and(Vec::is_empty);
        let callers = known
            .filter(|_| !is_never_called)
            .map_or(setting.callers, |callers| callers)
            .to_vec();
        let setting = Setting {
            callers: &callers,
            part: Part::Body,
            is_in_body: true,
        };
        let rules = expand::rules(body.stream());
        if rules.is_empty() {
            return self.walk_input(body.stream(), setting);
        }
        for rule in rules {
            // A matcher must go on matching its callers' `pub(crate)`.
            crate::tokens::walk(rule.matcher.stream(), &mut |tokens, at| {
                let visibility = tokens
                    .any_group(at)
                    .filter(|_| is_crate_visibility(tokens, at));
                visibility
                    .into_iter()
                    .for_each(|group| self.narrow(group, setting));
            });
            let adapted = self.walk(rule.transcriber.stream(), setting);
            if !is_never_called {
                adapted?;
            }
        }
        Ok(())
    }

    /// The crate that all callers are in, if there is only one.
    fn only_crate(setting: Setting) -> Option<CrateId> {
        let first = setting.callers[0].krate;
        setting
            .callers
            .iter()
            .all(|caller| caller.krate == first)
            .then_some(first)
    }

    fn narrow(&mut self, visibility: &Group, setting: Setting) {
        if let Some(krate) = Self::only_crate(setting).filter(|&krate| krate != SOLUTION) {
            let text = format!("(in {})", self.relocator.names.root(krate));
            self.edit(Edit::replace(visibility.span().byte_range(), text));
        }
    }

    fn adapt_crate(&mut self, tokens: &[TokenTree], at: usize, setting: Setting) {
        let is_dollar = tokens.follows(at, '$');
        let krate = if is_dollar {
            Some(self.krate)
        } else {
            Self::only_crate(setting)
        };
        if krate == Some(SOLUTION) || tokens.is_word(at.wrapping_sub(1), "extern") {
            return;
        }
        let text = match krate {
            Some(krate) => self.relocator.names.root(krate),
            None => self.callers_root(setting),
        };
        self.edit(Edit::replace(
            tokens.bytes(at - usize::from(is_dollar), at),
            text,
        ));
    }

    /// A name for "the root of the calling crate", which each calling module imports.
    pub fn callers_root(&mut self, setting: Setting) -> String {
        for caller in setting.callers {
            let root = self.relocator.names.root(caller.krate);
            self.relocator.add(
                caller.module,
                format!("#[allow(unused_imports)] use {root} as __caller;"),
            );
        }
        "__caller".to_owned()
    }

    fn adapt_global_path(&mut self, tokens: &[TokenTree], at: usize, setting: Setting) {
        let (program, names) = (self.relocator.program, &self.relocator.names);
        let Some(name) = tokens.ident(at + 2).map(name_of) else {
            return;
        };
        let mut meanings = setting
            .callers
            .iter()
            .filter_map(|caller| program.preludes[&caller.krate].crates.get(&name));
        if let Some(path) = meanings
            .next()
            .and_then(|krate| names.of_head(program, &name, &Head::Crate(krate.clone())))
        {
            self.edit(Edit::replace(tokens.bytes(at, at + 2), path));
        }
    }

    /// The value that all callers agree on.
    pub fn agreed<T: PartialEq>(&self, values: Vec<T>, span: Span) -> Result<T> {
        let is_agreed = values.windows(2).all(|pair| pair[0] == pair[1]);
        values
            .into_iter()
            .next()
            .filter(|_| is_agreed)
            .ok_or_else(|| self.disagreement(span))
    }

    pub fn disagreement(&self, span: Span) -> Error {
        self.place(span).error(
            "this macro is called from several places, and this line means something else in each",
            "call it from one crate only, or give each crate a copy",
        )
    }

    pub fn text(&self, bytes: Range<usize>) -> &str {
        &self.relocator.sources[self.source].text[bytes]
    }
}

/// `::name::`, where the first `::` continues no path.
fn starts_global_path(tokens: &[TokenTree], at: usize) -> bool {
    let is_after_name = tokens
        .ident(at.wrapping_sub(1))
        .is_some_and(|word| !is_keyword(&word.to_string()));
    let is_after_lifetime = at >= 2 && tokens.is_punct(at - 2, '\'');
    tokens.is_operator(at, "::")
        && tokens.is_operator(at + 3, "::")
        && (!is_after_name || is_after_lifetime)
}
