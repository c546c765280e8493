//! What differs in every bundle, and is no behaviour. Each excuse has its limit.

use cpw_bundler::SameCode;

use crate::package::Package;

const MAIN: &str = "fn main() { println!(\"{}\", aid::run(std::env::args().count())); }";

#[test]
fn places_of_panics_quoted_conditions_and_type_hashes_may_differ() {
    let library = r#"
        use std::any::Any;
        pub const LIMIT: usize = 9;
        struct Token;
        pub fn run(n: usize) -> usize {
            assert!(n < crate::LIMIT);
            assert_ne!(n, 5, "five");
            assert!(n != 6, "no {} for {n}", std::any::type_name::<Token>());
            let any: Box<dyn Any> = Box::new(Token);
            let words = vec![String::from("shared with std")];
            [1, 2][n] + usize::from(any.is::<Token>()) + words[0].len() + Some(n).unwrap()
        }"#;
    let package = Package::new(MAIN, library, [2021; 3]);
    let bundle = package.bundle();
    assert_eq!(bundle.same_code, SameCode::Yes);
    assert!(bundle.warnings.is_empty(), "{:?}", bundle.warnings);
    for (from, to) in [("n < ", "n <= "), ("\"five\"", "\"four\"")] {
        assert!(bundle.text.contains(from));
        assert_eq!(
            package.differences(&bundle.text.replace(from, to)),
            ["aid::run"]
        );
    }
}

#[test]
fn a_name_that_is_printed_before_a_panic_may_not() {
    let library = r#"struct Token;
        pub fn run(_: usize) -> u8 { println!("{}", std::any::type_name::<Token>()); panic!() }"#;
    let package = Package::new(MAIN, library, [2021; 3]);
    assert_eq!(package.differences(&package.bundle().text), ["aid::run"]);
}

#[test]
fn a_name_that_the_program_prints_may_not() {
    let library =
        "struct Token;\n\npub fn run(_: usize) -> &'static str { std::any::type_name::<Token>() }";
    let package = Package::new(MAIN, library, [2021; 3]);
    let bundle = package.bundle();
    assert_ne!(
        package.output_of(&bundle.text),
        package.output_under_cargo()
    );
    let SameCode::No(differences) = bundle.same_code else {
        panic!("{:?}", bundle.same_code);
    };
    assert_eq!(
        (&*differences[0].function, differences[0].line),
        ("aid::run", 3)
    );
    assert!(differences[0].file.ends_with("aid/src/lib.rs"));
}
