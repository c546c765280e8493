//! A definition's own syntax.

use proc_macro2::{Delimiter, Group, Literal, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::{Attribute, ForeignItem, ImplItem, Item, TraitItem, Visibility};

use super::DefId;
use crate::tokens::{Name, Peek, name_of};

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

/// `$value`, for the listed variants of the listed kinds of item. `$borrow` opens the box.
macro_rules! of_variants {
    ($syntax:ident.$borrow:ident(), $inner:ident => $value:expr; $($kind:ident: $($variant:ident)*),*) => {
        match $syntax {
            $(Syntax::$kind(item) => match item.$borrow() {
                $($kind::$variant($inner) => Some($value),)*
                _ => None,
            },)*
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
        of_variants!(self.as_mut(), inner => &mut inner.attrs;
            Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait TraitAlias
                Type Union Use,
            ImplItem: Const Fn Type Macro,
            TraitItem: Const Fn Type Macro,
            ForeignItem: Fn Static Type Macro)
    }

    pub fn visibility(&self) -> Option<&Visibility> {
        of_variants!(self.as_ref(), inner => &inner.vis;
            Item: Const Enum ExternCrate Fn Mod Static Struct Trait TraitAlias Type Union Use,
            ImplItem: Const Fn Type,
            ForeignItem: Fn Static)
    }

    pub fn signature(&self) -> Option<&syn::Signature> {
        of_variants!(self.as_ref(), inner => &inner.sig; Item: Fn, ImplItem: Fn, TraitItem: Fn)
    }

    /// The name of a function, a constant or a static in an impl, a trait or an `extern` block.
    pub fn member_name(&self) -> Option<Name> {
        let of_function = of_variants!(self.as_ref(), inner => &inner.sig.ident;
            ImplItem: Fn, TraitItem: Fn, ForeignItem: Fn);
        let of_value = of_variants!(self.as_ref(), inner => &inner.ident;
            ImplItem: Const, TraitItem: Const, ForeignItem: Static);
        of_function.or(of_value).map(name_of)
    }

    /// Whether it is a trait's function with a default body.
    pub fn has_default(&self) -> bool {
        matches!(self, Self::TraitItem(item) if matches!(&**item, TraitItem::Fn(function) if function.default.is_some()))
    }

    /// A function's body.
    pub fn body(&mut self) -> Option<&mut syn::Block> {
        match self {
            Self::Item(_) => of_variants!(self.as_mut(), inner => &mut *inner.block; Item: Fn),
            Self::ImplItem(_) => {
                of_variants!(self.as_mut(), inner => &mut inner.block; ImplItem: Fn)
            }
            _ => of_variants!(self.as_mut(), inner => inner.default.as_mut()?; TraitItem: Fn),
        }
    }

    /// The macro that it calls, if it is nothing but a call.
    pub fn call(&self) -> Option<&syn::Macro> {
        let is_definition = matches!(self.item(), Some(Item::Macro(item)) if item.ident.is_some());
        let call = of_variants!(self.as_ref(), inner => &inner.mac;
            Item: Macro, ImplItem: Macro, TraitItem: Macro, ForeignItem: Macro);
        call.filter(|_| !is_definition)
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
    let name = format_ident!("{PLACEHOLDER}");
    let number = Group::new(
        delimiter,
        Literal::usize_unsuffixed(def.0).into_token_stream(),
    );
    quote!(#name! #number)
}

pub fn placeholder_of(call: &syn::Macro) -> Option<DefId> {
    let number = call.path.is_ident(PLACEHOLDER).then_some(&call.tokens)?;
    number.to_string().parse().ok().map(DefId)
}

/// The definition whose placeholder, of three tokens, starts here.
pub fn placeholder_at(tokens: &[TokenTree], at: usize) -> Option<DefId> {
    let number = tokens
        .is_word(at, PLACEHOLDER)
        .then(|| tokens.inside(at + 2))?;
    number.to_string().parse().ok().map(DefId)
}
