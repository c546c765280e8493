//! Abridging a bundle to what rustc generates.

mod support;

use support::{Ran, Sandbox};

/// Names alone keep every `area`, and all that those call.
const LIBRARY: &str = r#"
pub trait Shape: std::fmt::Debug + Clone {
    fn area(&self) -> u64;
    fn corners(&self) -> u64;
    fn describe(&self) -> String { format!("{self:?} {}", self.corners()) }
}
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Square(pub u64);
impl Shape for Square {
    fn area(&self) -> u64 { self.0 * self.0 * unit() }
    fn corners(&self) -> u64 { 4 }
}
impl Drop for Square {
    fn drop(&mut self) { println!("dropped") }
}
impl Shape for u8 {
    fn area(&self) -> u64 { NEVER_RUN.len() as u64 }
    fn corners(&self) -> u64 { 0 }
}
const NEVER_RUN: &str = "BALLAST";

#[cfg(not(windows))]
fn unit() -> u64 { if cfg!(target_endian = "big") { on_big_endian() } else { 1 } }
#[cfg(windows)]
fn unit() -> u64 { 7u16.area() }
impl Shape for u16 {
    fn area(&self) -> u64 { "only on Windows".len() as u64 / 15 }
    fn corners(&self) -> u64 { 0 }
}
fn on_big_endian() -> u64 { "only on big endian".parse().unwrap_or(1) }

pub fn total<S: Shape>(shapes: &[S]) -> u64 { shapes.iter().map(S::area).sum() }
pub struct Report<S>(pub S);
impl<S: Shape> Report<S> {
    pub fn len(&self) -> usize { self.0.describe().len() }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wrapped(pub u8);
impl std::ops::Deref for Wrapped {
    type Target = u8;
    fn deref(&self) -> &u8 { &self.0 }
}
"#;

const MAIN: &str = r#"// My own comment.
use aid::{Report, Square, Wrapped};
fn main() {
    let _: Option<Report<Square>> = None;
    let order = Wrapped(1).cmp(&Wrapped(2));
    println!("{} {order:?} {}", aid::total(&[Square(3)]), "ab".len());
}
"#;

fn package() -> Sandbox {
    let package = Sandbox::building();
    let manifest = |name| format!("[package]\nname = '{name}'\nedition = '2021'\n");
    let rest = "[workspace]\n[dependencies]\naid.path = 'aid'";
    package.write("Cargo.toml", manifest("app") + rest);
    package.write("src/main.rs", MAIN);
    package.write("aid/Cargo.toml", manifest("aid"));
    let ballast = "ballast ".repeat(1000);
    package.write("aid/src/lib.rs", LIBRARY.replace("BALLAST", &ballast));
    package.write(
        "judges.toml",
        "[tight]\nmax_bytes = 4000\n[tiny]\nmax_bytes = 400",
    );
    package
}

fn bundle(package: &Sandbox, flags: &[&str]) -> Ran {
    let fixed = [
        "bundle",
        "--manifest-path=Cargo.toml",
        "-o",
        "out.rs",
        "--json",
    ];
    package.cpw(&[&fixed, flags].concat())
}

fn output_of_bundle(package: &Sandbox) -> String {
    let flags = ["--edition=2021", "out.rs", "-o", "out.exe"];
    Ran::of(package.program("rustc").args(flags)).exits(0);
    Ran::of(&mut package.program(package.path("out.exe"))).stdout
}

#[test]
fn abridging_keeps_what_runs_here_or_on_another_system() {
    let package = package();
    bundle(&package, &["--no-check"]).exits(0);
    assert!(package.read("out.rs").contains("ballast"));

    for flag in ["--smallest", "--judge=tight"] {
        let ran = bundle(&package, &[flag]).exits(0);
        assert_eq!(ran.json()["same_code"], true, "{ran:?}");
        let text = package.read("out.rs");
        assert!(text.starts_with("// My own comment.\n"), "{text}");
        for kept in [
            "abridged",
            "only on Windows",
            "only on big endian",
            "\tfn area(",
        ] {
            assert!(text.contains(kept), "lacks `{kept}`:\n{text}");
        }
        for dropped in ["ballast", "describe", "Default"] {
            assert!(!text.contains(dropped), "keeps `{dropped}`:\n{text}");
        }
    }
    assert_eq!(output_of_bundle(&package), "9 Less 2\ndropped\n");

    let refused = bundle(&package, &["--judge=tiny"]).exits(1);
    refused.complains("over the judge's limit of 400");
    package.write("src/main.rs", MAIN.replace("Square(3)", "Square(true)"));
    let refused = bundle(&package, &["--judge=tight"]).exits(1);
    refused.complains("mismatched types").complains("main.rs:6");
}

/// With only the impl that has a function generated, the literal would be a `u8`.
#[test]
fn an_abridgement_that_changes_the_code_is_not_taken() {
    let package = package();
    let library = "
        pub trait Number { fn one() -> usize; }
        impl Number for u8 { fn one() -> usize { 1 } }
        impl Number for i32 { fn one() -> usize { 1 } }
        pub fn size<T: Number>(_: T) -> usize { std::mem::size_of::<T>() }";
    package.write("aid/src/lib.rs", library);
    let main = "fn main() { println!(\"{}\", <u8 as aid::Number>::one() + aid::size(1)); }";
    package.write("src/main.rs", main);
    let ran = bundle(&package, &["--smallest", "--no-check"]).exits(0);
    assert_eq!(output_of_bundle(&package), "5\n", "{ran:?}");
}

/// Without the inner `SIZE` the library still compiles, and takes the outer one.
#[test]
fn abridging_keeps_what_a_use_in_a_block_brings_in() {
    let package = package();
    let library = "
        pub const SIZE: u8 = 1;
        pub mod inner { pub const SIZE: u8 = 2; }
        pub fn size() -> u8 { use inner::*; 0u8.plus(SIZE) }
        trait Plus { fn plus(self, n: u8) -> u8; }
        impl Plus for u8 { fn plus(self, n: u8) -> u8 { self + n } }
        impl Plus for u16 { fn plus(self, _: u8) -> u8 { b\"BALLAST\"[0] } }";
    let ballast = "ballast ".repeat(100);
    package.write("aid/src/lib.rs", library.replace("BALLAST", &ballast));
    let main = "fn main() { println!(\"{} {}\", aid::SIZE, aid::size()); }";
    package.write("src/main.rs", main);
    let ran = bundle(&package, &["--smallest", "--no-check"]).exits(0);
    assert!(!package.read("out.rs").contains("ballast"), "{ran:?}");
    assert_eq!(output_of_bundle(&package), "1 2\n");
}
