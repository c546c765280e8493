//! One pass over kept tokens, for all that would mean something else in a module than in a crate.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::Relocator;
use crate::ids::{CrateId, SOLUTION};
use crate::tokens::{
    self, Peek, flattened, is_doc_comment, is_listed, is_prelude_macro, split_commas, with_stream,
};
use crate::tree::{External, placeholder_at};

/// They change nothing that a program does, or have no meaning on a module.
const NEEDLESS: &str = "automatically_derived clippy crate_name crate_type deny deprecated diagnostic doc feature forbid \
    must_use no_builtins no_std path recursion_limit rustfmt type_length_limit warn";

/// The starts of lints that only warn. One that is denied by default must stay allowed.
const HARMLESS_LINTS: [&str; 6] = [
    "dead_code",
    "deprecated",
    "missing_",
    "non_",
    "unused",
    "warnings",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Code,
    /// A call's arguments, whose shape its macro may depend on.
    Input,
    /// A macro's rule, whose names mean what they mean where it is called.
    Rule,
    InputInRule,
}

impl Relocator<'_> {
    pub(super) fn adapted(&self, stream: TokenStream, krate: CrateId, part: Part) -> TokenStream {
        tokens::rewrite(stream, &mut |tokens: &[TokenTree], at, output| {
            if let Some(def) = placeholder_at(tokens, at) {
                output.extend(self.definition(def));
                return Some(at + 3);
            }
            if let Some((brackets, last)) = tokens.attribute(at) {
                let is_dropped = match part {
                    Part::Code if krate != SOLUTION => is_needless(&flattened(brackets.stream())),
                    Part::Code | Part::Rule => is_doc_comment(tokens, at),
                    Part::Input | Part::InputInRule => false,
                };
                return is_dropped.then_some(last + 1);
            }
            let (span, word) = (tokens[at].span(), tokens.name(at));
            if let Some(input) = tokens.call_arguments(at) {
                output.extend(self.call(tokens, at, input, krate, part));
                return Some(at + 3);
            } else if &*word == "macro_export" && tokens.any_group(at + 1).is_some() {
                // Its rules already spell out what `local_inner_macros` means.
                tokens[at].to_tokens(output);
                return Some(at + 2);
            } else if let Some(external) = External::of_stand_in(&word) {
                output.extend(self.path_to(&external, span));
            } else if krate == SOLUTION {
                return None;
            } else if tokens.is_punct(at, '$') && tokens.is_word(at + 1, "crate") {
                output.extend(self.root(krate, span.join(tokens[at + 1].span()).unwrap_or(span)));
                return Some(at + 2);
            } else if &*word == "crate" && !tokens.is_word(at.wrapping_sub(1), "extern") {
                output.extend(self.root(krate, span));
            } else if is_crate_visibility(tokens, at) {
                let root = self.root(krate, span);
                output.extend(quote_spanned!(span=> (in #root)));
            } else {
                return None;
            }
            Some(at + 1)
        })
    }

    fn call(
        &self,
        tokens: &[TokenTree],
        at: usize,
        input: &Group,
        krate: CrateId,
        part: Part,
    ) -> TokenStream {
        let (name, bang) = (&tokens[at], &tokens[at + 1]);
        let word = name.to_string();
        let (is_in_rule, inside) = match part {
            Part::Code | Part::Input => (false, Part::Input),
            Part::Rule | Part::InputInRule => (true, Part::InputInRule),
        };
        // The solution's macros stand above the libraries, and would capture their calls.
        let is_captured = krate != SOLUTION
            && !is_in_rule
            && !tokens.is_operator(at.wrapping_sub(2), "::")
            && self.solutions_macros.contains(&*word);
        let home = is_captured.then(|| match is_prelude_macro(&word) {
            true => quote!(::std::),
            false => quote!(self::),
        });
        let input = match &*word {
            "stringify" => input.clone().into(),
            _ => with_stream(input, self.adapted(input.stream(), krate, inside)),
        };
        quote!(#home #name #bang #input)
    }
}

/// The `(crate)` of `pub(crate)`.
fn is_crate_visibility(tokens: &[TokenTree], at: usize) -> bool {
    let group = tokens.group(at, Delimiter::Parenthesis);
    tokens.is_word(at.wrapping_sub(1), "pub")
        && group.is_some_and(|group| group.stream().to_string() == "crate")
}

fn is_needless(meta: &[TokenTree]) -> bool {
    let arguments = flattened(meta.inside(1));
    match &*meta.name(0) {
        "cfg_attr" => split_commas(&arguments).skip(1).all(is_needless),
        "allow" | "expect" => split_commas(&arguments).all(|lint| {
            let name = lint[0].to_string();
            lint.len() > 1 || HARMLESS_LINTS.iter().any(|start| name.starts_with(start))
        }),
        name => is_listed(name, NEEDLESS),
    }
}
