//! Reads parsed code, with its variables and generic parameters in scope.

use quote::ToTokens;
use syn::visit::{self, Visit};

use super::Shaker;
use super::macros::is_plain_std_macro;
use super::members::Access;
use super::scan::Scan;
use crate::procedural::Subject;
use crate::resolve::{DefId, Kind, MemberSyntax, Namespace, Path, Site, Target, Trail};
use crate::tokens::{Name, name_of};

pub fn visit<'a>(shaker: &mut Shaker<'a, '_>, def: DefId) {
    let program = shaker.program;
    let own = &program[def];
    let mut reader = Reader {
        shaker,
        site: own.site,
        is_expanded: own.is_expanded,
        owner: None,
        subject: None,
        locals: Vec::new(),
        generics: Vec::new(),
        attribute_count: 0,
        is_beside_macro: false,
    };
    match &own.kind {
        Kind::Item(item) | Kind::Enum(item, _) => {
            reader.subject = match item {
                syn::Item::Fn(own) => Some(Subject::Function(&own.block)),
                syn::Item::Struct(own) => Some(Subject::Struct(own)),
                _ => None,
            };
            visit::visit_item(&mut reader, item);
        }
        Kind::Trait(item) => {
            item.attrs
                .iter()
                .for_each(|attribute| reader.visit_attribute(attribute));
            reader.visit_generics(&item.generics);
            item.supertraits
                .iter()
                .for_each(|bound| reader.visit_type_param_bound(bound));
        }
        Kind::Impl(item) => {
            item.attrs
                .iter()
                .for_each(|attribute| reader.visit_attribute(attribute));
            reader.visit_generics(&item.generics);
            item.trait_
                .iter()
                .for_each(|(path, _)| reader.visit_path(path));
            reader.visit_type(&item.self_ty);
        }
        Kind::Member(member) => {
            reader.owner = Some(member.owner);
            if let Kind::Impl(syn::ItemImpl { generics, .. })
            | Kind::Trait(syn::ItemTrait { generics, .. }) = program[member.owner].kind
            {
                reader.declare(generics);
            }
            if let MemberSyntax::Impl(syn::ImplItem::Fn(own)) = member.syntax {
                reader.subject = Some(Subject::Function(&own.block));
            }
            match member.syntax {
                MemberSyntax::Impl(item) => reader.visit_impl_item(item),
                MemberSyntax::Trait(item) => reader.visit_trait_item(item),
            }
        }
        Kind::Call(call) => reader.visit_macro(call.syntax),
        _ => {}
    }
}

struct Reader<'r, 'a, 'p> {
    shaker: &'r mut Shaker<'a, 'p>,
    site: Site,
    /// In an expansion, hygiene may keep a variable apart from a name spelled the same.
    is_expanded: bool,
    owner: Option<DefId>,
    subject: Option<Subject<'a>>,
    locals: Vec<Name>,
    generics: Vec<Name>,
    attribute_count: usize,
    /// Whether a block around here has a macro call as a statement, which may declare names.
    is_beside_macro: bool,
}

impl<'a> Reader<'_, 'a, '_> {
    fn declare(&mut self, generics: &syn::Generics) {
        self.generics.extend(
            generics
                .type_params()
                .map(|parameter| name_of(&parameter.ident)),
        );
    }

    /// Runs `read`, then forgets the variables that it declared.
    fn scoped(&mut self, read: impl FnOnce(&mut Self)) {
        let count = self.locals.len();
        read(self);
        self.locals.truncate(count);
    }

    fn use_path(
        &mut self,
        qself: Option<&'a syn::QSelf>,
        syntax: &'a syn::Path,
        namespace: Namespace,
    ) {
        qself.iter().for_each(|qself| self.visit_type(&qself.ty));
        syntax
            .segments
            .iter()
            .for_each(|segment| self.visit_path_arguments(&segment.arguments));
        let (path, scope) = (Path::of(syntax), self.site.scope);
        let (Some(first), Some(last)) = (path.segments.first(), path.segments.last().cloned())
        else {
            return;
        };
        let (count, is_value) = (path.segments.len(), namespace == Namespace::Value);
        let is_plain = !path.is_global && qself.is_none();
        if is_value && qself.is_some_and(|qself| qself.position == 0 || count > qself.position + 1)
        {
            self.shaker.use_member(scope, last.clone(), Access::Any);
        }
        if qself.is_some_and(|qself| qself.position == 0)
            || is_plain && is_value && count == 1 && self.locals.contains(first)
        {
            return;
        }
        let is_generic = is_plain && self.generics.contains(first) && (count > 1 || !is_value);
        if !is_generic && &**first != "Self" {
            self.shaker
                .use_path(self.site, &path, namespace, !self.is_expanded);
            if self.is_beside_macro && is_plain && count > 1 {
                self.shaker.expose(self.site, path, namespace);
            }
        } else if is_value && count > 2 {
            self.shaker.use_member(scope, last, Access::Any);
        } else if is_value && count == 2 {
            let header = self
                .owner
                .filter(|_| !is_generic)
                .map(|owner| self.shaker.members.headers.get(&owner));
            match header {
                Some(Some(header)) => {
                    self.shaker
                        .use_member_of(scope, &last, &header.owners.clone())
                }
                None if !is_generic => self.shaker.use_member(scope, last, Access::Any),
                _ => self.shaker.use_member(scope, last, Access::ThroughTrait),
            }
        }
    }

    /// A pattern that is a constant's name would, without the constant, match everything.
    fn use_pattern_name(&mut self, ident: &syn::Ident) {
        let (program, mut trail) = (self.shaker.program, Trail::default());
        let path = Path::single(name_of(ident));
        let found = program.resolve(self.site, &path, Namespace::Value, &mut trail);
        let may_be_constant = |target: &Target| match target {
            Target::Def(def) => !matches!(program[*def].kind, Kind::Item(syn::Item::Fn(_))),
            Target::Foreign(name) => !name.starts_with(char::is_lowercase),
        };
        // With nothing found, a foreign glob may still have it.
        if found.is_empty()
            || found.iter().any(|found| may_be_constant(&found.target))
            || program.is_contested(self.site.scope, &path.segments[0])
        {
            self.shaker.follow(self.site, &path, trail, false);
        }
    }

    fn read_block(&mut self, block: &'a syn::Block) {
        let Some(&scope) = self.shaker.program.blocks.get(&std::ptr::from_ref(block)) else {
            return self.scoped(|reader| visit::visit_block(reader, block));
        };
        // Its items hide the variables and parameters around it.
        let outer = (
            self.site,
            std::mem::take(&mut self.locals),
            std::mem::take(&mut self.generics),
        );
        self.site.scope = scope;
        visit::visit_block(self, block);
        (self.site, self.locals, self.generics) = outer;
    }

    fn scan_tokens(&mut self, tokens: &impl ToTokens) {
        let scan = Scan {
            site: self.site,
            home: None,
            locals: &[],
        };
        self.shaker.scan(scan, tokens.to_token_stream());
    }
}

fn may_declare_names(statement: &syn::Stmt) -> bool {
    let syn::Stmt::Macro(call) = statement else {
        return false;
    };
    let name = call.mac.path.get_ident();
    name.is_none_or(|name| !is_plain_std_macro(&name.to_string()))
}

impl<'a> Visit<'a> for Reader<'_, 'a, '_> {
    /// An item in a block is a definition of its own.
    fn visit_item(&mut self, _: &'a syn::Item) {}

    fn visit_visibility(&mut self, _: &'a syn::Visibility) {}

    fn visit_token_stream(&mut self, tokens: &'a proc_macro2::TokenStream) {
        self.scan_tokens(tokens);
    }

    fn visit_attribute(&mut self, attribute: &'a syn::Attribute) {
        self.attribute_count += 1;
        let subject = self.subject.filter(|_| !self.is_expanded);
        self.shaker.use_attribute(self.site, attribute, subject);
    }

    fn visit_generics(&mut self, generics: &'a syn::Generics) {
        self.declare(generics);
        visit::visit_generics(self, generics);
    }

    fn visit_foreign_item(&mut self, item: &'a syn::ForeignItem) {
        self.scoped(|reader| visit::visit_foreign_item(reader, item));
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        let outer = self.is_beside_macro;
        self.is_beside_macro |= block.stmts.iter().any(may_declare_names);
        self.read_block(block);
        self.is_beside_macro = outer;
    }

    fn visit_local(&mut self, local: &'a syn::Local) {
        local
            .init
            .iter()
            .for_each(|init| self.visit_local_init(init));
        match local.attrs.is_empty() {
            true => self.visit_pat(&local.pat),
            // A cfg may take the variable away.
            false => self.scoped(|reader| reader.visit_pat(&local.pat)),
        }
    }

    fn visit_fn_arg(&mut self, argument: &'a syn::FnArg) {
        match argument {
            syn::FnArg::Typed(typed) if !typed.attrs.is_empty() => {
                self.scoped(|reader| reader.visit_pat_type(typed))
            }
            _ => visit::visit_fn_arg(self, argument),
        }
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        self.use_pattern_name(&pattern.ident);
        if !self.is_expanded {
            self.locals.push(name_of(&pattern.ident));
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_arm(&mut self, arm: &'a syn::Arm) {
        self.scoped(|reader| visit::visit_arm(reader, arm));
    }

    fn visit_expr_closure(&mut self, closure: &'a syn::ExprClosure) {
        self.scoped(|reader| visit::visit_expr_closure(reader, closure));
    }

    fn visit_expr_let(&mut self, own: &'a syn::ExprLet) {
        self.visit_expr(&own.expr);
        self.visit_pat(&own.pat);
    }

    fn visit_expr_if(&mut self, own: &'a syn::ExprIf) {
        self.scoped(|reader| {
            reader.visit_expr(&own.cond);
            reader.visit_block(&own.then_branch);
        });
        own.else_branch
            .iter()
            .for_each(|(_, branch)| self.visit_expr(branch));
    }

    fn visit_expr_while(&mut self, own: &'a syn::ExprWhile) {
        self.scoped(|reader| visit::visit_expr_while(reader, own));
    }

    fn visit_expr_for_loop(&mut self, own: &'a syn::ExprForLoop) {
        self.visit_expr(&own.expr);
        self.scoped(|reader| {
            reader.visit_pat(&own.pat);
            reader.visit_block(&own.body);
        });
    }

    fn visit_expr_method_call(&mut self, call: &'a syn::ExprMethodCall) {
        let attributes_before = self.attribute_count;
        visit::visit_expr_method_call(self, call);
        // A cfg on an argument may take it away.
        let arity = (self.attribute_count == attributes_before).then_some(call.args.len());
        self.shaker.use_member(
            self.site.scope,
            name_of(&call.method),
            Access::Method(arity),
        );
    }

    fn visit_expr_path(&mut self, own: &'a syn::ExprPath) {
        self.attribute_count += own.attrs.len();
        self.use_path(own.qself.as_ref(), &own.path, Namespace::Value);
    }

    fn visit_pat_tuple_struct(&mut self, own: &'a syn::PatTupleStruct) {
        self.use_path(own.qself.as_ref(), &own.path, Namespace::Value);
        own.elems.iter().for_each(|element| self.visit_pat(element));
    }

    fn visit_type_path(&mut self, own: &'a syn::TypePath) {
        self.use_path(own.qself.as_ref(), &own.path, Namespace::Type);
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        self.use_path(None, path, Namespace::Type);
    }

    /// `Array<N>` parses `N` as a type, yet it may be a constant.
    fn visit_generic_argument(&mut self, argument: &'a syn::GenericArgument) {
        if let syn::GenericArgument::Type(ty) = argument {
            let mut ty = ty;
            while let syn::Type::Group(group) = ty {
                ty = &group.elem;
            }
            if let syn::Type::Path(own) = ty
                && let Some(name) = own.path.get_ident()
            {
                self.use_pattern_name(name);
            }
        }
        visit::visit_generic_argument(self, argument);
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        let scan = Scan {
            site: self.site,
            home: None,
            locals: &self.locals,
        };
        let (path, span) = (Path::of(&call.path), call.bang_token.span);
        self.shaker
            .call_macro(scan, &path, call.tokens.clone(), span, !self.is_expanded);
    }
}
