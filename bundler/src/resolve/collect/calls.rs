//! Macro calls in the place of an item or a member.

use std::rc::Rc;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::spanned::Spanned;

use super::{Collector, Context, Outline, syntax};
use crate::configure::{Predicate, prune};
use crate::error::Result;
use crate::expand::{self, Rule};
use crate::load::{MAX_NESTING, ModuleFolder, SourceId, is_within_limits};
use crate::plan::SOLUTION;
use crate::resolve::{Call, DefId, Expansion, Kind, MemberSyntax, Namespace, Path, Target, Trail};
use crate::tokens::{self, Name, Peek, name_of};

/// Past this, calls are no longer expanded, and all that their macros name is kept.
const MAX_EXPANDED_TOKENS: usize = 20_000_000;

/// What a call makes.
enum Parsed {
    Items(Vec<syn::Item>),
    ImplItems(Vec<syn::ImplItem>),
    TraitItems(Vec<syn::TraitItem>),
}

impl<'a> Collector<'a, '_, '_> {
    pub(super) fn add_call(
        &mut self,
        context: &Context,
        outline: &Outline,
        attributes: &[syn::Attribute],
        syntax: &'a syn::Macro,
    ) -> Result<()> {
        let first = attributes
            .first()
            .map_or_else(|| syntax.path.span(), |first| first.pound_token.span);
        let own_bytes = first.byte_range().start..outline.bytes.end;
        let call = Call {
            syntax,
            own_bytes,
            expansion: Expansion::Opaque,
        };
        let name = Path::of(&syntax.path).segments.pop().unwrap_or("_".into());
        let def = self.define(context, outline, name.clone(), Kind::Call(call));
        let mut inner = Context {
            guard: self.program[def].presence.clone(),
            expansion_depth: context.expansion_depth + 1,
            ..context.under(def)
        };
        let (macros, is_textual) = self.macros_called(def);
        if macros.is_empty() && &*name == "include" && !context.is_expanded {
            return self.add_included(&inner, def, syntax);
        }
        if macros.is_empty()
            && &*name == "cfg_select"
            && !context.is_expanded
            && let Some(text) = expand::cfg_select::items(syntax.tokens.clone())
                .and_then(|items| self.printed(&inner, items))
        {
            let source =
                self.sources
                    .add_expansion(context.source, syntax.bang_token.span, text)?;
            return self.inline(&inner, def, source);
        }
        // Until all items are known, only an earlier `macro_rules!` is sure to be the one meant.
        if !macros.is_empty() && (is_textual || context.clock.is_some()) {
            return self.expand(&inner, def, &macros);
        }
        self.clock += 1;
        inner.clock = context.clock.or(Some(self.clock));
        self.waiting.push((def, inner));
        Ok(())
    }

    fn call(&self, def: DefId) -> &'a syn::Macro {
        match &self.program[def].kind {
            Kind::Call(call) => call.syntax,
            _ => unreachable!("only calls are expanded"),
        }
    }

    /// The macros that a call may mean, and whether they were found by their order in the text.
    fn macros_called(&self, def: DefId) -> (Vec<DefId>, bool) {
        let (program, mut trail) = (&self.program, Trail::default());
        let path = Path::of(&self.call(def).path);
        let found = program.resolve(program[def].site, &path, Namespace::Macro, &mut trail);
        let macros: Vec<_> = (found.into_iter())
            .filter_map(|found| match found.target {
                Target::Def(def) if matches!(program[def].kind, Kind::Macro(_)) => Some(def),
                _ => None,
            })
            .collect();
        let is_own = macros
            .first()
            .is_some_and(|&first| program.crate_of(first) == program.crate_of(def));
        (macros, is_own && (trail.is_textual || trail.head.is_some()))
    }

    /// Returns whether any could be expanded.
    pub(super) fn expand_waiting_calls(&mut self) -> Result<bool> {
        let mut has_progressed = false;
        for (def, context) in std::mem::take(&mut self.waiting) {
            let (macros, _) = self.macros_called(def);
            if macros.is_empty() {
                self.waiting.push((def, context));
            } else {
                self.expand(&context, def, &macros)?;
                has_progressed = true;
            }
        }
        Ok(has_progressed)
    }

    pub(super) fn give_up_waiting_calls(&mut self) {
        for (def, context) in std::mem::take(&mut self.waiting) {
            self.leave_opaque(&context, def);
        }
    }

    /// Any word of its input may be a name that it defines.
    fn leave_opaque(&mut self, context: &Context, def: DefId) {
        let is_thread_local = &*self.program[def].name == "thread_local";
        let mut names = Vec::new();
        tokens::walk(self.call(def).tokens.clone(), &mut |tokens, at| {
            if !is_thread_local || tokens.is_word(at.wrapping_sub(1), "static") {
                names.extend(tokens.ident(at).map(name_of));
            }
        });
        names.sort();
        names.dedup();
        self.program.defs[def.0].private_to = None;
        for name in names.into_iter().filter(|_| context.owner.is_none()) {
            self.bind(
                context.scope,
                name,
                def,
                &[Namespace::Type, Namespace::Value],
            );
        }
    }

    fn add_included(&mut self, context: &Context, def: DefId, syntax: &syn::Macro) -> Result<()> {
        let place = self.sources.place(context.source, syntax.bang_token.span);
        let path = self
            .sources
            .included_path(context.source, syntax.tokens.clone(), &place)?;
        let source = self
            .sources
            .read(self.krate(context), &path, Some(context.source), place)?;
        let folder = Rc::new(ModuleFolder::beside(&path));
        self.inline(
            &Context {
                folder,
                ..context.clone()
            },
            def,
            source,
        )
    }

    fn expand(&mut self, context: &Context, def: DefId, macros: &[DefId]) -> Result<()> {
        let call = self.call(def);
        let is_affordable =
            context.expansion_depth <= MAX_NESTING && self.expanded_tokens <= MAX_EXPANDED_TOKENS;
        let expansions: Vec<_> = macros
            .iter()
            .filter(|_| is_affordable)
            .filter_map(|&own| self.apply(own, call))
            .collect();
        if let Some((rule, tokens)) = expansions.first()
            && !context.is_expanded
            && (needs_inlining(call.tokens.clone())
                || self.must_inline(macros[0])
                || self.may_hide_a_glob(context, tokens)
                || self.lends_crate_visibility(macros[0], rule, context))
            && expansions.len() == 1
            && (!expand::could_capture(rule.transcriber.stream(), call.tokens.clone())
                || declares_file(tokens.clone()))
            && let Some(text) = self.printed(context, tokens.clone())
        {
            let source = self
                .sources
                .add_expansion(context.source, call.bang_token.span, text)?;
            return self.inline(context, def, source);
        }
        let parsed: Option<Vec<_>> = expansions
            .into_iter()
            .map(|(_, tokens)| self.parse_expansion(context, tokens))
            .collect();
        let Some(parsed) = parsed.filter(|parsed| !parsed.is_empty()) else {
            self.leave_opaque(context, def);
            return Ok(());
        };
        self.set_expansion(def, Expansion::Analysed);
        let guard = if parsed.len() == 1 {
            context.guard.clone()
        } else {
            Predicate::Open("one_of_several".into())
        };
        let inner = Context {
            is_separable: false,
            is_expanded: true,
            guard,
            ..context.clone()
        };
        parsed
            .into_iter()
            .try_for_each(|parsed| self.add_parsed(&inner, parsed))
    }

    /// `None` if it would not parse as text, as when a fragment needs its invisible brackets.
    fn printed(&self, context: &Context, tokens: TokenStream) -> Option<String> {
        let text = is_within_limits(tokens.clone()).then(|| expand::print(tokens))?;
        self.parser(context)
            .parse_str(&text)
            .is_ok()
            .then_some(text)
    }

    /// Within one crate, rustc passes a glob's names on before it expands the call that hides one.
    fn may_hide_a_glob(&self, context: &Context, expansion: &TokenStream) -> bool {
        const NAMING: [&str; 9] = [
            "const", "enum", "fn", "static", "struct", "trait", "type", "union", "use",
        ];
        context.owner.is_none()
            && self.krate(context) != SOLUTION
            && self.passes_on_globs.contains(&context.scope)
            && {
                let tokens = tokens::flattened(expansion.clone());
                let names = |at| {
                    NAMING.iter().any(|word| tokens.is_word(at, word))
                        && !tokens.is_word(at + 1, "_")
                };
                (0..tokens.len()).any(|at| names(at) || tokens.call_arguments(at).is_some())
            }
    }

    /// A `pub(crate)` in another crate's macro means the caller's crate, and callers may differ.
    fn lends_crate_visibility(&self, def: DefId, rule: &Rule, context: &Context) -> bool {
        let caller = self.krate(context);
        caller != SOLUTION
            && caller != self.program.crate_of(def)
            && tokens::any(rule.transcriber.stream(), tokens::is_crate_visibility)
    }

    fn rules(&self, def: DefId) -> Vec<&'a Rule> {
        let rule = |&child: &DefId| match self.program[child].kind {
            Kind::Rule(rule) => Some(rule),
            _ => None,
        };
        self.program[def].children.iter().filter_map(rule).collect()
    }

    fn apply(&self, def: DefId, call: &syn::Macro) -> Option<(&'a Rule, TokenStream)> {
        let home = self.program.crate_of(def);
        expand::expand(&self.rules(def), &call.tokens, home, self.sources.edition)
    }

    fn parse_expansion(&mut self, context: &Context, tokens: TokenStream) -> Option<Parsed> {
        self.expanded_tokens += self
            .sources
            .check_limits(context.source, tokens.clone())
            .ok()?;
        let tokens = prune(
            tokens,
            self.sources.config(self.krate(context)),
            &mut Vec::new(),
        );
        self.parser(context).parse2(tokens).ok()
    }

    fn parser(&self, context: &Context) -> fn(syn::parse::ParseStream) -> syn::Result<Parsed> {
        match context.owner.map(|owner| &self.program[owner].kind) {
            None => |input| syntax::all(input).map(Parsed::Items),
            Some(Kind::Impl(_)) => |input| syntax::all(input).map(Parsed::ImplItems),
            Some(_) => |input| syntax::all(input).map(Parsed::TraitItems),
        }
    }

    fn inline(&mut self, context: &Context, def: DefId, source: SourceId) -> Result<()> {
        let parsed = self.sources.parse(source, self.parser(context))?;
        self.set_expansion(def, Expansion::Inlined(source));
        self.add_parsed(
            &Context {
                source,
                ..context.clone()
            },
            parsed,
        )
    }

    fn set_expansion(&mut self, def: DefId, expansion: Expansion) {
        if let Kind::Call(call) = &mut self.program.defs[def.0].kind {
            call.expansion = expansion;
        }
    }

    fn add_parsed(&mut self, context: &Context, parsed: Parsed) -> Result<()> {
        let arenas = self.arenas;
        match parsed {
            Parsed::Items(items) => self.add_items(context, &*arenas.items.alloc_extend(items), 0),
            Parsed::ImplItems(items) => {
                let items = &*arenas.impl_items.alloc_extend(items);
                self.add_members(context, items.iter().map(MemberSyntax::Impl), 0)
            }
            Parsed::TraitItems(items) => {
                let items = &*arenas.trait_items.alloc_extend(items);
                self.add_members(context, items.iter().map(MemberSyntax::Trait), 0)
            }
        }
    }

    /// Whether a macro, or one that it calls, makes what [`needs_inlining`].
    fn must_inline(&mut self, def: DefId) -> bool {
        if let Some(&known) = self.must_inline.get(&def) {
            return known;
        }
        let (mut seen, mut next, mut found) = (vec![def], 0, false);
        while let Some(&current) = seen.get(next).filter(|_| !found) {
            for rule in self.rules(current) {
                found |= needs_inlining(rule.transcriber.stream());
                let names: Vec<Name> = tokens::called_macros(rule.transcriber.stream());
                for &called in names
                    .iter()
                    .flat_map(|name| self.program.macros_named(name))
                {
                    if !seen.contains(&called) {
                        seen.push(called);
                    }
                }
            }
            next += 1;
        }
        self.must_inline.insert(def, found);
        found
    }
}

/// Whether the tokens hold what the bundle can only adapt once it is expanded.
fn needs_inlining(stream: TokenStream) -> bool {
    tokens::any(stream, |tokens, at| {
        let depends_on_input = |group: Option<&proc_macro2::Group>| {
            group.is_some_and(|own| tokens::has_metavariable(own.stream()))
        };
        tokens
            .ident(at)
            .filter(|_| !tokens.follows(at, '$'))
            .is_some_and(|word| match &*word.to_string() {
                "mod" | "macro_export" | "include" | "cfg_select" => true,
                "crate" => tokens.is_word(at.wrapping_sub(1), "extern"),
                "cfg" | "cfg_attr" => depends_on_input(
                    tokens
                        .group(at + 1, Delimiter::Parenthesis)
                        .or(tokens.call_arguments(at)),
                ),
                "env" | "option_env" | "include_str" | "include_bytes" => {
                    depends_on_input(tokens.call_arguments(at))
                }
                _ => false,
            })
    })
}

fn declares_file(stream: TokenStream) -> bool {
    tokens::any(stream, |tokens: &[TokenTree], at| {
        tokens.is_word(at, "mod") && tokens.is_punct(at + 2, ';')
    })
}
