//! Code whose meaning depends on its edition, bundled for another. cargo's build is the oracle.

use cpw_bundler::SameCode;

use crate::package::Package;

const LOUD: &str = r#"
pub struct Loud(pub u8);
impl Loud { pub fn get(&self) -> Option<u8> { self.0.checked_sub(5) } }
impl Drop for Loud { fn drop(&mut self) { println!("dropped {}", self.0); } }
"#;

const IF_LETS: &str = r#"
pub fn run() {
    let memo = std::cell::RefCell::new(None::<u8>);
    if let Some(n) = *memo.borrow() { println!("{n}") } else { println!("{}", memo.try_borrow_mut().is_ok()) }
    for n in 0..8 {
        let value = if let Some(0 | 1) = Loud(n).get() {
            if n == 6 { continue; }
            1
        } // Between the branches.
        else if let Some(rest @ 2..=3) = Loud(n + 4).get() {
            if let None = Loud(rest).get() { rest } else { 0 }
        } else {
            println!("neither");
            if n == 4 { continue } else { 2 }
        };
        println!("{value}");
    }
    if let Some(n) = Loud(9).get() { println!("{n}") } else { return };
}
"#;

const CALLS_AID: &str = "fn main() { aid::run(); }";

#[track_caller]
fn keeps_its_meaning(package: &Package) -> String {
    let bundle = package.bundle();
    let text = bundle.text;
    assert_eq!(
        package.output_of(&text),
        package.output_under_cargo(),
        "{text}"
    );
    assert_eq!(bundle.same_code, SameCode::Yes, "{text}");
    assert!(bundle.warnings.is_empty(), "{:?}", bundle.warnings);
    text
}

#[test]
fn if_let_else_keeps_its_meaning_in_a_library() {
    for (written, other) in [(2021, 2024), (2024, 2021), (2018, 2024)] {
        let library = [LOUD, IF_LETS].concat();
        keeps_its_meaning(&Package::new(CALLS_AID, &library, [other, written, other]));
    }
}

#[test]
fn if_let_else_keeps_its_meaning_and_its_lines_in_the_solution() {
    let main = format!("{LOUD}{IF_LETS}fn main() {{ run(); println!(\"{{}}\", line!()); }}");
    let as_saved_on_windows = format!("\u{feff}{}", main.replace('\n', "\r\n"));
    for (written, other) in [(2021, 2024), (2024, 2021)] {
        for main in [&main, &as_saved_on_windows] {
            let text = keeps_its_meaning(&Package::new(main, "", [written, written, other]));
            assert!(text.contains("// Between the branches."));
        }
    }
}

#[test]
fn a_solution_that_means_the_same_in_both_stays_as_written() {
    let main = "fn main() {\n    let all = vec![1];\n    if let Some(n) = all.iter().max() { println!(\"{n}\") } else { println!() }\n}\n";
    for (written, other) in [(2021, 2024), (2024, 2021)] {
        assert!(
            keeps_its_meaning(&Package::new(main, "", [written, written, other])).starts_with(main)
        );
    }
}

#[test]
fn a_last_temporary_that_is_dropped_in_another_order_is_a_difference() {
    for body in [
        "let _local = Loud(1); Loud(2).get().is_some()",
        "let _local = Loud(1); Loud(2).0 > 0",
        "let _local: Box<dyn Send> = Box::new(Loud(1)); vec![Loud(2)].is_empty()",
    ] {
        let library = format!("{LOUD}fn last() -> bool {{ {body} }}\npub fn run() {{ last(); }}");
        for (written, other) in [(2021, 2024), (2024, 2021)] {
            let package = Package::new(CALLS_AID, &library, [other, written, other]);
            let bundle = package.bundle();
            assert_ne!(
                package.output_of(&bundle.text),
                package.output_under_cargo()
            );
            assert_eq!(package.differences(&bundle.text), ["aid::last"], "{body}");
            assert_ne!(bundle.same_code, SameCode::Yes);
        }
    }
}

#[test]
fn a_last_temporary_that_only_frees_memory_is_none() {
    let body =
        "let _local = Loud(1); let all = vec![1]; all.clone().len() + format!(\"{all:?}\").len()";
    let library = format!(
        "{LOUD}fn last() -> usize {{ {body} }}\npub fn run() {{ println!(\"{{}}\", last()); }}"
    );
    for (written, other) in [(2021, 2024), (2024, 2021)] {
        keeps_its_meaning(&Package::new(CALLS_AID, &library, [other, written, other]));
    }
}

#[test]
fn a_library_whose_unused_code_needs_its_edition_is_still_compared() {
    let library = r#"
        static CALLS: std::sync::atomic::AtomicU8 = std::sync::atomic::AtomicU8::new(0);
        pub fn count() -> u8 { CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) }
        pub fn last() -> usize { let all = vec![count(), 41]; format!("{all:?}").len() }
        pub fn unused() { if let Some(n) = Some(1) && n > 0 {} }"#;
    let main = r#"
        fn last() -> usize { let all = vec![aid::count()]; format!("{all:?}").len() + aid::last() }
        fn main() { println!("{}", last()); }"#;
    let package = Package::new(main, library, [2021, 2024, 2021]);
    let text = keeps_its_meaning(&package);
    assert_eq!(
        package.differences(&text.replace("41", "42")),
        ["aid::last"]
    );
}

#[test]
fn panics_and_closures_of_2018_raise_no_alarm() {
    let library = r#"
        struct Pair { left: u8, right: String }
        pub fn run() {
            let pair = Pair { left: 1, right: "right".into() };
            let show = || println!("{}", pair.left);
            show();
            if pair.right.is_empty() { panic!("no {braces}") }
            println!("{:?}", [1, 2].into_iter().copied().max());
        }"#;
    for edition in [2021, 2024] {
        keeps_its_meaning(&Package::new(CALLS_AID, library, [edition, 2018, edition]));
    }
}

#[test]
fn a_macro_fires_the_rule_of_its_own_edition() {
    let library = r#"
        #[macro_export]
        macro_rules! expression { ($it:expr) => { 1 }; ($($rest:tt)*) => { 2 } }
        #[macro_export]
        macro_rules! pattern { ($it:pat) => { 3 }; ($($rest:tt)*) => { 4 } }
        pub fn last() -> usize {
            let pair = (vec![expression!(_)], pattern!(1 | 2));
            (|| format!("{:?}", pair.0))().len() + pair.1
        }"#;
    let main = r#"fn main() {
        let rules = [aid::expression!(_), aid::expression!(a b), aid::pattern!(1 | 2)];
        println!("{rules:?} {}", aid::last());
    }"#;
    for edition in [2018, 2024] {
        keeps_its_meaning(&Package::new(main, library, [2021, edition, 2021]));
    }
}

const MACROS_OF_2024: &str = "
#[macro_export]
macro_rules! rule { ($e:expr) => { 1 }; ($($rest:tt)*) => { 2 } }
#[macro_export]
macro_rules! length { ($e:expr) => { { let digits = $e; digits.to_string().len() } } }";

/// `main` frees its temporaries by the rules of two editions, and `aid` means something else in 2021.
#[test]
fn a_function_may_mix_editions() {
    let main = r#"fn main() {
        let sum = { let digits = 7; i32::to_string(&digits).len() } + 1;
        println!("{sum} {} {}", aid::length!(12) + sum, aid::rule!(_));
    }"#;
    keeps_its_meaning(&Package::new(main, MACROS_OF_2024, [2021, 2024, 2021]));
}

/// As above, with an `if let` and a name that `main` could not keep in edition 2024.
#[test]
fn a_function_that_mixes_editions_may_need_its_own() {
    let main = r#"fn main() {
        let memo = std::cell::RefCell::new(None::<bool>);
        let gen = if let Some(is) = *memo.borrow() { is } else { memo.try_borrow_mut().is_ok() };
        let sum = { let digits = 7; i32::to_string(&digits).len() } + 1;
        println!("{gen} {sum} {} {}", aid::length!(12) + sum, aid::rule!(_));
    }"#;
    keeps_its_meaning(&Package::new(main, MACROS_OF_2024, [2021, 2024, 2021]));
}

#[test]
fn a_guard_may_move_past_what_cannot_see_it() {
    let library = r#"pub fn run() {
        let cell = std::cell::RefCell::new(vec![1]);
        let mut total = { cell.borrow().len() } + 1;
        for _ in 0..3 { total += { cell.borrow().len() }; }
        println!("{}", total + 1);
    }"#;
    let mut package = Package::new(CALLS_AID, library, [2024, 2021, 2024]);
    // Without a judge's `-O`, each `+` may panic, and so is a branch.
    package.request.judge.flags = None;
    keeps_its_meaning(&package);
}
