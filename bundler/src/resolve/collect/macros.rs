//! `macro_rules!` definitions.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;

use super::{Collector, Context, Outline};
use crate::configure::Predicate;
use crate::error::Result;
use crate::expand;
use crate::resolve::{DefId, Kind, Macro, Namespace, TextualMacro};
use crate::tokens::{Peek, name_of, trees, with_stream};

impl<'a> Collector<'a, '_, '_> {
    pub(super) fn add_macro(
        &mut self,
        context: &Context,
        outline: &Outline,
        syntax: &'a syn::ItemMacro,
    ) -> Result<()> {
        let name = syntax.ident.as_ref().map_or("_".into(), name_of);
        let export = outline.attributes.find("macro_export");
        let own = Macro {
            syntax,
            is_exported: export.is_some(),
        };
        let def = self.define(context, outline, name.clone(), Kind::Macro(own));
        self.program
            .macros_named
            .entry(name.clone())
            .or_default()
            .push(def);
        let mut body = syntax.mac.tokens.clone();
        if let Some(export) = export {
            self.program.defs[def.0].private_to = None;
            self.bind(
                self.program.roots[&self.krate(context)],
                name,
                def,
                &[Namespace::Macro],
            );
            if export.arguments.is_word(0, "local_inner_macros") {
                body = self.qualify_calls(context, body, true);
            }
        }
        for rule in self.arenas.rules.alloc_extend(expand::rules(body)) {
            let part = self.define_part(context, def, "_".into(), Kind::Rule(rule));
            self.program.defs[part.0].bytes = rule.bytes.clone();
        }
        self.add_to_text_scope(context, def);
        Ok(())
    }

    fn add_to_text_scope(&mut self, context: &Context, def: DefId) {
        self.clock += 1;
        let mut is_certain =
            context.clock.is_none() && self.program[def].presence == Predicate::True;
        let mut reach = context.scope;
        while let (Some(&exists), Some(parent)) = (
            self.macro_use_modules.get(&reach),
            self.program[reach].parent,
        ) {
            (reach, is_certain) = (parent, is_certain && exists);
        }
        let since = context.clock.unwrap_or(self.clock);
        let key = (reach, self.program[def].name.clone());
        let known = self.program.textual_macros.entry(key).or_default();
        let place = known.partition_point(|other| other.since <= since);
        known.insert(
            place,
            TextualMacro {
                def,
                since,
                is_certain,
            },
        );
    }

    /// Spells out what `local_inner_macros` means: `$crate::` before each plain macro call.
    fn qualify_calls(
        &mut self,
        context: &Context,
        body: TokenStream,
        is_rules: bool,
    ) -> TokenStream {
        let tokens = trees(body);
        let mut qualified = TokenStream::new();
        for (at, token) in tokens.iter().enumerate() {
            let is_in_path =
                tokens.follows(at, '$') || tokens.is_operator(at.wrapping_sub(2), "::");
            if tokens.call_arguments(at).is_some() && !is_in_path {
                qualified.extend(quote!($crate::));
                self.program
                    .inner_calls
                    .push((context.source, token.span().byte_range().start));
            }
            qualified.extend([match token {
                // A matcher calls nothing, though `$name:ident !(…)` looks as if it did.
                TokenTree::Group(group) if !(is_rules && tokens.is_operator(at + 1, "=>")) => {
                    let defines = (2..=3)
                        .any(|back| tokens.is_word(at.wrapping_sub(back + 1), "macro_rules"));
                    with_stream(group, self.qualify_calls(context, group.stream(), defines))
                }
                token => token.clone(),
            }]);
        }
        qualified
    }
}
