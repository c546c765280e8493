//! Prints a library through prettyplease. Macros and strings of several lines are held back from
//! it, since it would space the first oddly and we would indent the second.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::parse_quote;
use syn::visit_mut::{self, VisitMut};

use crate::print::{Gap, Leaf, indented, leaves, leaves_of};

/// A placeholder is as wide as what it stands for, up to this, so that lines break sensibly.
const MAX_PLACEHOLDER_WIDTH: usize = 60;

pub fn tidy(text: &str) -> String {
    let mut marker = "__held".to_owned();
    while text.contains(&marker) {
        marker.push('x');
    }
    let mut holder = Holder {
        text,
        marker,
        held: Vec::new(),
        has_verbatim: false,
    };
    let mut file = syn::parse_str::<syn::File>(text).ok();
    file.iter_mut().for_each(|file| holder.visit_file_mut(file));
    match file.filter(|_| !holder.has_verbatim) {
        Some(file) => prettyplease::unparse(&file)
            .lines()
            .map(|line| holder.restore(line))
            .collect(),
        // prettyplease cannot print syntax that syn leaves as tokens.
        None => leaves(text).map_or(text.to_owned(), |leaves| indented(&leaves, 0)) + "\n",
    }
}

struct Holder<'t> {
    text: &'t str,
    marker: String,
    held: Vec<Vec<Leaf<'t>>>,
    has_verbatim: bool,
}

impl<'t> Holder<'t> {
    fn hold(&mut self, tokens: TokenStream) -> Ident {
        self.hold_leaves(leaves_of(tokens, self.text))
    }

    fn hold_leaves(&mut self, leaves: Vec<Leaf<'t>>) -> Ident {
        let width = |leaf: &Leaf| leaf.text.len() + usize::from(leaf.gap != Gap::None);
        let width: usize = leaves.iter().map(width).sum();
        let name = format!("{}{}", self.marker, self.held.len());
        self.held.push(leaves);
        let width = width.min(MAX_PLACEHOLDER_WIDTH).saturating_sub("!()".len());
        Ident::new(&format!("{name:_<width$}"), Span::call_site())
    }

    /// Indents with tabs, which are a quarter of the size, and puts back what was held.
    fn restore(&self, line: &str) -> String {
        let mut rest = line.trim_start();
        let depth = (line.len() - rest.len()) / 4;
        let mut restored = "\t".repeat(depth);
        while let Some((before, after)) = rest.split_once(&self.marker) {
            let padded = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let index = after[..after.len() - padded.len()].parse().ok();
            let held = index.and_then(|index: usize| self.held.get(index));
            // A literal's placeholder has quotes, a macro's `!` and empty brackets, a list's nothing.
            rest = padded.trim_start_matches('_');
            restored += &before[..before.len() - usize::from(rest.starts_with('"'))];
            restored += &indented(held.map_or(&[], Vec::as_slice), depth);
            if rest.starts_with(['"', '!']) {
                let end = rest.split_once(['"', ')', ']', '}']);
                rest = end.map_or("", |(_, rest)| rest);
            }
        }
        restored + rest + "\n"
    }
}

impl VisitMut for Holder<'_> {
    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        let mut tokens = item.mac.path.to_token_stream();
        item.mac.bang_token.to_tokens(&mut tokens);
        item.ident.take().to_tokens(&mut tokens);
        tokens.extend(item.mac.to_token_stream().into_iter().last());
        (item.mac.path, item.mac.tokens) = (self.hold(tokens).into(), TokenStream::new());
    }

    /// prettyplease breaks a long list of supertraits only inside their angle brackets. It does
    /// break the bounds of a `where` clause between them, so the list takes that layout.
    fn visit_item_trait_mut(&mut self, item: &mut syn::ItemTrait) {
        let bounds = &item.supertraits;
        let text = bounds.to_token_stream().to_string();
        let is_long = bounds.len() > 1 && text.len() > MAX_PLACEHOLDER_WIDTH && !text.contains('!');
        let as_clause =
            is_long.then(|| prettyplease::unparse(&parse_quote!(fn f() where Self: #bounds {})));
        visit_mut::visit_item_trait_mut(self, item);
        if let Some((_, clause)) = as_clause.as_ref().and_then(|text| text.split_once("Self:"))
            && let Some(list) = clause.rsplit_once(',').and_then(|(list, _)| leaves(list))
        {
            let owned = |leaf: Leaf| Leaf {
                text: leaf.text.into_owned().into(),
                class: leaf.class,
                gap: leaf.gap,
                bytes: leaf.bytes,
            };
            let name = self.hold_leaves(list.into_iter().map(owned).collect());
            item.supertraits = parse_quote!(#name);
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        (call.path, call.tokens) = (self.hold(call.to_token_stream()).into(), TokenStream::new());
    }

    fn visit_lit_mut(&mut self, literal: &mut syn::Lit) {
        let tokens = literal.to_token_stream();
        let text = tokens.to_string();
        // prettyplease prints `1. ..2.` as `1...2.`.
        let rest = &self.text[literal.span().byte_range().end..];
        let needs_space = text.ends_with('.') && rest.trim_start().starts_with('.');
        if text.contains('\n') || needs_space {
            let mut leaves = leaves_of(tokens, self.text);
            if let ([leaf], true) = (&mut leaves[..], needs_space) {
                leaf.text += " ";
            }
            let name = self.hold_leaves(leaves).to_string();
            *literal = syn::Lit::Str(syn::LitStr::new(&name, Span::call_site()));
        }
    }

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        if !matches!(attribute.meta, syn::Meta::List(_)) {
            visit_mut::visit_attribute_mut(self, attribute);
        }
    }

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        self.has_verbatim |= !tokens.is_empty();
    }
}

#[test]
fn a_long_list_of_supertraits_is_broken_between_them() {
    let bounds =
        ["Add", "Sub", "Mul", "Div", "Rem"].map(|name| format!("{name}<Right, Output = Out>"));
    let expected = "\
trait Ring<Right, Out>: Add<Right, Output = Out> + Sub<Right, Output = Out> + Mul<Right, Output = Out>
\t+ Div<Right, Output = Out> + Rem<Right, Output = Out> {}
";
    assert_eq!(
        tidy(&format!(
            "trait Ring<Right, Out>: {} {{}}",
            bounds.join(" + ")
        )),
        expected
    );
}

#[test]
fn what_is_held_back_returns_whole_wherever_the_line_ends() {
    let words = |text: &str| text.replace([' ', '\t', '\n', ','], "");
    let bounds = ["Add<Right, Output = Out>"; 4].join(" + ");
    for width in 1..120 {
        let name = "N".repeat(width);
        let text = format!(
            "mod m {{ trait {name}: {bounds} where Self: Sized {{}} trait {name}: {bounds} {{}} \
            fn {name}() {{ {name}(a!(1, 2), b![], c! {{ d }}, \"e\nf\"); }} }}"
        );
        assert_eq!(words(&tidy(&text)), words(&text));
    }
}
