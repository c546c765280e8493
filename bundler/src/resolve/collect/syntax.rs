//! The parts that syn keeps in a different field for each kind of item.

use proc_macro2::{Span, TokenStream};
use syn::parse::{Parse, ParseStream};
use syn::{AttrStyle, Attribute, ImplItem, Item, TraitItem, Visibility};

/// An item's attributes, its visibility, and the offset of its end.
pub type Parts<'a> = (&'a [Attribute], &'a Visibility, usize);

const PRIVATE: &Visibility = &Visibility::Inherited;

fn end(span: Span) -> usize {
    span.byte_range().end
}

fn macro_end(call: &syn::Macro, semicolon: &Option<syn::Token![;]>) -> usize {
    end(semicolon
        .as_ref()
        .map_or(call.delimiter.span().close(), |token| token.span))
}

fn verbatim(tokens: &TokenStream) -> Parts<'static> {
    (
        &[],
        PRIVATE,
        tokens
            .clone()
            .into_iter()
            .last()
            .map_or(0, |last| end(last.span())),
    )
}

pub fn item_parts(item: &Item) -> Parts<'_> {
    match item {
        Item::Const(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        Item::Enum(own) => (&own.attrs, &own.vis, end(own.brace_token.span.close())),
        Item::ExternCrate(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        Item::Fn(own) => (
            &own.attrs,
            &own.vis,
            end(own.block.brace_token.span.close()),
        ),
        Item::ForeignMod(own) => (&own.attrs, PRIVATE, end(own.brace_token.span.close())),
        Item::Impl(own) => (&own.attrs, PRIVATE, end(own.brace_token.span.close())),
        Item::Macro(own) => (&own.attrs, PRIVATE, macro_end(&own.mac, &own.semi_token)),
        Item::Mod(own) => {
            let brace = own.content.as_ref().map(|(brace, _)| brace.span.close());
            (
                &own.attrs,
                &own.vis,
                brace
                    .or(own.semi.as_ref().map(|token| token.span))
                    .map_or(0, end),
            )
        }
        Item::Static(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        Item::Struct(own) => {
            let last = match &own.fields {
                syn::Fields::Named(fields) => Some(fields.brace_token.span.close()),
                _ => own.semi_token.as_ref().map(|token| token.span),
            };
            (&own.attrs, &own.vis, last.map_or(0, end))
        }
        Item::Trait(own) => (&own.attrs, &own.vis, end(own.brace_token.span.close())),
        Item::TraitAlias(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        Item::Type(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        Item::Union(own) => (
            &own.attrs,
            &own.vis,
            end(own.fields.brace_token.span.close()),
        ),
        Item::Use(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        other => verbatim(&quote::ToTokens::to_token_stream(other)),
    }
}

pub fn impl_item_parts(item: &ImplItem) -> Parts<'_> {
    match item {
        ImplItem::Const(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        ImplItem::Fn(own) => (
            &own.attrs,
            &own.vis,
            end(own.block.brace_token.span.close()),
        ),
        ImplItem::Type(own) => (&own.attrs, &own.vis, end(own.semi_token.span)),
        ImplItem::Macro(own) => (&own.attrs, PRIVATE, macro_end(&own.mac, &own.semi_token)),
        other => verbatim(&quote::ToTokens::to_token_stream(other)),
    }
}

pub fn trait_item_parts(item: &TraitItem) -> Parts<'_> {
    match item {
        TraitItem::Const(own) => (&own.attrs, PRIVATE, end(own.semi_token.span)),
        TraitItem::Fn(own) => {
            let brace = own
                .default
                .as_ref()
                .map(|block| block.brace_token.span.close());
            (
                &own.attrs,
                PRIVATE,
                brace
                    .or(own.semi_token.as_ref().map(|token| token.span))
                    .map_or(0, end),
            )
        }
        TraitItem::Type(own) => (&own.attrs, PRIVATE, end(own.semi_token.span)),
        TraitItem::Macro(own) => (&own.attrs, PRIVATE, macro_end(&own.mac, &own.semi_token)),
        other => verbatim(&quote::ToTokens::to_token_stream(other)),
    }
}

/// Where the items begin: past the inner attributes, or else at `opening`.
pub fn body_start(attributes: &[Attribute], opening: usize) -> usize {
    let last_inner = attributes
        .iter()
        .rfind(|attribute| matches!(attribute.style, AttrStyle::Inner(_)));
    last_inner.map_or(opening, |attribute| {
        end(attribute.bracket_token.span.close())
    })
}

pub fn after_brace(attributes: &[Attribute], brace: &syn::token::Brace) -> usize {
    body_start(attributes, end(brace.span.open()))
}

pub fn all<T: Parse>(input: ParseStream) -> syn::Result<Vec<T>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        items.push(input.parse()?);
    }
    Ok(items)
}
