//! Procedural macros: how their crates are listed, and how attributes and derives are applied.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse_quote;

use super::{Context, Expander};
use crate::configure::{Attribute, Predicate};
use crate::environment::{Hygiene, MacroCall, MacroKind, Spans};
use crate::tokens::{self, Peek, flattened, is_listed, name_of, split_commas, trees};
use crate::tree::{DefId, Expansion, Kind, Mark, Namespace, Path, Sources, Syntax, Target};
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
    match tokens.ident(0).map(name_of) {
        _ if attribute.is("derive") => split_commas(&attribute.arguments).collect(),
        Some(name) if is_built_in(&name) => Vec::new(),
        _ => Vec::from_iter(tokens.path_end(0).map(|end| &tokens[..end])),
    }
}

fn path_of(tokens: &[TokenTree]) -> Path {
    Path {
        is_global: tokens.is_punct(0, ':'),
        segments: tokens::words(tokens::stream(tokens)),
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
        let mut names = Vec::from_iter((0..tokens.len()).filter_map(declared));
        if (0..tokens.len()).any(|at| tokens.call_arguments(at).is_some()) {
            let macros = self.environment.macros(self.krate(context))?;
            names = macros
                .iter()
                .map(|listed| listed.name.as_str().into())
                .collect();
        }
        names.sort();
        names.dedup();
        for name in names {
            let def = self.define(context, name, Kind::Procedural);
            self.tree.bind(context.scope, def, &[Namespace::Macro]);
        }
        Ok(())
    }

    fn procedural(&mut self, context: &Context, path: &[TokenTree]) -> Result<Option<DefId>> {
        let found = self.find_macro(context, &path_of(path))?.0.into_iter();
        Ok({ found }.find_map(|target| match target {
            Target::Def(def) if matches!(self.tree[def].kind, Kind::Procedural) => Some(def),
            _ => None,
        }))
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
                if !self.pending.has_settled {
                    return Ok(false);
                } else if self.procedural(context, path)?.is_some() {
                    // The later ones may be its helpers.
                    return Ok(true);
                } else if !is_stds {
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
                uses.extend(
                    self.procedural(context, path)?
                        .map(|def| (index, path, def)),
                );
            }
        }
        let Some(&(first, path, def)) = uses.first() else {
            return Ok(false);
        };
        let (span, written) = (path[path.len() - 1].span(), syntax.to_token_stream());
        let mut inner = self
            .deeper(context, &self.tree[def].name, span, &written)?
            .when(attributes.presence());
        let call = self.define_call(context, written);
        (inner.parent, inner.call) = (call, Some(call));
        self.forbid_text(inner.call);
        let with = |keep: &dyn Fn(usize, &syn::Attribute) -> Option<syn::Attribute>| {
            let mut item = syntax.clone();
            for all in item.attributes().into_iter() {
                let others = all
                    .iter()
                    .enumerate()
                    .filter(|&(index, _)| !attributes.0[index].is("cfg"));
                *all = others
                    .filter_map(|(index, attribute)| keep(index, attribute))
                    .collect();
            }
            item.into_token_stream()
        };
        let without =
            |gone: usize| with(&|index, attribute| (index != gone).then(|| attribute.clone()));
        let is_derive = |index: usize| attributes.0[index].is("derive");
        let derives = Vec::from_iter(uses.iter().take_while(|usage| is_derive(usage.0)));
        let mut conditional = derives.iter().map(|usage| usage.0).chain([first]);
        let mut made = Vec::new();
        if let Some(open) =
            conditional.find(|&index| attributes.0[index].condition != Predicate::True)
        {
            let Attribute {
                condition, tokens, ..
            } = &attributes.0[open];
            let applied = with(&|index, attribute| {
                Some(if index == open {
                    parse_quote!(#[#(#tokens)*])
                } else {
                    attribute.clone()
                })
            });
            made.push((inner.when(condition.clone()), applied));
            made.push((inner.when(condition.clone().not()), without(open)));
        } else if derives.is_empty() {
            let arguments = attributes.0[first]
                .tokens
                .any_group(path.len())
                .map(|group| group.stream());
            let output = self.run(
                &inner,
                def,
                span,
                arguments.unwrap_or_default(),
                without(first),
            )?;
            made.push((inner, output));
        } else {
            let input = with(&|index, attribute| (!is_derive(index)).then(|| attribute.clone()));
            let rest = with(&|index, attribute| {
                let is_applied =
                    |path: &&[TokenTree]| derives.iter().any(|usage| std::ptr::eq(usage.1, *path));
                let all = macro_paths(&attributes.0[index]);
                let left = Vec::from_iter(
                    all.iter()
                        .copied()
                        .filter(|path| !is_applied(path))
                        .map(tokens::stream),
                );
                match left.len() {
                    count if count == all.len() => Some(attribute.clone()),
                    0 => None,
                    _ => Some(parse_quote!(#[derive(#(#left),*)])),
                }
            });
            let (mut helpers, mut outputs) = (Vec::new(), TokenStream::new());
            for &&(_, path, def) in &derives {
                outputs.extend(self.run(
                    &inner,
                    def,
                    path[path.len() - 1].span(),
                    TokenStream::new(),
                    input.clone(),
                )?);
                let listed = self.environment.macros(self.tree.crate_of(def))?;
                for declared in listed
                    .iter()
                    .filter(|declared| *declared.name == *self.tree[def].name)
                {
                    if let MacroKind::Derive { helpers: more } = &declared.kind {
                        helpers.extend(more.iter().cloned());
                    }
                }
            }
            let rest = without_helpers(rest, &helpers);
            made.push((inner, quote!(#rest #outputs)));
        }
        for (inner, tokens) in made {
            let items = self
                .parse_made(&inner, tokens, self.item_slot(context))
                .map_err(|error| {
                    let cause = format!(
                        "the macro `{}` makes code that does not parse: {error}",
                        self.tree[def].name
                    );
                    (self.tree.sources.place_of(span))
                        .error(cause, "check the item against the macro's documentation")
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
        let made = self
            .environment
            .run(call, &mut marks)
            .or_else(|error| self.failed(context, error))?;
        self.charge(context, def, span, Some(&made))?;
        Ok(made)
    }
}

/// A derive's helper attributes mean nothing once it has run.
fn without_helpers(item: TokenStream, helpers: &[String]) -> TokenStream {
    tokens::rewrite(item, &mut |tokens: &[TokenTree], at, _| {
        let (brackets, last) = tokens.attribute(at)?;
        let mut meta = flattened(brackets.stream());
        if let Some(arguments) = meta
            .group(1, Delimiter::Parenthesis)
            .filter(|_| meta.is_word(0, "cfg_attr"))
        {
            meta = split_commas(&flattened(arguments.stream()))
                .last()?
                .to_vec();
        }
        helpers
            .iter()
            .any(|helper| meta.is_word(0, helper))
            .then_some(last + 1)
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
                let (definition, call_site) = (None, self.sources.call_site(self.call));
                self.mixed_site = self.mixed_site.or_else(|| {
                    self.sources.new_mark(Expansion {
                        outer,
                        definition,
                        call_site,
                    })
                });
                self.mixed_site
            }
        };
        self.sources.marked(at.unwrap_or(self.call), mark)
    }
}
