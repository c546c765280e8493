//! Reads a definition's expanded code with its variables in scope. Lists what it needs, and changes
//! each name that would mean something else as text in one file.

mod calls;
mod paths;
mod variables;

use std::mem::{replace, take};

use proc_macro2::{Span, TokenStream};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Item, Stmt};

use super::Expander;
use super::hygiene::{Local, Locals};
use crate::ids::SOLUTION;
use crate::tokens::{Name, name_of};
use crate::tree::{Access, DefId, Kind, Namespace, Need, Path, ScopeId, placeholder_of};
use cpw_bundler_data::{Error, Result};

pub fn read(expander: &mut Expander, def: DefId) -> Result<()> {
    let mut syntax = take(&mut expander.tree[def].syntax);
    let definition = &expander.tree[def];
    let mut reader = Reader {
        def,
        scope: definition.scope,
        call: definition.call,
        expander,
        locals: Locals::default(),
        generics: Vec::new(),
        is_conditional: false,
        attribute_count: 0,
        taken_apart: Vec::new(),
        needs: Vec::new(),
        error: None,
    };
    reader.declare_owners_generics();
    syntax.visit(&mut reader);
    let needs = take(&mut reader.needs);
    if reader.choose_renames() {
        syntax.visit(&mut reader);
    }
    let definition = &mut reader.expander.tree[def];
    definition.syntax = syntax;
    definition.needs.extend(needs);
    reader.error.map_or(Ok(()), Err)
}

struct Reader<'r, 'e> {
    expander: &'r mut Expander<'e>,
    def: DefId,
    scope: ScopeId,
    /// The innermost [`Kind::Call`] that made what is being read.
    call: Option<DefId>,
    locals: Locals,
    generics: Vec<Name>,
    /// Whether the pattern or the call being read bears an attribute.
    is_conditional: bool,
    attribute_count: usize,
    /// Each variable whose parts are used, as it is spelled there.
    taken_apart: Vec<(Local, syn::Ident)>,
    needs: Vec<Need>,
    error: Option<Error>,
}

impl Reader<'_, '_> {
    fn is_in_solution(&self) -> bool {
        self.expander.tree[self.scope].krate == SOLUTION
    }

    fn declare_generics(&mut self, generics: &syn::Generics) {
        let parameters = generics.type_params();
        (self.generics).extend(parameters.map(|generic| name_of(&generic.ident)));
    }

    fn declare_owners_generics(&mut self) {
        let tree = &self.expander.tree;
        if let Kind::Member { owner, .. } = tree[self.def].kind
            && let Some(
                Item::Impl(syn::ItemImpl { generics, .. })
                | Item::Trait(syn::ItemTrait { generics, .. }),
            ) = tree[owner].syntax.item()
        {
            self.declare_generics(&generics.clone());
        }
    }

    /// Runs `read`, then forgets the variables and labels that it declared.
    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let height = self.locals.height();
        read(self);
        self.locals.truncate(height);
    }

    fn pattern(&mut self, pattern: &mut syn::Pat, attributes: &[syn::Attribute]) {
        self.locals.start_pattern();
        let outer = replace(&mut self.is_conditional, !attributes.is_empty());
        self.visit_pat_mut(pattern);
        self.is_conditional = outer;
    }

    fn need_path(&mut self, path: Path, namespace: Namespace) {
        self.needs.push(Need::Path(self.scope, path, namespace));
    }

    /// Adds tokens to the solution's own text, at a byte of what `span` covers.
    fn insert(&mut self, span: Span, at: usize, tokens: TokenStream) {
        if self.call.is_none() {
            self.expander.tree.sources.change(span, at..at, tokens);
        }
    }

    fn member(&mut self, name: Name, access: Access) {
        self.needs.push(Need::Member(self.scope, name, access));
    }
}

impl VisitMut for Reader<'_, '_> {
    fn visit_visibility_mut(&mut self, _: &mut syn::Visibility) {}

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        *tokens = self.read_tokens(take(tokens));
    }

    fn visit_attribute_mut(&mut self, attribute: &mut syn::Attribute) {
        self.attribute_count += 1;
        self.read_attribute(attribute);
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        match placeholder_of(call) {
            Some(def) => self.read_placeholder(def),
            None => self.read_call(call),
        }
    }

    fn visit_stmt_macro_mut(&mut self, statement: &mut syn::StmtMacro) {
        let outer = replace(&mut self.is_conditional, !statement.attrs.is_empty());
        visit_mut::visit_stmt_macro_mut(self, statement);
        self.is_conditional = outer;
    }

    fn visit_item_use_mut(&mut self, item: &mut syn::ItemUse) {
        self.read_use(item);
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        self.declare_generics(generics);
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        self.locals.start_pattern();
        visit_mut::visit_signature_mut(self, signature);
        self.needs.push(Need::EndOfSignature);
    }

    fn visit_pat_type_mut(&mut self, typed: &mut syn::PatType) {
        let outer = self.is_conditional;
        self.is_conditional |= !typed.attrs.is_empty();
        visit_mut::visit_pat_type_mut(self, typed);
        self.is_conditional = outer;
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let inner = block.stmts.iter().find_map(|statement| match statement {
            Stmt::Macro(call) => placeholder_of(&call.mac),
            _ => None,
        });
        let outer = self.scope;
        self.scope = inner.map_or(outer, |def| self.expander.tree[def].scope);
        self.scoped(|reader| visit_mut::visit_block_mut(reader, block));
        self.scope = outer;
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            if !matches!(local.pat, syn::Pat::Ident(_) | syn::Pat::Type(_)) {
                self.note_taken_apart(&init.expr);
            }
            self.visit_local_init_mut(init);
        }
        self.pattern(&mut local.pat, &local.attrs);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.scoped(|reader| {
            reader.pattern(&mut arm.pat, &[]);
            reader.visit_expr_mut(&mut arm.body);
        });
    }

    fn visit_expr_mut(&mut self, value: &mut Expr) {
        match value {
            Expr::Block(_) | Expr::Loop(_) | Expr::While(_) => {
                self.scoped(|reader| visit_mut::visit_expr_mut(reader, value))
            }
            Expr::Closure(closure) => self.read_closure(closure),
            Expr::Let(binding) => {
                self.visit_expr_mut(&mut binding.expr);
                self.pattern(&mut binding.pat, &[]);
            }
            Expr::If(choice) => {
                self.scoped(|reader| {
                    reader.visit_expr_mut(&mut choice.cond);
                    reader.visit_block_mut(&mut choice.then_branch);
                });
                (choice.else_branch.iter_mut()).for_each(|(_, branch)| self.visit_expr_mut(branch));
            }
            Expr::ForLoop(each) => {
                self.visit_expr_mut(&mut each.expr);
                self.scoped(|reader| {
                    each.label
                        .iter_mut()
                        .for_each(|label| reader.visit_label_mut(label));
                    reader.pattern(&mut each.pat, &[]);
                    reader.visit_block_mut(&mut each.body);
                });
            }
            Expr::Break(syn::ExprBreak { label, .. })
            | Expr::Continue(syn::ExprContinue { label, .. }) => {
                if let Some(label) = label {
                    self.use_local(label.to_string().into(), &mut label.ident);
                }
                visit_mut::visit_expr_mut(self, value);
            }
            Expr::Field(field) => {
                self.note_taken_apart(&field.base);
                visit_mut::visit_expr_mut(self, value);
            }
            Expr::MethodCall(call) => {
                let attributes_before = self.attribute_count;
                visit_mut::visit_expr_method_call_mut(self, call);
                // A cfg on an argument may take it away.
                let arity = (self.attribute_count == attributes_before).then_some(call.args.len());
                self.member(name_of(&call.method), Access::Method(arity));
            }
            _ => visit_mut::visit_expr_mut(self, value),
        }
    }

    fn visit_label_mut(&mut self, label: &mut syn::Label) {
        self.locals.start_pattern();
        self.declare_local(label.name.to_string().into(), &mut label.name.ident);
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        let name = name_of(&pattern.ident);
        self.needs.push(Need::Pattern(self.scope, name.clone()));
        self.declare_local(name, &mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        self.spell_out_field(&field.member, &mut field.colon_token, &field.expr);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        visit_mut::visit_field_pat_mut(self, field);
        self.spell_out_field(&field.member, &mut field.colon_token, &field.pat);
    }

    fn visit_expr_path_mut(&mut self, value: &mut syn::ExprPath) {
        self.attribute_count += value.attrs.len();
        self.read_path(value.qself.as_mut(), &mut value.path, Namespace::Value);
    }

    fn visit_pat_tuple_struct_mut(&mut self, pattern: &mut syn::PatTupleStruct) {
        self.read_path(pattern.qself.as_mut(), &mut pattern.path, Namespace::Value);
        pattern
            .elems
            .iter_mut()
            .for_each(|element| self.visit_pat_mut(element));
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        self.read_path(ty.qself.as_mut(), &mut ty.path, Namespace::Type);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        self.read_path(None, path, Namespace::Type);
    }

    fn visit_type_trait_object_mut(&mut self, object: &mut syn::TypeTraitObject) {
        visit_mut::visit_type_trait_object_mut(self, object);
        for bound in &object.bounds {
            if let syn::TypeParamBound::Trait(bound) = bound {
                self.needs
                    .push(Need::Object(self.scope, Path::of(&bound.path)));
            }
        }
    }

    /// `Array<N>` parses `N` as a type, yet it may be a constant.
    fn visit_generic_argument_mut(&mut self, argument: &mut syn::GenericArgument) {
        if let syn::GenericArgument::Type(syn::Type::Path(ty)) = argument
            && let Some(name) = ty.path.get_ident()
        {
            self.needs.push(Need::Pattern(self.scope, name_of(name)));
        }
        visit_mut::visit_generic_argument_mut(self, argument);
    }
}
