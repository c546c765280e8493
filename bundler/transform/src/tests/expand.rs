use quote::ToTokens;

use super::{normal, shaken};
use crate::ids::CrateId;

/// Holds the library's function `f`, once expanded, against `expected`.
#[track_caller]
fn check(library: &str, expected: &str) {
    let (tree, _) = shaken("use lib::f;", library).unwrap();
    let f = tree
        .ids()
        .find(|&def| &*tree[def].name == "f" && tree.crate_of(def) == CrateId(1));
    let found = tree[f.unwrap()].syntax.to_token_stream().to_string();
    assert_eq!(normal(&found), normal(expected), "{found}");
}

#[test]
fn fragments_get_brackets_only_where_text_needs_them() {
    check(
        "macro_rules! m { ($e:expr, $t:ty) => { g::<&$t>($e * 2, $e) } }
         fn f() { m!(1 + 1, dyn Send + Sync) }",
        "fn f() { g::<&(dyn Send + Sync)>((1 + 1) * 2, 1 + 1) }",
    );
}

#[test]
fn a_variable_is_renamed_only_where_two_collide() {
    let twice = "macro_rules! twice { ($e:expr) => {{ let x = 2; x * $e }} }";
    check(
        &format!("{twice} fn f(x: u8, y: u8) {{ (twice!(y), twice!(x)) }}"),
        "fn f(x: u8, y: u8) { ({ let x = 2; x * y }, { let x_h3 = 2; x_h3 * x }) }",
    );
}

#[test]
fn stds_macros_stay_calls_with_their_arguments_expanded() {
    check(
        "macro_rules! one { () => { 1 } } fn f() { assert!(matches!(one!(), one!())); }",
        "fn f() { assert!(matches!(1, 1)); }",
    );
}

#[test]
fn a_macro_with_a_definition_for_each_cfg_expands_once_for_each() {
    check(
        "#[cfg(unix)] macro_rules! m { () => { let a = 1; } }
         #[cfg(not(unix))] macro_rules! m { () => { g() } }
         fn f() { m!(); }",
        "fn f() { #[cfg(not(unix))] { g(); } #[cfg(unix)] let a = 1; }",
    );
}

#[test]
fn a_call_waits_for_the_import_that_another_call_makes() {
    check(
        "late!();
         mod tools { macro_rules! make { () => { fn f() {} } } pub(crate) use make; }
         macro_rules! import { () => { use tools::make as late; } }
         import!();",
        "fn f() {}",
    );
}

#[test]
fn a_crate_is_read_only_if_a_path_leads_to_it() {
    let namesakes = "mod a { mod lib {} use lib::*; } fn main() { let lib = 1; dbg!(lib); }";
    assert!(shaken(namesakes, "not rust (").is_ok());
    assert!(shaken("fn main() { lib::f() }", "not rust (").is_err());
}

#[test]
fn a_macro_that_never_ends_is_named() {
    let error = shaken("macro_rules! again { () => { again!(); } }\nagain!();", "");
    let error = error.err().unwrap().to_string();
    assert!(
        error.contains("0:2: the macro `again` does not end"),
        "{error}"
    );
}

#[test]
fn a_body_is_parsed_only_if_its_function_is_kept() {
    let library = "pub fn used() { inner() } fn inner() {} pub struct A; impl A { pub fn idle() { not rust } }";
    assert!(shaken("fn main() { lib::used(); lib::A; }", library).is_ok());
    assert!(shaken("fn main() { lib::A::idle() }", library).is_err());
}
