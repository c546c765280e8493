//! Sets aside the bodies of a library's functions, so that a body is parsed, expanded and read only
//! if its function is kept. An unused function then costs little more than lexing it.
//!
//! A body that could matter although nothing calls it is never set aside: one that may hold an
//! impl or an attribute such as `#[no_mangle]`, or that names a crate, which rustc then links.

use std::mem::{swap, take};

use cpw_bundler_data::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::{Context, Expander};
use crate::load;
use crate::tokens::{self, Peek, is_keyword, is_listed, is_prelude_macro, trees, words_in};
use crate::tree::{DefId, Extern, SourceId, Tree};

/// Functions are looked for in modules, impls and traits that nest no deeper than this.
const MAX_DEPTH: usize = 8;

impl Expander<'_> {
    /// Leaves `{}` in the place of each body that it sets aside.
    pub(super) fn set_aside(
        &mut self,
        source: SourceId,
        stream: TokenStream,
        depth: usize,
    ) -> TokenStream {
        let (mut tokens, mut start) = (trees(stream), None);
        for at in 0..tokens.len() {
            match &tokens[at] {
                TokenTree::Punct(end) if end.as_char() == ';' => start = None,
                TokenTree::Ident(word) if start.is_none() => {
                    start = is_listed(&word.to_string(), "fn impl mod trait").then_some(at);
                }
                // In `Grid<{ N }>` or `m! {}` the braces are no body.
                TokenTree::Group(group)
                    if group.delimiter() == Delimiter::Brace
                        && !(tokens.is_punct(at + 1, '>')
                            || tokens.is_punct(at + 1, ',')
                            || tokens.call_arguments(at.saturating_sub(2)).is_some())
                        && let Some(first) = start.take() =>
                {
                    let (span, inside, bytes) =
                        (group.span(), group.stream(), tokens.bytes(first, at));
                    let is_function =
                        tokens.is_word(first, "fn") && tokens.ident(first + 1).is_some();
                    let braces = |inside| tokens::group(Delimiter::Brace, inside, span);
                    if is_function && self.matters_only_if_called(source, bytes.clone()) {
                        self.set_aside.insert((source, bytes.end), inside);
                        tokens[at] = braces(TokenStream::new());
                    } else if !tokens.is_word(first, "fn") && depth < MAX_DEPTH {
                        // With the old group gone, the tokens are moved and not copied.
                        tokens[at] = braces(TokenStream::new());
                        tokens[at] = braces(self.set_aside(source, inside, depth + 1));
                    }
                }
                _ => {}
            }
        }
        tokens.into_iter().collect()
    }

    /// Goes by the function's text, which is far quicker than its tokens. A word in a comment or a
    /// string can only make the answer more cautious.
    fn matters_only_if_called(&self, source: SourceId, bytes: std::ops::Range<usize>) -> bool {
        let source = &self.tree.sources[source];
        let (text, prelude) = (&source.text[bytes], &self.tree[source.krate].prelude);
        let body = text.split_once('{').unwrap_or_default().1;
        let is_plain_mark = |(at, mark): (usize, &str)| {
            let (before, after) = (text[..at].trim_end(), text[at + 1..].trim_start());
            let name = &before[before.trim_end_matches(tokens::is_in_name).len()..];
            match mark {
                "#" => ["[allow", "[cfg(", "[inline", "?"]
                    .iter()
                    .any(|start| after.starts_with(start)),
                _ if name.is_empty() || is_keyword(name) || after.starts_with('=') => true,
                _ => is_prelude_macro(name) && name != "include",
            }
        };
        let is_crate = |word| matches!(prelude.get(word), Some(Extern::Bundled(_)));
        text.match_indices(['#', '!']).all(is_plain_mark)
            && !words_in(text).any(is_crate)
            && !words_in(body).any(|word| matches!(word, "impl" | "mod" | "extern"))
    }

    /// Moves the body that was set aside for a definition, if one was, to the waiting list.
    pub(super) fn postpone(&mut self, def: DefId, context: &Context) -> bool {
        let body = self.tree[def].syntax.body();
        let braces = body.map(|body| body.brace_token.span.join());
        let extent = braces.and_then(|span| self.tree.sources.extent(span));
        let key = extent.map(|(source, bytes)| (source, bytes.end));
        let Some(tokens) = key.and_then(|key| self.set_aside.remove(&key)) else {
            return false;
        };
        self.postponed.insert(def, (context.clone(), tokens));
        self.tree[def].is_postponed = true;
        true
    }

    /// Takes these postponed definitions through the steps that they have missed.
    pub fn resume(&mut self, tree: &mut Tree, defs: &[DefId]) -> Result<()> {
        swap(&mut self.tree, tree);
        for &def in defs {
            let (context, tokens) = self.postponed.remove(&def).expect("it is resumed once");
            load::check_file(&self.tree.sources, context.source, &tokens)?;
            let tokens = self.configured(&context, tokens);
            let braces = TokenTree::from(Group::new(Delimiter::Brace, tokens));
            let parsed = syn::parse2::<syn::TraitItemFn>(quote::quote!(fn f() #braces));
            let mut parsed = parsed.map_err(|error| self.syntax_error(&context, &error))?;
            let definition = &mut self.tree[def];
            definition.is_postponed = false;
            (definition.syntax.attributes().into_iter())
                .for_each(|all| all.append(&mut parsed.attrs));
            if let Some((body, parsed)) = definition.syntax.body().zip(take(&mut parsed.default)) {
                body.stmts = parsed.stmts;
            }
            self.bodies.push((def, context));
        }
        self.finish_bodies()?;
        swap(&mut self.tree, tree);
        Ok(())
    }
}
