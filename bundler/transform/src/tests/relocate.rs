use super::{normal, shaken};
use crate::emit::Layout;
use crate::relocate::relocate;

fn relocated(solution: &str, library: &str) -> Layout {
    let (tree, kept) = shaken(solution, library).unwrap();
    relocate(&tree, &kept)
}

#[track_caller]
fn check_library(solution: &str, library: &str, expected: &str) {
    let found = &relocated(solution, library).libraries[0].1;
    let expected = format!("#[allow(warnings)] pub mod lib {{ {expected} }}");
    assert_eq!(normal(found), normal(&expected), "{found}");
}

#[test]
fn a_crates_root_and_its_privacy_move_with_it() {
    check_library(
        "use lib::f;",
        "#![no_std] #[must_use] pub fn f() -> u8 { crate::N } pub(crate) const N: u8 = 1;",
        "pub fn f() -> u8 { crate::lib::N } pub(in crate::lib) const N: u8 = 1;",
    );
}

#[test]
fn an_exported_macro_is_renamed_and_imported_under_its_own_name() {
    check_library(
        "fn main() { lib::m!() }",
        "#[macro_export] macro_rules! m { () => { $crate::f() } } pub fn f() {}",
        "pub use crate::__lib_m as m;
         #[macro_export] macro_rules! __lib_m { () => { crate::lib::f() }; } pub fn f() {}",
    );
}

#[test]
fn the_solutions_macros_capture_no_call_of_a_library() {
    check_library(
        "macro_rules! println { () => {} } use lib::f;",
        "pub fn f() { println!(); }",
        "pub fn f() { ::std::println!(); }",
    );
}

#[test]
fn the_solution_changes_only_where_it_must() {
    let solution = "use lib::f; // one\nmod a {\n    fn g() { lib::f(); lib::m!(); }\n}\n";
    let library = "pub fn f() {} #[macro_export] macro_rules! m { () => {} }";
    let expected = "use lib::f; // one\nmod a {\n    fn g() { crate::lib::f(); lib::m!(); }\n\
        #[allow(unused_imports)] use crate::lib; }\n";
    assert_eq!(relocated(solution, library).solution, expected);
}

#[test]
fn an_expanded_call_keeps_its_lines_and_comments() {
    let library = "#[macro_export] macro_rules! at { ($e:expr) => { (module_path!(), $e) } }";
    let solution = "const A: (&str, u8) = lib::at!(\n    1 // one\n    + 2\n);\n";
    let expected = "#![allow(unused, nonstandard_style)] \
        const A: (&str, u8) = (\"main\",\n    1 // one\n    + 2)\n;\n";
    assert_eq!(relocated(solution, library).solution, expected);
}
