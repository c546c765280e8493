//! std's macros that read what the judge does not have: cargo's settings, and files.

use std::rc::Rc;

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::calls::{Slot, name_span};
use super::{Context, Expander};
use crate::configure::{Config, Predicate};
use crate::ids::SOLUTION;
use crate::load::{ModuleFolder, check_file, read_bytes, read_text};
use crate::tokens::{Peek, flattened, is_listed, split_commas};
use crate::tree::{Path, Remark, Target};
use cpw_bundler_data::Result;

const ALWAYS_EXPANDED: &str = "cfg_select env include include_bytes include_str line module_path";

impl Expander<'_> {
    /// Whether a call of std's macro `name` would mean something else in the bundle.
    pub(super) fn is_builtin(&mut self, context: &Context, name: &str, call: &syn::Macro) -> bool {
        let opened = self.opened(context);
        match name {
            "cfg" => {
                let predicate = flattened(call.tokens.clone());
                let decided = opened.config.predicate(&predicate);
                self.note_probe(context, opened.config.reads_probe(call.tokens.clone()));
                decided != Config::bare().predicate(&predicate)
                    || self.krate(context) != SOLUTION && !matches!(decided, Predicate::Open(_))
            }
            // The judge may set any other, as some do `ONLINE_JUDGE`.
            "option_env" => self.first_string(context, call).is_ok_and(|key| {
                key.starts_with("CARGO") || opened.config.variables.contains_key(&key)
            }),
            _ => is_listed(name, ALWAYS_EXPANDED),
        }
    }

    pub(super) fn expand_builtin(
        &mut self,
        context: &Context,
        name: &str,
        call: &syn::Macro,
    ) -> Result<Vec<(Context, TokenStream)>> {
        // The solution's lines keep their numbers.
        if name != "line" || self.krate(context) != SOLUTION {
            self.forbid_text(context.call);
        }
        if name == "cfg_select" {
            let arms = arms(
                &flattened(call.tokens.clone()),
                &self.opened(context).config,
            );
            let guarded = |(condition, body)| (context.when(condition), body);
            return Ok(Predicate::first_of(arms).into_iter().map(guarded).collect());
        }
        let mut inner = context.clone();
        let tokens = self.value_of(&mut inner, name, call);
        Ok(vec![(
            inner,
            tokens.or_else(|error| self.failed(context, error))?,
        )])
    }

    fn value_of(
        &mut self,
        context: &mut Context,
        name: &str,
        call: &syn::Macro,
    ) -> Result<TokenStream> {
        let site = self.tree.sources.call_site(name_span(&call.path));
        let (place, opened) = (self.tree.sources.place_of(site), self.opened(context));
        let literal = match name {
            "cfg" => {
                let decided = opened.config.predicate(&flattened(call.tokens.clone()));
                return Ok(match decided {
                    Predicate::Open(_) => quote!(::std::cfg!(#decided)),
                    _ => (decided == Predicate::True).into_token_stream(),
                });
            }
            "line" => Literal::u32_suffixed(site.start().line as u32),
            "module_path" => Literal::string(&self.module_path(context)),
            "env" | "option_env" => {
                let key = self.first_string(context, call)?;
                if name == "option_env" && !opened.config.variables.contains_key(&key) {
                    return Ok(quote!(::std::option::Option::None::<&'static str>));
                }
                let value = self.variable(context, &key, call)?;
                let mut folders = opened.config.local_folders.iter();
                if folders.any(|folder| value.contains(folder)) {
                    return Err(place.error(
                        format!("`{key}` is a path on this machine, which the judge does not have"),
                        "write a relative path, or carry the file's content with `include_str!`",
                    ));
                }
                if name == "option_env" {
                    return Ok(quote!(::std::option::Option::Some(#value)));
                }
                Literal::string(&value)
            }
            _ => {
                let holder = self.tree.sources.source_of(site).unwrap_or(context.source);
                let folder = self.tree.sources[holder].path.with_file_name("");
                let path = folder.join(self.first_string(context, call)?);
                match name {
                    "include_str" => Literal::string(&read_text(self.environment, &path, &place)?),
                    "include_bytes" => {
                        Literal::byte_string(&read_bytes(self.environment, &path, &place)?)
                    }
                    _ => {
                        let (krate, parent) = (self.krate(context), Some(context.source));
                        let (source, tokens) = self.read_file(krate, &path, parent, place)?;
                        check_file(&self.tree.sources, source, &tokens)?;
                        (context.source, context.folder, context.room) =
                            (source, Rc::new(ModuleFolder::beside(&path)), None);
                        return Ok(tokens);
                    }
                }
            }
        };
        Ok(literal.into_token_stream())
    }

    fn module_path(&self, context: &Context) -> String {
        let tree = &self.tree;
        let modules = tree.modules_around(context.scope).into_iter().rev();
        Vec::from_iter(modules.map(|scope| &*tree[tree[scope].def].name)).join("::")
    }

    fn variable(&mut self, context: &Context, key: &str, call: &syn::Macro) -> Result<String> {
        let opened = self.opened(context);
        self.note_probe(context, opened.config.is_probed(key));
        opened.config.variables.get(key).cloned().ok_or_else(|| {
            self.tree.sources.place_of(name_span(&call.path)).error(
                format!("`env!` reads `{key}`, which neither cargo nor a build script sets"),
                "the judge will not have it: write the value itself, or use `option_env!`",
            )
        })
    }

    fn note_probe(&mut self, context: &Context, is_probed: bool) {
        (self.tree[context.parent].remarks).extend(is_probed.then_some(Remark::ReadsProbe));
    }

    fn first_string(&mut self, context: &Context, call: &syn::Macro) -> Result<String> {
        let arguments = flattened(call.tokens.clone());
        let first = split_commas(&arguments).next().unwrap_or_default();
        self.string(context, first, call)
    }

    /// The text that an argument of `call` comes to, with its own macros expanded first.
    fn string(
        &mut self,
        context: &Context,
        argument: &[TokenTree],
        call: &syn::Macro,
    ) -> Result<String> {
        let place = self.tree.sources.place_of(name_span(&call.path));
        let unknown = || {
            place.clone().error(
                "only rustc can work out the text that this macro is given",
                "give it a string literal, or `concat!` and `env!` of such",
            )
        };
        let inner = match syn::parse2(quote!(#(#argument)*)) {
            Ok(syn::Expr::Lit(literal)) => {
                return match literal.lit {
                    syn::Lit::Str(string) => Ok(string.value()),
                    syn::Lit::Char(character) => Ok(character.value().into()),
                    syn::Lit::Int(integer) => Ok(integer.base10_digits().into()),
                    other => Ok(other.into_token_stream().to_string()),
                };
            }
            Ok(syn::Expr::Macro(inner)) => inner.mac,
            _ => return Err(unknown()),
        };
        let (path, input) = (Path::of(&inner.path), flattened(inner.tokens.clone()));
        let is_bundled = matches!(self.find_macro(context, &path)?.0[..], [Target::Def(_), ..]);
        match &**path.last() {
            "concat" if !is_bundled => split_commas(&input)
                .map(|part| self.string(context, part, &inner))
                .collect(),
            "stringify" if !is_bundled && input.len() == 1 => Ok(input[0].to_string()),
            "env" if !is_bundled => {
                let key = self.first_string(context, &inner)?;
                self.variable(context, &key, &inner)
            }
            _ if let Some(expansion) =
                self.expand_call(context, &inner, &inner, Slot::Expression)?
                && let [(context, made)] = &expansion.made[..] =>
            {
                self.string(context, &flattened(quote!(#(#made)*)), call)
            }
            _ => Err(unknown()),
        }
    }
}

/// Each predicate of a `cfg_select!`, and the tokens that it chooses.
fn arms(mut tokens: &[TokenTree], config: &Config) -> Vec<(Predicate, TokenStream)> {
    let mut arms = Vec::new();
    while let Some(arrow) = (0..tokens.len()).find(|&at| tokens.is_operator(at, "=>")) {
        let (predicate, rest) = (&tokens[..arrow], &tokens[arrow + 2..]);
        let comma = (0..rest.len()).find(|&at| rest.is_punct(at, ','));
        let comma = comma.unwrap_or(rest.len());
        let (body, end) = match rest.group(0, Delimiter::Brace) {
            Some(block) => (block.stream(), 1),
            None => (rest[..comma].iter().cloned().collect(), comma),
        };
        match predicate.is_word(0, "_") {
            true => arms.push((Predicate::True, body)),
            false => arms.push((config.predicate(predicate), body)),
        }
        tokens = &rest[end + usize::from(rest.is_punct(end, ','))..];
    }
    arms
}
