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

#[test]
fn what_goes_only_to_stderr_or_into_a_panic_may_describe_the_source() {
    let library = r#"
        use std::any::type_name;
        struct Token;
        fn fail(place: &str) -> ! { panic!("at {place}") }
        #[track_caller]
        fn trace() { eprintln!("{}", std::panic::Location::caller()) }
        pub fn run(n: usize) -> usize {
            dbg!();
            trace();
            let (name, file) = (type_name::<Token>(), file!());
            match dbg!(n, crate::run as fn(usize) -> usize).0 {
                2 => panic!("{}", file!()),
                3 => panic!("{}:{}:{}: {:?}", file!(), line!(), column!(), file!()),
                4 => unreachable!("{} of {}", type_name::<Token>(), n.pow(2)),
                5 => fail(file!()),
                6 => n.checked_sub(7).expect(concat!(file!(), " underflows")),
                7 => n.checked_sub(8).expect(&format!("no {}", type_name::<Token>())),
                8 => n.checked_sub(9).unwrap_or_else(|| panic!("{name} in {file}")),
                _ => { assert_eq!(n, 1, "in {}", file!()); n }
            }
        }"#;
    for edition in [2018, 2021] {
        let library = library
            .replace("{place}\"", "{}\", place")
            .replace("{name} in {file}\"", "{} in {}\", name, file");
        let package = Package::new(MAIN, &library, [2021, edition, 2021]);
        assert_eq!(package.bundle().same_code, SameCode::Yes);
    }
}

#[test]
fn a_file_or_a_place_that_the_program_can_read_may_not() {
    let library = r#"
        fn printed() { println!("{}", file!()) }
        fn measured() -> usize { let file = file!(); eprintln!("{file}"); file.len() }
        fn unwrapped() -> &'static str { Some(file!()).expect("it is there") }
        #[track_caller]
        fn line() -> usize { std::panic::Location::caller().line() as usize }
        fn asks() -> usize { line() }
        fn indexes(n: usize) -> usize { vec![1, 2][n] }
        pub fn run(n: usize) -> usize { printed(); measured() + unwrapped().len() + asks() + indexes(n) }"#;
    let package = Package::new(MAIN, library, [2021; 3]);
    let expected = ["printed", "measured", "unwrapped", "asks"].map(|name| format!("aid::{name}"));
    assert_eq!(package.differences(&package.bundle().text), expected);
}

#[test]
fn a_constant_that_only_looks_like_a_place_or_a_hash_may_not() {
    let library = r#"
        static ROW: (&[u16], u64) = (&[5], 77);
        fn show(row: &(&[u16], u64)) { println!("{row:?}") }
        const FAR: &[*const u8] = &[0x5_0000_0000_u64 as _];
        pub fn run(_: usize) -> usize { show(&ROW); show(&(&[5], 88)); FAR[0] as usize }"#;
    let package = Package::new(MAIN, library, [2021; 3]);
    let text = package.bundle().text;
    for (from, to) in [("77)", "78)"), ("88)", "89)"), ("0x5_", "0x6_")] {
        assert_eq!(
            package.differences(&text.replace(from, to)),
            ["aid::run"],
            "{from}"
        );
    }
}
