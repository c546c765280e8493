//! What a request can ask for, and what a bundle says of itself.

use cpw_bundler::{Edition, Error, SameCode, is_unedited_bundle};

use crate::package::Package;

const MAIN: &str = "fn main() { println!(\"{}\", aid::run()); }";

#[test]
fn a_solution_keeps_its_edition_where_the_judge_has_it() {
    let mut package = Package::new("fn main() {}", "", [2024, 2024, 2021]);
    assert_eq!(package.unchecked().unwrap().edition, 2021);
    package.request.judge.other_editions = vec![Edition::E2024];
    assert_eq!(package.unchecked().unwrap().edition, 2024);
}

#[test]
fn features_are_chosen_as_by_cargo() {
    let main = "fn main() { println!(\"{} {}\", cfg!(feature = \"usual\"), aid::run()); }";
    let mut package = Package::new(
        main,
        "pub fn run() -> bool { cfg!(feature = \"loud\") }",
        [2021; 3],
    );
    let features = "[features]\ndefault = ['usual']\nusual = []\nloud = ['aid/loud']\n[workspace]";
    package.edit("Cargo.toml", "[workspace]", features);
    package.edit(
        "aid/Cargo.toml",
        "[package]",
        "[features]\nloud = []\n[package]",
    );
    assert_eq!(package.output_of(&package.bundle().text), "true false\n");
    (
        package.request.features,
        package.request.no_default_features,
    ) = (vec!["loud".into()], true);
    let bundle = package.bundle();
    assert_eq!(bundle.same_code, SameCode::Yes);
    assert_eq!(package.output_of(&bundle.text), "false true\n");
}

#[test]
fn a_bundle_lists_all_that_it_was_made_from() {
    let library = "mod inner; pub fn run() -> bool { option_env!(\"MOOD\").is_some() }
        pub fn unused() -> &'static str { include_str!(\"notes.txt\") }";
    let package = Package::new(MAIN, library, [2021; 3]);
    package.write("aid/src/inner.rs", "");
    package.write("aid/src/notes.txt", "");
    // The second bundle finds every build cached.
    for bundle in [package.bundle(), package.bundle()] {
        let paths = "src/main.rs Cargo.toml Cargo.lock .cargo/config.toml aid/Cargo.toml aid/build.rs \
            aid/src/lib.rs aid/src/inner.rs aid/src/inner/mod.rs aid/src/notes.txt";
        for path in paths.split(' ') {
            assert!(
                bundle.files.iter().any(|file| file.ends_with(path)),
                "{path}"
            );
        }
        assert!(bundle.variables.contains(&"MOOD".to_owned()));
        assert!(!bundle.has_unknown_inputs && is_unedited_bundle(&bundle.text));
    }
    package.write("aid/build.rs", "fn main() {}");
    assert!(package.unchecked().unwrap().has_unknown_inputs);
}

#[test]
fn only_a_plain_dbg_in_the_solution_is_pointed_out() {
    let main =
        "fn main() {\n#[cfg(debug_assertions)] dbg!(1);\nprintln!(\"{}\", dbg!(aid::run()));\n}";
    let package = Package::new(main, "pub fn run() -> u8 { dbg!(2) }", [2021; 3]);
    let places = package.unchecked().unwrap().debug_prints;
    assert!(
        matches!(&places[..], [only] if only.line == 3 && only.path.ends_with("src/main.rs")),
        "{places:?}"
    );
}

#[test]
fn a_local_path_is_refused_only_in_kept_code() {
    let library =
        "pub fn run() -> u8 { 1 }\npub fn home() -> &'static str { env!(\"CARGO_MANIFEST_DIR\") }";
    let package = Package::new(MAIN, library, [2021; 3]);
    package.unchecked().unwrap();
    package.edit("src/main.rs", "run", "home");
    assert!(
        matches!(package.unchecked(), Err(Error::Unbundlable { place, .. }) if place.line == 2)
    );
}

#[test]
fn a_guess_gets_a_note_and_a_heavy_crate_its_advice() {
    let mut package = Package::new(MAIN, "pub fn run() -> u8 { 1 }", [2021; 3]);
    package.request.judge = toml::from_str("rust = '1.75'\nguessed = ['rust']").unwrap();
    assert!(package.unchecked().unwrap().notes[0].ends_with("assumes Rust 1.75"));
    package.request.judge.max_bytes = Some(10);
    package.request.size_advice = [("aid", "write less"), ("other", "wrong")]
        .map(|(name, text)| (name.into(), text.into()))
        .into();
    assert!(
        matches!(package.unchecked(), Err(Error::TooLarge(why)) if why.contains("write less") && !why.contains("wrong"))
    );
}
