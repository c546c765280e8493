//! Blocks: their items become definitions, and the calls among their statements more statements.

use std::mem::take;

use proc_macro2::Delimiter;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Stmt, StmtMacro, parse_quote};

use super::Body;
use crate::configure::Predicate;
use crate::expand::Context;
use crate::expand::calls::Slot;
use crate::ids::SOLUTION;
use crate::tokens::last_name;
use crate::tree::{DefId, Syntax, placeholder, placeholder_of};
use cpw_bundler_data::Result;

/// A block's statement once the block's own calls are expanded, and before anything in it is.
enum Statement {
    Plain(Context, Box<Stmt>),
    Item(DefId),
    /// A call that may stay as written, with what it makes.
    Call(DefId, Vec<Statement>),
    /// The `;` of a call that makes nothing.
    Empty,
}

/// What comes after a statement in its block. Of several things, the last variant counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sequel {
    Nothing,
    UnderCfg,
    /// Something that the bundle may leave out.
    Unprinted,
    Statement,
}

impl Body<'_, '_> {
    pub(super) fn expand_block(&mut self, block: &mut syn::Block) {
        let may_define = |statement: &Stmt| matches!(statement, Stmt::Item(_) | Stmt::Macro(_));
        if !block.stmts.iter().any(may_define) {
            return visit_mut::visit_block_mut(self, block);
        }
        let (mut context, mut flat) = (self.context.clone(), Vec::new());
        context.scope = self.expander.add_scope(&context, false);
        self.expander.pending.imports.clear();
        self.attempt(|body| body.flatten(&context, take(&mut block.stmts), &mut flat));
        terminate(&mut flat, Sequel::Nothing);
        block.stmts = self.finish(flat);
    }

    /// Defines a list's items and expands its calls, any of which may name what another makes.
    fn flatten(
        &mut self,
        context: &Context,
        all: Vec<Stmt>,
        flat: &mut Vec<Statement>,
    ) -> Result<()> {
        // An attribute may be a macro, which the imports of the block must be there to find.
        let sees_macros = self.expander.sees_procedural_macros(context);
        let is_plain = |item: &Item| {
            !sees_macros || matches!(item, Item::Use(_) | Item::Macro(_) | Item::Mod(_))
        };
        let mut each = Vec::new();
        for (index, statement) in all.into_iter().enumerate() {
            match statement {
                Stmt::Item(item) if is_plain(&item) => {
                    self.add_item(&context.at(index), item, &mut each)?
                }
                other => each.push(Statement::Plain(context.at(index), other.into())),
            }
        }
        self.expander.settle()?;
        for statement in each {
            let Statement::Plain(context, statement) = statement else {
                flat.push(statement);
                continue;
            };
            match *statement {
                Stmt::Item(item) => {
                    self.add_item(&context, item, flat)?;
                    self.expander.settle()?;
                }
                Stmt::Macro(call) if placeholder_of(&call.mac).is_none() => {
                    self.flatten_call(context, call, flat)?
                }
                _ => flat.push(Statement::Plain(context, statement)),
            }
        }
        Ok(())
    }

    fn add_item(&mut self, context: &Context, item: Item, flat: &mut Vec<Statement>) -> Result<()> {
        let known = self.expander.tree[context.parent].children.len();
        self.expander.add_now(context, item.into())?;
        let added = &self.expander.tree[context.parent].children[known..];
        flat.extend(added.iter().copied().map(Statement::Item));
        Ok(())
    }

    fn flatten_call(
        &mut self,
        context: Context,
        call: StmtMacro,
        flat: &mut Vec<Statement>,
    ) -> Result<()> {
        let attributes = self.expander.attributes(&context, &call.attrs);
        let guarded = context.when(attributes.presence());
        if guarded.guard == Predicate::False {
            return Ok(());
        }
        let expansion = self
            .expander
            .expand_call(&guarded, &call.mac, &call, Slot::Statements)?;
        let Some(expansion) = expansion else {
            // It defines names, as an item does.
            if &*last_name(&call.mac.path) == "thread_local" {
                let item = syn::ItemMacro {
                    attrs: call.attrs,
                    ident: None,
                    mac: call.mac,
                    semi_token: call.semi_token,
                };
                self.add_item(&context, Item::Macro(item), flat)?;
                return self.expander.settle();
            }
            flat.push(Statement::Plain(context, Stmt::Macro(call).into()));
            return Ok(());
        };
        let (mut made, semi_token) = (Vec::new(), call.semi_token);
        for (context, mut all) in expansion.made {
            let Some(Syntax::Statements(mut all)) = all.pop() else {
                continue;
            };
            // The call's `;` goes to the last thing that it makes, which is a statement if it is a call.
            if let Some(last) = all.last_mut() {
                if let Stmt::Expr(Expr::Macro(inner), None) = last {
                    *last = Stmt::Macro(StmtMacro {
                        attrs: take(&mut inner.attrs),
                        mac: inner.mac.clone(),
                        semi_token,
                    });
                } else if let Some((semicolon, _)) = open_end(last) {
                    *semicolon = semi_token;
                }
            }
            // Later code could not name a variable that a library's call declares out of its sight.
            if self.expander.krate(&context) != SOLUTION
                && all.iter().any(|made| matches!(made, Stmt::Local(_)))
                && context
                    .call
                    .is_some_and(|call| self.expander.tree[call].scope == context.scope)
            {
                self.expander.forbid_text(context.call);
            }
            self.flatten(&context, all, &mut made)?;
        }
        if made.is_empty() && semi_token.is_some() {
            made.push(Statement::Empty);
        }
        match expansion.call {
            Some(def) => flat.push(Statement::Call(def, made)),
            None => flat.extend(made),
        }
        Ok(())
    }

    fn finish(&mut self, flat: Vec<Statement>) -> Vec<Stmt> {
        let finish = |statement| {
            let def = match statement {
                Statement::Plain(context, mut statement) => {
                    let guard = context.guard.attribute();
                    self.within(context, |body| body.visit_stmt_mut(&mut statement));
                    return Some(guarded(guard, *statement));
                }
                Statement::Item(def) => def,
                Statement::Call(def, made) => {
                    self.expander.tree[def].syntax = Syntax::Statements(self.finish(made));
                    def
                }
                Statement::Empty => return None,
            };
            let call = placeholder(def, Delimiter::Brace);
            Some(parse_quote!(#call))
        };
        flat.into_iter().filter_map(finish).collect()
    }
}

/// A call in braces may make an expression with no `;` anywhere in a block. It is the block's value
/// only if nothing comes after it, and so it must be as text.
fn terminate(flat: &mut [Statement], mut sequel: Sequel) -> Sequel {
    for statement in flat.iter_mut().rev() {
        let this = match statement {
            Statement::Item(_) | Statement::Empty => Sequel::Unprinted,
            Statement::Call(_, made) => terminate(made, sequel),
            Statement::Plain(context, _) if context.guard != Predicate::True => Sequel::UnderCfg,
            Statement::Plain(_, statement) => {
                match (open_end(statement), sequel) {
                    (Some((_, false)), Sequel::UnderCfg) => {
                        **statement = parse_quote!({ #statement })
                    }
                    (Some((this, _)), Sequel::Unprinted)
                    | (Some((this, false)), Sequel::Statement) => *this = Some(Default::default()),
                    _ => {}
                }
                Sequel::Statement
            }
        };
        sequel = sequel.max(this);
    }
    sequel
}

/// The place for the `;` that a statement lacks, and whether it is a block, which needs none.
fn open_end(statement: &mut Stmt) -> Option<(&mut Option<syn::Token![;]>, bool)> {
    use Expr::{Block, Const, ForLoop, If, Loop, Match, Unsafe, While};
    match statement {
        Stmt::Expr(
            Block(_) | Const(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_),
            semicolon @ None,
        ) => Some((semicolon, true)),
        Stmt::Expr(_, semicolon @ None) => Some((semicolon, false)),
        Stmt::Macro(call) if call.semi_token.is_none() => {
            let is_block = matches!(call.mac.delimiter, syn::MacroDelimiter::Brace(_));
            Some((&mut call.semi_token, is_block))
        }
        _ => None,
    }
}

fn guarded(guard: Option<syn::Attribute>, mut statement: Stmt) -> Stmt {
    match (guard, &mut statement) {
        (None, _) => {}
        (Some(guard), Stmt::Local(syn::Local { attrs, .. })) => attrs.push(guard),
        (Some(guard), Stmt::Macro(call)) if call.semi_token.is_some() => call.attrs.push(guard),
        (Some(guard), _) => return parse_quote!(#guard { #statement }),
    }
    statement
}
