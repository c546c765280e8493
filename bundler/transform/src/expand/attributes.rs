//! Procedural macros: how their crates are listed, and how attributes and derives are applied.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse_quote;

use super::{Context, Expander};
use crate::configure::{Attribute, Predicate};
use crate::environment::{Hygiene, MacroCall, MacroKind, Spans};
use crate::tokens::{self, Peek, flattened, is_listed, name_of, split_commas, trees};
use crate::tree::{DefId, Kind, Mark, Namespace, Path, Sources, Syntax, Target};
use cpw_bundler_data::Result;

const STD_DERIVES: &str = "Clone Copy Debug Default Eq Hash Ord PartialEq PartialOrd";

/// The attributes that rustc and its tools know, which no macro can answer to.
const BUILT_IN: &str = "allow automatically_derived cfg clippy cold deny deprecated diagnostic doc \
    expect export_name forbid global_allocator ignore inline link link_name link_section \
    macro_export macro_use must_use no_mangle no_std non_exhaustive path recursion_limit repr rustfmt \
    should_panic target_feature track_caller unsafe used warn";

pub fn is_built_in(name: &str) -> bool {
    is_listed(name, BUILT_IN)
}

/// The paths in an attribute that may lead to a macro.
fn macro_paths(attribute: &Attribute) -> Vec<&[TokenTree]> {
    let tokens = &attribute.tokens[..];
    match tokens.name(0) {
        _ if attribute.is("derive") => split_commas(&attribute.arguments).collect(),
        name if is_built_in(&name) => Vec::new(),
        _ => Vec::from_iter(tokens.path_end(0).map(|end| &tokens[..end])),
    }
}

impl Expander<'_> {
    /// Building the crate takes seconds, so its macros are read off its root if they stand there plainly.
    pub(super) fn add_procedural_macros(
        &mut self,
        context: &Context,
        root: TokenStream,
    ) -> Result<()> {
        let tokens = trees(root);
        let declared = |at: usize| {
            let (brackets, last) = tokens.attribute(at)?;
            let words = tokens::words(brackets.stream());
            let kind = words
                .iter()
                .position(|word| word.starts_with("proc_macro"))?;
            let function =
                || tokens.ident(1 + (last..tokens.len()).find(|&at| tokens.is_word(at, "fn"))?);
            match &*words[kind] {
                "proc_macro_derive" => words.get(kind + 1).cloned(),
                "proc_macro" | "proc_macro_attribute" if last == at + 1 => function().map(name_of),
                _ => None,
            }
        };
        let mut names = BTreeSet::from_iter((0..tokens.len()).filter_map(declared));
        if (0..tokens.len()).any(|at| tokens.call_arguments(at).is_some()) {
            let macros = self.environment.macros(self.krate(context))?;
            names = macros.iter().map(|listed| (*listed.name).into()).collect();
        }
        for name in names {
            let def = self.define(context, name, Kind::Procedural);
            self.tree.bind(context.scope, def, &[Namespace::Macro]);
        }
        Ok(())
    }

    fn procedural(&mut self, context: &Context, path: &[TokenTree]) -> Result<Option<DefId>> {
        let path = Path {
            is_global: path.is_punct(0, ':'),
            segments: tokens::words(tokens::stream(path)),
        };
        let (found, _) = self.find_macro(context, &path)?;
        let mut defs = found.iter().filter_map(Target::def);
        Ok(defs.find(|&def| matches!(self.tree[def].kind, Kind::Procedural)))
    }

    /// Whether no later item could change what an item's attributes mean.
    pub(super) fn are_attributes_known(
        &mut self,
        context: &Context,
        syntax: &mut Syntax,
    ) -> Result<bool> {
        if !self.sees_procedural_macros(context) {
            return Ok(true);
        }
        for attribute in &self.attributes_of(context, syntax).0 {
            for path in macro_paths(attribute) {
                let is_stds = path.len() == 1 && is_listed(&path[0].to_string(), STD_DERIVES);
                if self.pending.has_settled && self.procedural(context, path)?.is_some() {
                    // The later ones may be its helpers.
                    return Ok(true);
                } else if !self.pending.has_settled || !is_stds {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Adds what an item's first procedural macros make of it. Returns whether it has any.
    pub(super) fn apply_attribute_macros(
        &mut self,
        context: &Context,
        syntax: &mut Syntax,
    ) -> Result<bool> {
        if !self.sees_procedural_macros(context) {
            return Ok(false);
        }
        // Each written attribute is one of these, since the tokens are configured.
        let attributes = self.attributes_of(context, syntax);
        let mut uses = Vec::new();
        for (index, attribute) in attributes.0.iter().enumerate() {
            for path in macro_paths(attribute) {
                let def = self.procedural(context, path)?;
                uses.extend(def.map(|def| (index, path, def)));
            }
        }
        let Some(&(first, path, def)) = uses.first() else {
            return Ok(false);
        };
        let (span, written) = (path[path.len() - 1].span(), syntax.to_token_stream());
        let name = self.tree[def].name.clone();
        let mut inner = self
            .deeper(context, &name, span, &written)?
            .when(attributes.presence());
        let call = self.define_call(context, written);
        (inner.parent, inner.call) = (call, Some(call));
        self.forbid_text(inner.call);
        let indexes_of = |name| {
            (0..attributes.0.len())
                .filter(|&at| attributes.0[at].is(name))
                .collect::<Vec<_>>()
        };
        let removed = |indexes: &[usize]| Vec::from_iter(indexes.iter().map(|&at| (at, None)));
        let with = |changes| edited(syntax, [removed(&indexes_of("cfg")), changes].concat());
        let derives = uses
            .iter()
            .take_while(|usage| attributes.0[usage.0].is("derive"));
        let derives = Vec::from_iter(derives);
        let mut conditional = derives.iter().map(|usage| usage.0).chain([first]);
        let mut made = Vec::new();
        if let Some(open) =
            conditional.find(|&index| attributes.0[index].condition != Predicate::True)
        {
            let (condition, tokens) = (&attributes.0[open].condition, &attributes.0[open].tokens);
            let applied = with(vec![(open, Some(parse_quote!(#[#(#tokens)*])))]);
            made.push((inner.when(condition.clone()), applied));
            made.push((inner.when(condition.clone().not()), with(removed(&[open]))));
        } else if derives.is_empty() {
            let arguments = attributes.0[first].tokens.inside(path.len());
            let output = self.run(&inner, def, span, arguments, with(removed(&[first])))?;
            made.push((inner, output));
        } else {
            let input = with(removed(&indexes_of("derive")));
            let (mut unapplied, mut helpers, mut outputs) = (Vec::new(), Vec::new(), Vec::new());
            for &&(index, path, def) in &derives {
                let mut left = macro_paths(&attributes.0[index]);
                left.retain(|path| !derives.iter().any(|usage| std::ptr::eq(usage.1, *path)));
                let rest = (!left.is_empty()).then(|| parse_quote!(#[derive(#(#(#left)*),*)]));
                unapplied.push((index, rest));
                let span = path[path.len() - 1].span();
                outputs.push(self.run(&inner, def, span, TokenStream::new(), input.clone())?);
                for declared in self.environment.macros(self.tree.crate_of(def))?.iter() {
                    if let MacroKind::Derive { helpers: more } = &declared.kind
                        && *declared.name == *self.tree[def].name
                    {
                        helpers.extend(more.iter().cloned());
                    }
                }
            }
            let rest = without_helpers(with(unapplied), &helpers);
            made.push((inner, quote!(#rest #(#outputs)*)));
        }
        for (inner, tokens) in made {
            let items = self.parse_made(&inner, tokens, self.item_slot(context));
            let items = items.map_err(|error| {
                let cause = format!("the macro `{name}` makes code that does not parse: {error}");
                let way_out = "check the item against the macro's documentation";
                self.tree.sources.place_of(span).error(cause, way_out)
            })?;
            self.add_all(&inner, items)?;
        }
        Ok(true)
    }

    /// Runs a procedural macro whose call has its name at `span`.
    pub(super) fn run(
        &mut self,
        context: &Context,
        def: DefId,
        span: Span,
        arguments: TokenStream,
        input: TokenStream,
    ) -> Result<TokenStream> {
        self.forbid_text(context.call);
        let name = self.tree[def].name.clone();
        let call = MacroCall {
            krate: self.tree.crate_of(def),
            name: &name,
            caller: self.krate(context),
            place: self.tree.sources.place_of(span),
            arguments,
            input,
        };
        let mut marks = Marks {
            sources: &mut self.tree.sources,
            call: span,
            mixed_site: None,
        };
        let made = self.environment.run(call, &mut marks);
        let made = made.or_else(|error| self.failed(context, error))?;
        self.charge(context, def, span, Some(&made))?;
        Ok(made)
    }
}

/// An item with the attributes at some indexes replaced, or removed for `None`.
fn edited(item: &Syntax, changes: Vec<(usize, Option<syn::Attribute>)>) -> TokenStream {
    let (mut item, mut changes) = (item.clone(), BTreeMap::from_iter(changes));
    if let Some(all) = item.attributes() {
        let change = |(index, old)| changes.remove(&index).unwrap_or(Some(old));
        *all = all.drain(..).enumerate().filter_map(change).collect();
    }
    item.into_token_stream()
}

/// A derive's helper attributes mean nothing once it has run.
fn without_helpers(item: TokenStream, helpers: &[String]) -> TokenStream {
    tokens::rewrite(item, &mut |tokens: &[TokenTree], at, _| {
        let (brackets, last) = tokens.attribute(at)?;
        let mut meta = flattened(brackets.stream());
        if meta.is_word(0, "cfg_attr") {
            meta = split_commas(&flattened(meta.inside(1))).last()?.to_vec();
        }
        let is_helper = helpers.iter().any(|helper| meta.is_word(0, helper));
        is_helper.then_some(last + 1)
    })
}

/// Gives the tokens that a procedural macro makes their marks.
struct Marks<'m> {
    sources: &'m mut Sources,
    call: Span,
    mixed_site: Mark,
}

impl Spans for Marks<'_> {
    fn mark(&self, span: Span) -> Mark {
        self.sources.mark(span)
    }

    fn span(&mut self, at: Option<Span>, hygiene: Hygiene) -> Span {
        let outer = self.sources.mark(self.call);
        let mark = match hygiene {
            Hygiene::Of(mark) => mark,
            Hygiene::CallSite => outer,
            Hygiene::MixedSite => {
                let new_mark = || self.sources.new_mark(outer, None, self.call);
                self.mixed_site = self.mixed_site.or_else(new_mark);
                self.mixed_site
            }
        };
        self.sources.marked(at.unwrap_or(self.call), mark)
    }
}
