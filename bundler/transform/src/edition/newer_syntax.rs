//! The syntax that came after Rust 1.75, the oldest that a judge runs. clippy knows only of std.
//! The versions are those of rustc's list of accepted features.

use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Pat, RangeLimits, Token, Type};

use crate::tokens::last_name;
use cpw_bundler_data::Edition;

/// A use of something that came after the judge's Rust.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Novelty {
    /// In the bundle.
    pub line: usize,
    /// As it is written there.
    pub code: String,
    pub what: String,
    pub since: String,
}

/// What `text` has that Rust `version`, such as `1.75`, lacks.
pub fn find(text: &str, edition: Edition, version: &str) -> Vec<Novelty> {
    let minor = version
        .split('.')
        .nth(1)
        .and_then(|minor| minor.parse().ok());
    let mut finder = Finder {
        minor: minor.unwrap_or(u32::MAX),
        found: Vec::new(),
    };
    if edition >= Edition::E2024 {
        finder.add(85, "edition 2024", proc_macro2::Span::call_site());
    }
    if let Ok(file) = syn::parse_file(text) {
        finder.visit_file(&file);
    }
    finder.found
}

struct Finder {
    minor: u32,
    found: Vec<Novelty>,
}

impl Finder {
    fn add(&mut self, since: u32, what: &str, node: impl Spanned) {
        if self.minor < since {
            let code = node.span().source_text().unwrap_or_default();
            self.found.push(Novelty {
                line: node.span().start().line.max(1),
                code: code.lines().next().unwrap_or_default().to_owned(),
                what: what.to_owned(),
                since: format!("1.{since}"),
            });
        }
    }
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            has_let(&both.left) || has_let(&both.right)
        }
        other => matches!(other, Expr::Let(_)),
    }
}

impl Visit<'_> for Finder {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Const(_) => self.add(79, "a `const` block", expr),
            Expr::RawAddr(_) => self.add(82, "`&raw`", expr),
            Expr::Closure(closure) if closure.asyncness.is_some() => {
                self.add(85, "`async ||`", expr)
            }
            Expr::Binary(both) if has_let(expr) => self.add(88, "a `let` chain", both.op),
            Expr::Repeat(repeat) if matches!(*repeat.len, Expr::Infer(_)) => {
                self.add(89, "`_` for a length", expr);
            }
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_pat(&mut self, pat: &Pat) {
        match pat {
            Pat::Range(range)
                if matches!(range.limits, RangeLimits::HalfOpen(_)) && range.end.is_some() =>
            {
                self.add(80, "`..` in a range pattern", pat);
            }
            Pat::Guard(arm) if has_let(&arm.guard) => self.add(95, "an `if let` guard", &arm.guard),
            _ => {}
        }
        visit::visit_pat(self, pat);
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        if matches!(array.len, Expr::Infer(_)) {
            self.add(89, "`_` for a length", array);
        }
        visit::visit_type_array(self, array);
    }

    fn visit_signature(&mut self, signature: &syn::Signature) {
        let is_mutable = |input: &&syn::FnArg| match input {
            syn::FnArg::Receiver(receiver) => {
                matches!(receiver.kind, syn::ReceiverKind::Reference(_, _, Some(_)))
            }
            syn::FnArg::Typed(typed) => {
                matches!(&*typed.ty, Type::Reference(to) if to.mutability.is_some())
            }
        };
        if let Some(input) = signature
            .constness
            .and(signature.inputs.iter().find(is_mutable))
        {
            self.add(83, "`&mut` in a `const fn`", input);
        }
        visit::visit_signature(self, signature);
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        if attribute.path().is_ident("expect") {
            self.add(81, "`#[expect]`", attribute);
        } else if attribute.path().is_ident("unsafe") {
            self.add(82, "`#[unsafe(…)]`", attribute);
        }
    }

    fn visit_item_foreign_mod(&mut self, block: &syn::ItemForeignMod) {
        if block.unsafety.is_some() {
            self.add(82, "`unsafe extern`", block);
        }
    }

    fn visit_lit_cstr(&mut self, literal: &syn::LitCStr) {
        self.add(77, "a C string", literal);
    }

    fn visit_constraint(&mut self, bound: &syn::Constraint) {
        self.add(79, "a bound on an associated type, within `<>`", bound);
    }

    fn visit_precise_capture(&mut self, capture: &syn::PreciseCapture) {
        self.add(82, "`use<>`", capture);
    }

    /// Most of std's macros take expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if &*last_name(&call.path) == "cfg_select" {
            self.add(95, "`cfg_select!`", &call.path);
        }
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        (arguments.iter().flatten()).for_each(|argument| self.visit_expr(argument));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn versions(body: &str, version: &str) -> Vec<String> {
        let found = find(&format!("fn main() {{ {body} }}"), Edition::E2021, version);
        found.into_iter().map(|novelty| novelty.since).collect()
    }

    #[test]
    fn each_form_is_new_until_its_release() {
        for (body, since) in [
            ("c\"text\";", "1.77"),
            ("[const { Vec::<u8>::new() }; 3];", "1.79"),
            ("fn f(_: impl Iterator<Item: Copy>) {}", "1.79"),
            ("println!(\"{}\", match 1 { 0..5 => 1, _ => 2 });", "1.80"),
            ("#[expect(unused)] let x = 1;", "1.81"),
            ("&raw const X;", "1.82"),
            ("fn f() -> impl Copy + use<> {}", "1.82"),
            ("unsafe extern \"C\" {}", "1.82"),
            ("const fn f(x: &mut u8) {}", "1.83"),
            ("impl X { const fn f(&mut self) {} }", "1.83"),
            ("if let Some(x) = y && x > 0 {}", "1.88"),
            ("let x: [u8; _] = [1];", "1.89"),
            ("match 1 { x if let Some(y) = f(x) => {} _ => {} }", "1.95"),
        ] {
            assert_eq!(versions(body, "1.75"), [since], "{body}");
            assert!(versions(body, since).is_empty(), "{body}");
        }
    }

    #[test]
    fn older_forms_that_look_alike_are_not() {
        let body = "match 1 { 0..=5 | 7.. => {} x if x > 1 && x < 3 => {} _ => {} }
            thread_local!(static X: u8 = const { 1 });
            const fn f(mut x: u8) {} if let [a, ..] = b {}";
        assert!(versions(body, "1.75").is_empty());
    }
}
