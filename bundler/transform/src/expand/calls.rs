//! Finds the macros that a call may mean, and expands it once for each.
//!
//! ```text
//! #[cfg(unix)] macro_rules! start { () => { fork(); } }
//! #[cfg(not(unix))] macro_rules! start { () => { spawn(); } }
//! start!();                                               // before
//! #[cfg(not(unix))] { spawn(); } #[cfg(unix)] { fork(); } // after
//! ```
//!
//! The bundle need not hold the expansion. A call is *portable* if its text would expand to the same
//! in the bundle. It is not portable if its expansion read a feature, a cargo variable or a file, ran
//! a procedural macro, fired a rule that the bundle's edition would not, or renamed code outside it.
//!
//! | A portable call | Stays as written |
//! |---|---|
//! | in the solution | always |
//! | in a library, among items or directly in a `const _` | if the calls and their macro are shorter than what is kept of their output |
//! | elsewhere in a library | only if cfgs choose its macro, since a type or a pattern can bear no cfg |

use std::cell::Cell;
use std::rc::Rc;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream, Parser};

use super::rules::{Bound, Matcher, Transcriber};
use super::{Context, Expander};
use crate::configure::Predicate;
use crate::ids::SOLUTION;
use crate::load::check_limits;
use crate::tokens::{self, Name, Peek, is_prelude_macro, trees};
use crate::tree::{
    Call, DefId, External, Kind, Namespace, Need, Path, Route, ScopeId, Syntax, Target,
};
use cpw_bundler_data::{Edition, Error, Result};

/// rustc's, for a crate that sets none.
const RECURSION_LIMIT: usize = 128;
const MAX_RECURSION_LIMIT: usize = 4096;

/// What one call may make, besides a copy of its input for each level of recursion.
const MAX_TOKENS: usize = 1_000_000;

/// Imports of imports are searched no further than this for their cfgs.
const MAX_IMPORT_CHAIN: usize = 8;

/// What a call stands in the place of.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Items,
    ImplItems,
    TraitItems,
    ForeignItems,
    Statements,
    Expression,
    Type,
    Pattern,
}

pub struct Expansion {
    /// Its own [`Kind::Call`], if the bundle may hold it as written.
    pub call: Option<DefId>,
    /// For each macro that the judge's cfgs may choose.
    pub made: Vec<(Context, Vec<Syntax>)>,
}

pub fn unexpandable() -> TokenStream {
    quote!(::std::compile_error! { "cpw could not expand a macro here" })
}

impl Slot {
    pub fn parse(self, tokens: TokenStream) -> syn::Result<Vec<Syntax>> {
        fn all<T: Parse + Into<Syntax>>(input: ParseStream) -> syn::Result<Vec<Syntax>> {
            let next = || (!input.is_empty()).then(|| input.parse().map(T::into));
            std::iter::from_fn(next).collect()
        }
        Ok(vec![match self {
            Self::Items => return all::<syn::Item>.parse2(tokens),
            Self::ImplItems => return all::<syn::ImplItem>.parse2(tokens),
            Self::TraitItems => return all::<syn::TraitItem>.parse2(tokens),
            Self::ForeignItems => return all::<syn::ForeignItem>.parse2(tokens),
            Self::Statements => Syntax::Statements(syn::Block::parse_within.parse2(tokens)?),
            Self::Expression => Syntax::Expression(syn::parse2(tokens)?),
            Self::Type => Syntax::Type(syn::parse2(tokens)?),
            Self::Pattern => Syntax::Pattern(
                syn::Pat::parse_multi_with_leading_vert
                    .parse2(tokens)?
                    .into(),
            ),
        }])
    }
}

impl Expander<'_> {
    pub(super) fn find_macro(
        &mut self,
        context: &Context,
        path: &Path,
    ) -> Result<(Vec<Target>, Route)> {
        self.crate_named(context.scope, path)?;
        let (mut route, position) = (Route::default(), &context.position);
        let found =
            (self.tree).resolve_at(context.scope, position, path, Namespace::Macro, &mut route);
        Ok((found, route))
    }

    /// Whether no later item could change which macro a path means.
    pub(super) fn is_macro_known(&mut self, context: &Context, path: &syn::Path) -> Result<bool> {
        let path = Path::of(path);
        let is_above = path.as_name().is_some_and(|name| {
            let (found, route) = (&mut Vec::new(), &mut Route::default());
            (self.tree).look_in_text(context.scope, &context.position, name, found, route)
        });
        if is_above || !self.pending.has_settled {
            return Ok(is_above);
        }
        let (found, _) = self.find_macro(context, &path)?;
        Ok(!found.is_empty() && found.iter().all(|target| matches!(target, Target::Def(_))))
    }

    /// Each macro that a path may mean, and when it does.
    fn choices(
        &self,
        context: &Context,
        path: &Path,
        found: &[Target],
        route: &Route,
    ) -> Vec<(Predicate, Target)> {
        let mut all = Vec::from_iter(found.iter().filter_map(Target::def).map(Target::Def));
        if all.is_empty() || path.as_name().is_some_and(|name| is_prelude_macro(name)) {
            let foreign = found.iter().find(|target| target.def().is_none()).cloned();
            all.push(foreign.unwrap_or(Target::Foreign(path.last().clone())));
        }
        // The last macro needs no cfg: if no other is meant and the call compiles, it is that one.
        let last = all.pop().map(|target| (Predicate::True, target));
        let guarded = |target| (self.when_reached(route, &target, MAX_IMPORT_CHAIN), target);
        let mut choices = Predicate::first_of(all.into_iter().map(guarded).chain(last));
        if choices.len() > 1 {
            let mut left = choices.clone();
            left.retain(|(condition, _)| self.presence(context, condition.clone()).is_possible());
            choices = match &left[..] {
                [] => choices,
                [(_, only)] => vec![(Predicate::True, only.clone())],
                _ => left,
            };
        }
        choices
    }

    fn when_reached(&self, route: &Route, target: &Target, steps: usize) -> Predicate {
        let tree = &self.tree;
        let leads_there = |def: &&DefId| tree.targets(**def, Namespace::Macro).contains(target);
        let when = |&def: &DefId| match &tree[def].kind {
            Kind::Import(import) if steps > 0 => {
                let mut further = Route::default();
                tree.follow_import(def, import, Namespace::Macro, &mut further);
                let beyond = self.when_reached(&further, target, steps - 1);
                Predicate::all([tree.full_presence(def), beyond])
            }
            _ => tree.full_presence(def),
        };
        Predicate::any(route.defs.iter().filter(leads_there).map(when))
    }

    /// `None` if it stays a call: of a macro from outside the bundle, or one that rustc refuses too.
    pub(super) fn expand_call(
        &mut self,
        context: &Context,
        call: &syn::Macro,
        written: &dyn ToTokens,
        slot: Slot,
    ) -> Result<Option<Expansion>> {
        let (path, span) = (Path::of(&call.path), name_span(&call.path));
        let (found, route) = self.find_macro(context, &path)?;
        let choices = self.choices(context, &path, &found, &route);
        let is_alone = choices.len() == 1;
        if let [(_, Target::Foreign(name))] = &choices[..]
            && !self.is_builtin(context, name, call)
        {
            return Ok(None);
        }
        let own_call = self
            .has_own_text(context, call, slot, is_alone)
            .then(|| self.define_call(context, written.to_token_stream()));
        let mut inner = self.deeper(context, path.last(), span, &call.tokens)?;
        if let Some(def) = own_call {
            (inner.parent, inner.call) = (def, own_call);
        }
        // The text of the call must find the macro in the bundle as it does here.
        if let Some(external) = &route.external {
            self.import_for_text(inner.call, inner.scope, &path, external);
        }
        self.text_needs(inner.call, route.needs());
        let mut pieces = Vec::new();
        for (condition, target) in choices {
            let inner = inner.when(condition);
            match target {
                Target::Foreign(name) if is_alone => {
                    let arms = self.expand_builtin(&inner, &name, call)?.into_iter();
                    pieces.extend(arms.map(|(inner, tokens)| (inner, Some(tokens))));
                }
                Target::Foreign(name) => {
                    let name = tokens::ident(&name, Span::call_site());
                    let input = call.to_token_stream().into_iter().last();
                    pieces.push((inner, Some(quote!(::std::#name! #input))));
                }
                Target::Def(def) => {
                    let input = call.tokens.clone();
                    let tokens = match self.rules.contains_key(&def) {
                        true => self.apply_rules(&inner, def, span, input)?,
                        false => Some(self.run(&inner, def, span, TokenStream::new(), input)?),
                    };
                    pieces.push((inner, tokens));
                }
            }
        }
        let mut made = Vec::new();
        for (inner, tokens) in pieces {
            match tokens.map(|tokens| self.parse_made(&inner, tokens, slot)) {
                Some(Ok(all)) => made.push((inner, all)),
                Some(Err(error)) if inner.source != context.source => {
                    return Err(self.syntax_error(&inner, &error));
                }
                _ if !is_alone => made.extend(slot.parse(unexpandable()).map(|all| (inner, all))),
                _ => {
                    let siblings = &mut self.tree[context.parent].children;
                    siblings.retain(|&child| Some(child) != own_call);
                    return Ok(None);
                }
            }
        }
        Ok(Some(Expansion {
            call: own_call,
            made,
        }))
    }

    pub(super) fn parse_made(
        &mut self,
        context: &Context,
        mut tokens: TokenStream,
        slot: Slot,
    ) -> syn::Result<Vec<Syntax>> {
        // rustc lets only another crate's macro end an expression with `;`.
        if slot == Slot::Expression
            && let [rest @ .., TokenTree::Punct(last)] = &trees(tokens.clone())[..]
            && last.as_char() == ';'
        {
            tokens = tokens::stream(rest);
            self.forbid_text(context.call);
        }
        slot.parse(self.configured(context, tokens))
    }

    /// Whether the bundle may hold a call as written.
    fn has_own_text(
        &self,
        context: &Context,
        call: &syn::Macro,
        slot: Slot,
        has_one_macro: bool,
    ) -> bool {
        let sources = &self.tree.sources;
        // Input that another macro made has marks or fragments, which plain text cannot express.
        let is_made =
            |tokens: &[TokenTree], at: usize| sources.source_of(tokens[at].span()).is_none();
        let has_plain_input = || !tokens::any(call.tokens.clone(), is_made);
        match (self.krate(context), slot) {
            (SOLUTION, _) if context.call.is_none() => true,
            // Only the call itself can leave it to the judge's cfgs which literal or type it is.
            (_, Slot::Expression | Slot::Type | Slot::Pattern) if !has_one_macro => {
                has_plain_input()
            }
            (SOLUTION, _) => sources.mark(name_span(&call.path)).is_none() && has_plain_input(),
            (_, Slot::Items | Slot::ImplItems | Slot::TraitItems) => {
                !context.is_in_body && context.depth == 0
            }
            // `const _: () = { … };` is there to hold items, as a module is.
            (_, Slot::Statements) => {
                let holder = &self.tree[context.parent];
                context.depth == 0 && matches!(holder.kind, Kind::Item) && &*holder.name == "_"
            }
            _ => false,
        }
    }

    pub(super) fn define_call(&mut self, context: &Context, written: TokenStream) -> DefId {
        let call = Call {
            written,
            is_portable: true,
            needs: Vec::new(),
        };
        self.define(context, "_".into(), Kind::Call(call))
    }

    fn text_needs(&mut self, call: Option<DefId>, needs: impl IntoIterator<Item = Need>) {
        if let Some(Kind::Call(call)) = call.map(|def| &mut self.tree[def].kind) {
            call.needs.extend(needs);
        }
    }

    pub(super) fn import_for_text(
        &mut self,
        call: Option<DefId>,
        scope: ScopeId,
        path: &Path,
        external: &External,
    ) {
        let tree = &self.tree;
        if call.is_none() || tree.finds_as_written(scope, path, external) {
            return;
        }
        // An exported macro is renamed, and then hides no other of its old name.
        let is_hidden = matches!(external, External::ExportedMacro(_))
            && tree
                .ancestors(scope)
                .flat_map(|outer| tree.macros_named(outer, &path.segments[0]))
                .any(|namesake| !tree.is_exported_macro(namesake.def));
        let maker = tree[tree[tree[scope].module].def].call;
        let is_in_made_module = maker.is_some_and(|maker| tree.is_portable(maker));
        let need = tree.import_for(scope, path, external);
        match need.filter(|_| !is_hidden && !is_in_made_module) {
            Some(need) => self.text_needs(call, [need]),
            None => self.forbid_text(call),
        }
    }

    /// Keeps the macros of a call that no rule answers, so that rustc can say what is wrong with it.
    pub(super) fn keep_unanswered(
        &mut self,
        context: &Context,
        path: &Path,
        found: &[Target],
        route: Route,
    ) {
        let (tree, scope) = (&mut self.tree, context.scope);
        let macros = found.iter().filter_map(Target::def);
        let mut needs = Vec::from_iter(macros.flat_map(|def| tree.descendants(def)).map(Need::Def));
        let external = route.external.clone();
        let external = external.filter(|start| !tree.finds_as_written(scope, path, start));
        needs.extend(route.needs());
        needs.extend(external.and_then(|start| tree.import_for(scope, path, &start)));
        tree[context.parent].needs.extend(needs);
    }

    /// The context of what a call makes.
    pub(super) fn deeper(
        &self,
        context: &Context,
        name: &Name,
        span: Span,
        input: &TokenStream,
    ) -> Result<Context> {
        let limit = self.tree[self.krate(context)].recursion_limit;
        let limit = limit.unwrap_or(RECURSION_LIMIT).min(MAX_RECURSION_LIMIT);
        if context.depth > limit {
            let sign = format!("its calls nest deeper than the limit of {limit}");
            return Err(self.endless(name, span, &sign));
        }
        let room = context.room.clone().unwrap_or_else(|| {
            let mut size = 0;
            tokens::walk(input.clone(), &mut |_, _| size += 1);
            Rc::new(Cell::new(MAX_TOKENS + limit * size))
        });
        Ok(Context {
            depth: context.depth + 1,
            room: Some(room),
            ..context.clone()
        })
    }

    /// Takes what a macro made out of the room of its outermost call.
    pub(super) fn charge(
        &self,
        context: &Context,
        def: DefId,
        span: Span,
        made: Option<&TokenStream>,
    ) -> Result<()> {
        let mut left = context.room.as_ref().map_or(0, |room| room.get());
        if made.is_none_or(|made| check_limits(made.clone(), &mut left).is_err()) {
            let sign = "what it makes grows past the limits of size and nesting";
            return Err(self.endless(&self.tree[def].name, span, sign));
        }
        context.room.iter().for_each(|room| room.set(left));
        Ok(())
    }

    fn endless(&self, name: &str, span: Span, sign: &str) -> Error {
        self.tree.sources.place_of(span).error(
            format!("the macro `{name}` does not end: {sign}"),
            "check that each call that it makes of itself comes closer to a rule that makes none",
        )
    }

    /// `None` if no rule matches.
    fn apply_rules(
        &mut self,
        context: &Context,
        def: DefId,
        span: Span,
        input: TokenStream,
    ) -> Result<Option<TokenStream>> {
        let (rules, home) = (self.rules[&def].clone(), self.tree.crate_of(def));
        let matcher = Matcher {
            edition: self.tree[home].edition,
            sources: &self.tree.sources,
        };
        let Some((index, bindings)) = matcher.first_match(&rules, input) else {
            return Ok(None);
        };
        // In a bundle `crate` is a path, which is no single token, and one rule can spell only one.
        let is_crate = |name: &str| name == "crate" || External::of_stand_in(name).is_some();
        let binds_crate = |(_, bound): &(Name, Bound)| matches!(bound, Bound::One(tokens, None) if is_crate(&tokens.name(0)));
        let (_, bundle) = self.opened(context).editions;
        if bindings.iter().any(binds_crate)
            || bundle < Edition::E2024 && bindings.iter().any(|(_, bound)| bound.needs_2024())
            || home != self.krate(context) && rules[index].names_callers_crate()
        {
            self.forbid_text(context.call);
        }
        self.text_needs(context.call, [Need::Def(self.tree[def].children[index])]);
        let mut transcriber = Transcriber {
            sources: &mut self.tree.sources,
            definition: def,
            call: span,
            bindings: &bindings,
            home,
            room: context.room.as_ref().map_or(0, |room| room.get()),
            rounds: Vec::new(),
            marks: Vec::new(),
        };
        let made = transcriber.transcribe(rules[index].transcriber.stream());
        if made.is_some() || transcriber.room == 0 {
            self.charge(context, def, span, made.as_ref())?;
        }
        Ok(made)
    }
}

/// The span of a path's last name, which says who wrote the call and where.
pub fn name_span(path: &syn::Path) -> Span {
    (path.segments.last()).map_or(Span::call_site(), |last| last.ident.span())
}
