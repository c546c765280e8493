//! Procedural macros of every kind, and macros that never give an answer.

mod support;

use support::{Ran, Sandbox};

const MACROS: &str = r#"
use proc_macro::{Ident, Span, TokenStream, TokenTree};

fn tokens(text: &str) -> TokenStream { text.parse().unwrap() }

/// Its `x` is its own, whatever the input names.
#[proc_macro]
pub fn plus_ten(input: TokenStream) -> TokenStream {
    let x = || TokenStream::from(TokenTree::from(Ident::new("x", Span::mixed_site())));
    let parts = [tokens("let"), x(), tokens("= 10;"), x(), tokens("+"), input];
    TokenTree::from(proc_macro::Group::new(proc_macro::Delimiter::Brace, parts.into_iter().collect())).into()
}

#[proc_macro_derive(Named, attributes(quiet))]
pub fn named(item: TokenStream) -> TokenStream {
    let name = item.into_iter().skip_while(|token| token.to_string() != "struct").nth(1).unwrap();
    tokens(&format!("impl {name} {{ pub const NAME: &str = \"{name}\"; }}"))
}

#[proc_macro_attribute]
pub fn also(name: TokenStream, item: TokenStream) -> TokenStream {
    [item, tokens(&format!("pub fn {name}() -> u8 {{ 7 }}"))].into_iter().collect()
}

#[proc_macro]
pub fn fail(how: TokenStream) -> TokenStream {
    assert!(how.is_empty(), "it takes nothing");
    tokens("compile_error!(\"it takes something\")")
}
"#;

const LIBRARY: &str = "
pub use made::Named;
#[derive(Named)]
pub struct Theirs;
#[made::also(seven)]
pub fn eleven() -> u8 { let x = 1; made::plus_ten!(x) }
";

const MAIN: &str = r#"use aid::Named;
#[derive(Debug, Named)]
struct Mine(#[quiet] u8);
#[made::also(eight)]
fn one() -> u8 {
    1
}
fn main() {
    let x = 2; // stays
    println!("{} {} {:?}", aid::Theirs::NAME, Mine::NAME, Mine(one()));
    println!("{} {} {}", aid::seven() + eight(), aid::eleven(), made::plus_ten!(x));
    println!("{}", line!());
}
"#;

fn package(main: &str) -> Sandbox {
    let package = Sandbox::empty();
    let manifest = |name, rest| format!("[package]\nname = '{name}'\nedition = '2021'\n{rest}");
    let uses = "[workspace]\n[dependencies]\naid.path = 'aid'\nmade.path = 'made'";
    package.write("Cargo.toml", manifest("app", uses));
    package.write("src/main.rs", main);
    package.write(
        "aid/Cargo.toml",
        manifest("aid", "[dependencies]\nmade.path = '../made'"),
    );
    package.write("aid/src/lib.rs", LIBRARY);
    package.write(
        "made/Cargo.toml",
        manifest("made", "[lib]\nproc-macro = true"),
    );
    package.write("made/src/lib.rs", MACROS);
    package
}

fn bundle(package: &Sandbox, flags: &[&str]) -> Ran {
    let fixed = ["bundle", "--manifest-path=.", "-o", "out.rs"];
    let mut command = package.command(&[&fixed, flags].concat());
    Ran::of(command.env_remove("CARGO_TARGET_DIR"))
}

#[test]
fn procedural_macros_run_in_the_solution_and_in_libraries() {
    let package = package(MAIN);
    bundle(&package, &[]).exits(0).prints("same code");
    assert!(package.read("out.rs").contains("let x = 2; // stays"));
    let flags = ["--edition=2021", "out.rs", "-o", "out.exe"];
    Ran::of(package.program("rustc").args(flags)).exits(0);
    let ran = Ran::of(&mut package.program(package.path("out.exe")));
    assert_eq!(ran.stdout, "Theirs Mine Mine(1)\n14 11 12\n12\n");

    for (input, cause) in [("1", "it takes nothing"), ("", "it takes something")] {
        let main = format!("fn main() {{\n\n    made::fail!({input});\n}}");
        package.write("src/main.rs", main);
        for flags in [&[][..], &["--no-check"]] {
            let ran = bundle(&package, flags)
                .complains("main.rs:3")
                .complains(cause);
            assert!(ran.code != Some(0) && !package.path("out.rs").exists());
        }
    }
}

#[test]
fn a_program_without_procedural_macros_builds_none() {
    let package = package("fn main() { println!(\"plain\"); }");
    package.write(
        "made/build.rs",
        "fn main() { std::fs::write(\"built\", \"\").unwrap() }",
    );
    bundle(&package, &[]).exits(0).prints("same code");
    assert!(!package.path("made/built").exists());
}

#[test]
fn a_macro_that_never_ends_is_refused_by_name() {
    let branching = "($($t:ty),*) => { each!{$($t),*} each!{$($t),*} }";
    let swelling = "($($t:tt)*) => { each!{$($t)* $($t)*} }";
    for rule in [branching, swelling] {
        let main = format!("macro_rules! each {{ {rule} }}\neach!{{u8, u16}}\nfn main() {{}}");
        let refused = bundle(&package(&main), &["--no-check"]).exits(2);
        refused.complains("`each").complains("main.rs:");
    }
}
