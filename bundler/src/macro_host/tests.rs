use std::fs;

use cpw_bundler_data::{Place, Request};
use cpw_bundler_transform::{MacroKind, SOLUTION};
use proc_macro2::{Delimiter, Group, Span, TokenTree};

use super::*;
use crate::build::Conditions;
use crate::plan::Plan;

/// In the oldest edition and without std, which the server's own text must bear.
const MACROS: &str = r#"
#![no_std]
#![deny(warnings)]
#![doc = include_str!("../../notes.md")]
extern crate proc_macro;
extern crate std;
use proc_macro::{Ident, Span, TokenStream, TokenTree};
use std::{format, string::ToString, vec::Vec};
#[macro_use]
mod declare;

derive!(Named, named_derive, rename, skip);

#[proc_macro]
pub fn input(tokens: TokenStream) -> TokenStream { std::print!("noise"); tokens }

#[cfg(any())]
#[proc_macro]
pub fn absent(tokens: TokenStream) -> TokenStream { tokens }

#[cfg_attr(all(), proc_macro_attribute)]
pub fn spans(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let given: Vec<Span> = arguments.into_iter().chain(item).map(|token| token.span()).collect();
    let spans = [Span::call_site(), Span::mixed_site(), given[0].resolved_at(given[1])];
    spans.iter().map(|&span| TokenTree::from(Ident::new("x", span))).collect()
}

#[proc_macro]
pub fn misbehave(how: TokenStream) -> TokenStream {
    match &*how.to_string() {
        "panic" => panic!("no {}", how),
        "exit" => std::process::exit(0),
        "hang" => loop { std::thread::park() },
        _ => "::core::compile_error!{\"bad call\"}".parse().unwrap(),
    }
}
"#;

const DECLARE: &str = r#"
macro_rules! derive { ($name:ident, $function:ident, $($helper:ident),*) => {
    #[proc_macro_derive($name, attributes($($helper),*))]
    pub fn $function(_: TokenStream) -> TokenStream {
        format!("{} 1", std::env::var("CARGO_PKG_NAME").unwrap()).parse().unwrap()
    }
} }
"#;

/// A token's mark is its line. Notes the column and the hygiene of each span that is asked for.
#[derive(Default)]
struct Lines(Vec<(Option<usize>, Hygiene)>);

impl Spans for Lines {
    fn mark(&self, span: Span) -> Option<usize> {
        Some(span.start().line)
    }

    fn span(&mut self, at: Option<Span>, hygiene: Hygiene) -> Span {
        self.0.push((at.map(|at| at.start().column), hygiene));
        Span::call_site()
    }
}

fn tokens(text: &str) -> TokenStream {
    text.parse().unwrap()
}

fn call<'c>(name: &'c str, arguments: &str, input: TokenStream) -> MacroCall<'c> {
    MacroCall {
        krate: CrateId(1),
        name,
        caller: SOLUTION,
        place: Place::new("main.rs", 7),
        arguments: tokens(arguments),
        input,
    }
}

fn expand(host: &Host, name: &str, input: TokenStream) -> Result<TokenStream> {
    host.expand(call(name, "", input), &mut Lines::default())
}

/// One test, since the crate takes a second to build.
#[test]
fn macros_of_every_kind_are_listed_run_and_survived() {
    let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write(
        "Cargo.toml",
        "[package]\nname = 'caller'\n[workspace]\n[dependencies]\nmade.path = 'made'",
    );
    write("src/main.rs", "extern crate made; fn main() {}");
    write("notes.md", "Outside the crate's folder.");
    write(
        "made/Cargo.toml",
        "[package]\nname = 'made'\n[lib]\nproc-macro = true",
    );
    write("made/src/lib.rs", MACROS);
    write("made/src/declare.rs", DECLARE);
    let plan = &Plan::new(&Request::new(folder.path())).unwrap();
    let new_builds = || Builds::new(plan, &plan.toolchain, Conditions::default());
    let builds = new_builds();
    let mut host = Host::new(&builds);

    let macros = host.macros(CrateId(1)).unwrap();
    let mut listed: Vec<_> = macros.iter().map(|m| (&*m.name, m.kind.clone())).collect();
    listed.sort_by_key(|(name, _)| *name);
    let helpers = vec!["rename".to_owned(), "skip".to_owned()];
    let expected = [
        ("Named", MacroKind::Derive { helpers }),
        ("input", MacroKind::Function),
        ("misbehave", MacroKind::Function),
        ("spans", MacroKind::Attribute),
    ];
    assert_eq!(listed, expected);

    // `Debug` shows each token's span too.
    let inner = tokens("r#fn(a, [1.5e3, 'é'], { r\"a\nb. \" }) + _");
    let nested = TokenTree::from(Group::new(Delimiter::None, inner)).into();
    for input in [nested, tokens(&("x\n".repeat(300) + &"x ".repeat(5000)))] {
        let output = expand(&host, "input", input.clone()).unwrap();
        assert!(format!("{output:?}") == format!("{input:?}"));
    }
    let joined = "a ::< 'b >= - 1";
    let output = expand(&host, "input", tokens(joined)).unwrap();
    assert_eq!(output.to_string(), joined);

    let mut asked = Lines::default();
    let output = host.expand(call("spans", "   a", tokens("\nb")), &mut asked);
    assert_eq!(output.unwrap().to_string(), "x x x");
    let expected = [
        (None, Hygiene::CallSite),
        (None, Hygiene::MixedSite),
        (Some(3), Hygiene::Of(Some(2))),
    ];
    assert_eq!(asked.0, expected);

    for (how, expected) in [
        ("panic", "panicked: no panic"),
        ("exit", "ended the compiler"),
        ("report", "reports: bad call"),
        ("hang", "did not finish in 0 s"),
    ] {
        if how == "hang" {
            host.patience = Duration::from_millis(100);
        }
        let error = expand(&host, "misbehave", tokens(how)).unwrap_err();
        let expected = format!("main.rs:7: the macro `misbehave` of made {expected}\n");
        assert!(error.to_string().starts_with(&expected), "{error}");
    }

    let derived = || expand(&Host::new(&new_builds()), "Named", tokens("")).unwrap();
    let built_at = || fs::metadata(host.library(CrateId(1))).unwrap().modified();
    let first_built = built_at().unwrap();
    assert_eq!(derived().to_string(), "caller 1");
    assert_eq!(built_at().unwrap(), first_built);
    write("made/src/declare.rs", &DECLARE.replace("{} 1", "{} 22"));
    assert_eq!(derived().to_string(), "caller 22");
}
