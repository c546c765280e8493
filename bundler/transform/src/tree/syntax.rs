//! A definition's own syntax.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, ForeignItem, ImplItem, Item, TraitItem, Visibility};

use super::DefId;
use crate::tokens::Peek;

#[derive(Clone, Default)]
pub enum Syntax {
    #[default]
    None,
    Item(Box<Item>),
    ImplItem(Box<ImplItem>),
    TraitItem(Box<TraitItem>),
    ForeignItem(Box<ForeignItem>),
    Statements(Vec<syn::Stmt>),
    Expression(Box<syn::Expr>),
    Type(Box<syn::Type>),
    Pattern(Box<syn::Pat>),
}

/// `$value`, for the variants that are listed.
macro_rules! of_variants {
    ($item:expr, $kind:ident: $($variant:ident)*, $inner:ident => $value:expr) => {
        match $item {
            $($kind::$variant($inner) => Some($value),)*
            _ => None,
        }
    };
}

impl Syntax {
    pub fn item(&self) -> Option<&Item> {
        match self {
            Self::Item(item) => Some(item),
            _ => None,
        }
    }

    pub fn attributes(&mut self) -> Option<&mut Vec<Attribute>> {
        match self {
            Self::Item(item) => {
                of_variants!(&mut **item, Item: Const Enum ExternCrate Fn ForeignMod
                Impl Macro Mod Static Struct Trait TraitAlias Type Union Use, inner => &mut inner.attrs)
            }
            Self::ImplItem(item) => {
                of_variants!(&mut **item, ImplItem: Const Fn Type Macro, inner => &mut inner.attrs)
            }
            Self::ForeignItem(item) => {
                of_variants!(&mut **item, ForeignItem: Fn Static Type Macro, inner => &mut inner.attrs)
            }
            Self::TraitItem(item) => {
                of_variants!(&mut **item, TraitItem: Const Fn Type Macro, inner => &mut inner.attrs)
            }
            _ => None,
        }
    }

    pub fn visibility(&self) -> Option<&Visibility> {
        match self {
            Self::Item(item) => of_variants!(&**item, Item: Const Enum ExternCrate Fn Mod Static
                Struct Trait TraitAlias Type Union Use, inner => &inner.vis),
            Self::ForeignItem(item) => {
                of_variants!(&**item, ForeignItem: Fn Static, inner => &inner.vis)
            }
            Self::ImplItem(item) => {
                of_variants!(&**item, ImplItem: Const Fn Type, inner => &inner.vis)
            }
            _ => None,
        }
    }

    pub fn signature(&self) -> Option<&syn::Signature> {
        match self {
            Self::Item(item) => of_variants!(&**item, Item: Fn, function => &function.sig),
            Self::ImplItem(item) => of_variants!(&**item, ImplItem: Fn, function => &function.sig),
            Self::TraitItem(item) => {
                of_variants!(&**item, TraitItem: Fn, function => &function.sig)
            }
            _ => None,
        }
    }

    /// Whether it is a trait's function with a default body.
    pub fn has_default(&self) -> bool {
        matches!(self, Self::TraitItem(item) if matches!(&**item, TraitItem::Fn(function) if function.default.is_some()))
    }

    /// A function's body.
    pub fn body(&mut self) -> Option<&mut syn::Block> {
        match self {
            Self::Item(item) => {
                of_variants!(&mut **item, Item: Fn, function => &mut *function.block)
            }
            Self::ImplItem(item) => {
                of_variants!(&mut **item, ImplItem: Fn, function => &mut function.block)
            }
            Self::TraitItem(item) => {
                of_variants!(&mut **item, TraitItem: Fn, function => function.default.as_mut()?)
            }
            _ => None,
        }
    }

    /// The macro that it calls, if it is nothing but a call.
    pub fn call(&self) -> Option<&syn::Macro> {
        match self {
            Self::Item(item) => match &**item {
                Item::Macro(inner) if inner.ident.is_none() => Some(&inner.mac),
                _ => None,
            },
            Self::ForeignItem(item) => {
                of_variants!(&**item, ForeignItem: Macro, inner => &inner.mac)
            }
            Self::ImplItem(item) => of_variants!(&**item, ImplItem: Macro, inner => &inner.mac),
            Self::TraitItem(item) => of_variants!(&**item, TraitItem: Macro, inner => &inner.mac),
            _ => None,
        }
    }

    pub fn visit(&mut self, visitor: &mut impl VisitMut) {
        match self {
            Self::None => {}
            Self::Item(item) => visitor.visit_item_mut(item),
            Self::ImplItem(item) => visitor.visit_impl_item_mut(item),
            Self::TraitItem(item) => visitor.visit_trait_item_mut(item),
            Self::ForeignItem(item) => visitor.visit_foreign_item_mut(item),
            Self::Statements(all) => all.iter_mut().for_each(|each| visitor.visit_stmt_mut(each)),
            Self::Expression(inner) => visitor.visit_expr_mut(inner),
            Self::Type(inner) => visitor.visit_type_mut(inner),
            Self::Pattern(inner) => visitor.visit_pat_mut(inner),
        }
    }
}

macro_rules! from_items {
    ($($kind:ident)*) => {$(
        impl From<$kind> for Syntax {
            fn from(item: $kind) -> Self {
                Self::$kind(item.into())
            }
        }
    )*};
}

from_items!(Item ImplItem TraitItem ForeignItem);

impl ToTokens for Syntax {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::None => {}
            Self::Item(item) => item.to_tokens(tokens),
            Self::ImplItem(item) => item.to_tokens(tokens),
            Self::TraitItem(item) => item.to_tokens(tokens),
            Self::ForeignItem(item) => item.to_tokens(tokens),
            Self::Statements(all) => all.iter().for_each(|each| each.to_tokens(tokens)),
            Self::Expression(inner) => inner.to_tokens(tokens),
            Self::Type(inner) => inner.to_tokens(tokens),
            Self::Pattern(inner) => inner.to_tokens(tokens),
        }
    }
}

const PLACEHOLDER: &str = "__cpw_def";

/// A macro call that stands, in another definition's syntax, for an item or for a [`super::Call`].
pub fn placeholder(def: DefId, delimiter: Delimiter) -> TokenStream {
    let number = Literal::usize_unsuffixed(def.0).into_token_stream();
    let (name, number) = (
        format_ident!("{PLACEHOLDER}"),
        Group::new(delimiter, number),
    );
    quote!(#name! #number)
}

pub fn placeholder_of(call: &syn::Macro) -> Option<DefId> {
    let number = call.path.is_ident(PLACEHOLDER).then_some(&call.tokens)?;
    number.to_string().parse().ok().map(DefId)
}

/// The definition whose placeholder, of three tokens, starts here.
pub fn placeholder_at(tokens: &[TokenTree], at: usize) -> Option<DefId> {
    let number = tokens.any_group(at + 2);
    let number = number.filter(|_| tokens.is_word(at, PLACEHOLDER))?;
    number.stream().to_string().parse().ok().map(DefId)
}
