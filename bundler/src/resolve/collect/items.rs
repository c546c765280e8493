//! Items, the members of impls and traits, and the items inside blocks.

use syn::visit::{self, Visit};
use syn::{ImplItem, Item, TraitItem};

use super::{Collector, Context, Outline, imports_of, syntax};
use crate::configure::Predicate;
use crate::edit::Edit;
use crate::error::Result;
use crate::resolve::Namespace::{Type, Value};
use crate::resolve::{DefId, Kind, Member, MemberSyntax, Namespace, Shape};
use crate::tokens::{Name, name_of};

impl<'a> Collector<'a, '_, '_> {
    /// `start` is the offset at which the first item's text begins.
    pub(super) fn add_items(
        &mut self,
        context: &Context,
        items: impl IntoIterator<Item = &'a Item> + Copy,
        mut start: usize,
    ) -> Result<()> {
        if items.into_iter().any(is_public_glob) {
            self.passes_on_globs.insert(context.scope);
        }
        for item in items {
            let (attributes, visibility, end) = syntax::item_parts(item);
            if let Some(outline) = self.outline(context, attributes, visibility, start..end) {
                self.pass_on_guard(context, &outline);
                self.add_item(context, &outline, item)?;
            }
            start = end;
        }
        Ok(())
    }

    /// Items that take the place of a call must each bear its cfg.
    fn pass_on_guard(&mut self, context: &Context, outline: &Outline) {
        if context.guard != Predicate::True && !context.is_expanded {
            let attribute = Edit::insert(outline.bytes.start, context.guard.attribute());
            self.program.guards.push((self.next_def(), attribute));
        }
    }

    fn add_item(&mut self, context: &Context, outline: &Outline, item: &'a Item) -> Result<()> {
        let (ident, namespaces): (_, &[Namespace]) = match item {
            Item::Const(own) => (Some(&own.ident), &[Value]),
            Item::Fn(own) => (Some(&own.sig.ident), &[Value]),
            Item::Static(own) => (Some(&own.ident), &[Value]),
            Item::Struct(own) if matches!(own.fields, syn::Fields::Named(_)) => {
                (Some(&own.ident), &[Type])
            }
            Item::Struct(own) => (Some(&own.ident), &[Type, Value]),
            Item::Enum(own) => (Some(&own.ident), &[Type]),
            Item::Union(own) => (Some(&own.ident), &[Type]),
            Item::Type(own) => (Some(&own.ident), &[Type]),
            Item::TraitAlias(own) => (Some(&own.ident), &[Type]),
            Item::Trait(own) => return self.add_trait(context, outline, own),
            Item::Impl(own) => return self.add_impl(context, outline, own),
            Item::Mod(own) => return self.add_module(context, outline, own),
            Item::Use(own) => return self.add_use(context, outline, own),
            Item::ExternCrate(own) => return self.add_extern_crate(context, outline, own),
            Item::Macro(own) if own.ident.is_some() => {
                return self.add_macro(context, outline, own);
            }
            Item::Macro(own) => return self.add_call(context, outline, &own.attrs, &own.mac),
            _ => (None, &[]),
        };
        let def = self.define(
            context,
            outline,
            ident.map_or("_".into(), name_of),
            Kind::Item(item),
        );
        if &*self.program[def].name != "_" {
            self.bind_own_name(def, namespaces);
        }
        let whole = Context {
            is_separable: false,
            ..context.clone()
        };
        match item {
            Item::Enum(own) => {
                let scope = self.add_scope(self.krate(context), Some(context.scope), def, false);
                self.program.defs[def.0].kind = Kind::Enum(item, scope);
                for variant in &own.variants {
                    let part = self.define_part(&whole, def, name_of(&variant.ident), Kind::Part);
                    self.bind(scope, name_of(&variant.ident), part, &[Type, Value]);
                }
            }
            Item::ForeignMod(own) => {
                for foreign in &own.items {
                    let ident = match foreign {
                        syn::ForeignItem::Fn(own) => &own.sig.ident,
                        syn::ForeignItem::Static(own) => &own.ident,
                        _ => continue,
                    };
                    let part = self.define_part(&whole, def, name_of(ident), Kind::Part);
                    self.program.defs[part.0].private_to = None;
                    self.bind_own_name(part, &[Value]);
                }
            }
            _ => {}
        }
        self.add_blocks(context, def, |blocks| visit::visit_item(blocks, item))
    }

    fn add_trait(
        &mut self,
        context: &Context,
        outline: &Outline,
        own: &'a syn::ItemTrait,
    ) -> Result<()> {
        let def = self.define(context, outline, name_of(&own.ident), Kind::Trait(own));
        self.bind_own_name(def, &[Type]);
        let inner = Context {
            owner: Some(def),
            ..context.under(def)
        };
        let start = syntax::after_brace(&own.attrs, &own.brace_token);
        self.add_members(&inner, own.items.iter().map(MemberSyntax::Trait), start)
    }

    fn add_impl(
        &mut self,
        context: &Context,
        outline: &Outline,
        own: &'a syn::ItemImpl,
    ) -> Result<()> {
        let def = self.define(context, outline, "_".into(), Kind::Impl(own));
        let inner = Context {
            owner: Some(def),
            ..context.under(def)
        };
        let start = syntax::after_brace(&own.attrs, &own.brace_token);
        self.add_members(&inner, own.items.iter().map(MemberSyntax::Impl), start)
    }

    pub(super) fn add_members(
        &mut self,
        context: &Context,
        members: impl IntoIterator<Item = MemberSyntax<'a>>,
        mut start: usize,
    ) -> Result<()> {
        for member in members {
            let (attributes, visibility, end) = match member {
                MemberSyntax::Impl(own) => syntax::impl_item_parts(own),
                MemberSyntax::Trait(own) => syntax::trait_item_parts(own),
            };
            if let Some(outline) = self.outline(context, attributes, visibility, start..end) {
                self.pass_on_guard(context, &outline);
                self.add_member(context, &outline, member)?;
            }
            start = end;
        }
        Ok(())
    }

    fn add_member(
        &mut self,
        context: &Context,
        outline: &Outline,
        syntax: MemberSyntax<'a>,
    ) -> Result<()> {
        use MemberSyntax::{Impl, Trait};
        let (name, shape) = match syntax {
            Impl(ImplItem::Fn(syn::ImplItemFn { sig, .. }))
            | Trait(TraitItem::Fn(syn::TraitItemFn { sig, .. })) => {
                (name_of(&sig.ident), shape_of(sig))
            }
            Impl(ImplItem::Const(syn::ImplItemConst { ident, .. }))
            | Trait(TraitItem::Const(syn::TraitItemConst { ident, .. })) => {
                (name_of(ident), Shape::Associated)
            }
            Impl(ImplItem::Macro(syn::ImplItemMacro { attrs, mac, .. }))
            | Trait(TraitItem::Macro(syn::TraitItemMacro { attrs, mac, .. })) => {
                return self.add_call(context, outline, attrs, mac);
            }
            _ => (Name::from("_"), Shape::Type),
        };
        let Some(owner) = context.owner else {
            return Ok(());
        };
        let def = self.define(
            context,
            outline,
            name,
            Kind::Member(Member {
                owner,
                syntax,
                shape,
            }),
        );
        self.add_blocks(context, def, |blocks| match syntax {
            Impl(own) => blocks.visit_impl_item(own),
            Trait(own) => blocks.visit_trait_item(own),
        })
    }

    fn add_blocks(
        &mut self,
        context: &Context,
        def: DefId,
        walk: impl FnOnce(&mut Blocks<'a>),
    ) -> Result<()> {
        let mut blocks = Blocks::default();
        walk(&mut blocks);
        let calls = blocks.calls.into_iter().map(|call| (def, call));
        self.program.calls_in_bodies.extend(calls);
        let mut scopes = Vec::new();
        for (block, outer) in blocks.found {
            let parent = outer.map_or(context.scope, |index: usize| scopes[index]);
            let scope = self.add_scope(self.krate(context), Some(parent), def, false);
            scopes.push(scope);
            self.program.blocks.insert(block, scope);
            let inner = Context {
                scope,
                owner: None,
                is_separable: false,
                ..context.under(def)
            };
            for statement in &block.stmts {
                if let syn::Stmt::Item(item) = statement {
                    self.add_items(&inner, [item], 0)?;
                }
            }
        }
        Ok(())
    }
}

fn is_public_glob(item: &Item) -> bool {
    matches!(item, Item::Use(own) if matches!(own.vis, syn::Visibility::Public(_))
        && imports_of(own).iter().any(|(_, import)| import.is_glob))
}

fn shape_of(signature: &syn::Signature) -> Shape {
    let has_attribute =
        |input: &syn::FnArg| matches!(input, syn::FnArg::Typed(own) if !own.attrs.is_empty());
    match signature.receiver() {
        Some(_) if signature.inputs.iter().any(has_attribute) => Shape::Method(None),
        Some(_) => Shape::Method(Some(signature.inputs.len() - 1)),
        None => Shape::Associated,
    }
}

/// Finds the blocks that have items, each with the index of the one around it, and the calls of
/// macros on the way.
#[derive(Default)]
struct Blocks<'a> {
    found: Vec<(&'a syn::Block, Option<usize>)>,
    current: Option<usize>,
    calls: Vec<&'a syn::Macro>,
}

impl<'a> Visit<'a> for Blocks<'a> {
    fn visit_item(&mut self, _: &'a Item) {}

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        self.calls.push(call);
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        let outer = self.current;
        if block
            .stmts
            .iter()
            .any(|statement| matches!(statement, syn::Stmt::Item(_)))
        {
            self.current = Some(self.found.len());
            self.found.push((block, outer));
        }
        visit::visit_block(self, block);
        self.current = outer;
    }
}
