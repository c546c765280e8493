//! What is tried when the smallest bundle fails its check.

use cpw_bundler::{Bundle, SameCode};

use crate::package::Package;

const MAIN: &str = "fn main() { aid::Tool.run(); }";

/// `lines` of code go above a constant that compiles only from line 40 on. So the bundle compiles
/// only if it keeps them.
fn library(lines: &str) -> String {
    format!(
        "pub struct Tool; {lines}
        const LOW: () = assert!(std::panic::Location::caller().line() >= 40);
        impl Tool {{ pub fn run(&self) {{ LOW; work() }} }}"
    )
}

fn spare_functions() -> String {
    (0..40)
        .map(|n| format!("pub fn spare{n}() {{}}\n"))
        .collect()
}

#[track_caller]
fn passes_with_note(package: &Package, note: &str) -> Bundle {
    let bundle = package.bundle();
    assert_eq!(bundle.same_code, SameCode::Yes, "{}", bundle.text);
    assert!(
        matches!(&bundle.notes[..], [only] if only.contains(note)),
        "{:?}",
        bundle.notes
    );
    bundle
}

#[test]
fn whole_types_are_kept() {
    let lines = format!(
        "fn work() {{}} fn idle() {{}} impl Tool {{ {} }}",
        spare_functions()
    );
    let package = Package::new(MAIN, &library(&lines), [2021; 3]);
    assert!(
        !passes_with_note(&package, "keeps whole types")
            .text
            .contains("idle")
    );
}

#[test]
fn whole_crates_are_kept() {
    let lines = format!("fn work() {{}} {}", spare_functions());
    passes_with_note(
        &Package::new(MAIN, &library(&lines), [2021; 3]),
        "keeps whole crates",
    );
}

#[test]
fn an_offered_crate_is_carried() {
    let main = "fn main() { aid::Tool.run(); fastrand::Rng::with_seed(1).u64(..9); }";
    let mut package = Package::new(
        main,
        &library(&format!("fn work() {{}}{}", "\n".repeat(40))),
        [2021; 3],
    );
    // Crates stand in the order of their packages' names.
    package.edit("aid/Cargo.toml", "'aid'", "'tools'");
    package.edit(
        "Cargo.toml",
        "path = 'aid' }",
        "path = 'aid', package = 'tools' }\nfastrand = '2'",
    );
    package.request.judge = toml::from_str("flags = []\ncrates.fastrand = '2'").unwrap();
    passes_with_note(&package, "carries the offered crates");
}

#[test]
fn another_edition_is_tried() {
    let chain = "pub fn run() { if let Some(n) = Some(1) && n > 0 {} }";
    let guard = "pub fn run() { let cell = std::cell::RefCell::new(1);
        match { *cell.borrow() } { 0 => {} _ => *cell.borrow_mut() = 2 }; }";
    for (library, note) in [
        (chain, "did not compile in"),
        (guard, "was not the same code in"),
    ] {
        let mut package = Package::new("fn main() { aid::run(); }", library, [2021, 2024, 2021]);
        package.request.judge.other_editions = vec![cpw_bundler::Edition::E2024];
        assert_eq!(passes_with_note(&package, note).edition, 2024);
    }
}
