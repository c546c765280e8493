use super::shaken;
use crate::ids::SOLUTION;
use crate::tree::Kind;

/// Holds the names of what is kept of the library, in its order, against `expected`.
#[track_caller]
fn check(main: &str, library: &str, expected: &str) {
    let (tree, kept) = shaken(&format!("fn main() {{ {main} }}"), library).unwrap();
    let defs = tree
        .ids()
        .filter(|&def| kept.has(def) && tree.crate_of(def) != SOLUTION);
    let names = defs.skip(1).map(|def| match tree[def].kind {
        Kind::Impl => "impl",
        Kind::Rule(_) => "rule",
        Kind::Call(_) if kept.written.contains(&def) => "call",
        _ => &tree[def].name,
    });
    assert_eq!(
        Vec::from_iter(names.filter(|&name| name != "_")).join(" "),
        expected
    );
}

#[test]
fn a_variable_hides_a_function_but_not_a_constant() {
    check(
        "lib::f(1)",
        "pub fn f(g: u8) { g; let C = 2; } fn g() {} const C: u8 = 0;",
        "f C",
    );
}

#[test]
fn an_impl_needs_both_its_trait_and_its_type() {
    check(
        "lib::f::<lib::A>()",
        "pub fn f<T: Used>() {} pub struct A; struct B; trait Used {} trait Idle {}
         impl Used for A {} impl Used for B {} impl Idle for A {}",
        "f A Used impl",
    );
}

#[test]
fn a_method_is_matched_by_name_and_arity() {
    check(
        "lib::A.get(1); lib::B;",
        "pub struct A; impl A { pub fn get(&self, _: u8) {} pub fn set(&self, _: u8) {} }
         pub struct B; impl B { pub fn get(&self) {} }",
        "A impl get B",
    );
}

#[test]
fn a_dyn_trait_keeps_the_methods_of_its_vtable() {
    check(
        "let _: &dyn lib::Sub;",
        "pub trait Base { fn a(&self); } pub trait Sub: Base { fn b(&self); fn c() where Self: Sized; }",
        "Base a Sub b",
    );
}

#[test]
fn only_the_rules_that_fired_are_kept() {
    check(
        "lib::m!(b);",
        "#[macro_export] macro_rules! m { (a) => { $crate::a() }; (b) => { $crate::b() } }
         pub fn a() {} pub fn b() {}",
        "m rule b",
    );
}

#[test]
fn a_librarys_call_stays_where_that_is_shorter() {
    let library = |types: &str| {
        format!(
            "pub trait T {{}} macro_rules! all {{ ($($t:ty)*) => {{ $(impl T for $t {{}})* }} }} all!({types});"
        )
    };
    check("use lib::T;", &library("u8"), "T impl");
    let expected = format!("T all rule call{}", " impl".repeat(12));
    let types = "u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize";
    check("use lib::T;", &library(types), &expected);
}

#[test]
fn a_call_in_an_anonymous_constant_stays_where_that_is_shorter() {
    let library = "pub trait T {} macro_rules! all { ($($t:ty)*) => { $(impl T for $t {})* } }
        const _: () = { all!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize); };";
    check(
        "use lib::T;",
        library,
        &format!("T all rule call{}", " impl".repeat(12)),
    );
}
