//! The solution templates stay right under the habits that contestants bring to them.

mod support;

use support::Sandbox;

/// Starts a solution from `template`, with `body` in place of its line `replaced`.
fn edited(template: &str, imports: &str, replaced: &str, body: &str) -> Sandbox {
    let workspace = Sandbox::workspace();
    workspace
        .cpw(&["new", "a", "--template", template])
        .exits(0);
    let source = workspace.read("solutions/src/bin/a.rs");
    assert!(source.contains(replaced), "{source}");
    workspace.solution("a", &(imports.to_owned() + &source.replace(replaced, body)));
    workspace
}

const ANSWER: &str = "outln!(a.iter().sum::<i64>());";
const MIXED: &str = r#"
    print!("{n}:"); out!("", a); println!(); outln!(read!(u8)); println!("end");
    if n == 2 { out!("bye"); std::process::exit(0); }"#;

#[test]
fn println_either_input_macro_and_process_exit_lose_and_reorder_nothing() {
    for imports in ["", "use proconio::input;\n"] {
        for (template, input, expected) in [
            ("default", "2 5 6 7", "2: 5 6\n7\nend\nbye"),
            (
                "multi",
                "3\n1 4 9\n2 5 6 7\n",
                "1: 4\n9\nend\n2: 5 6\n7\nend\nbye",
            ),
        ] {
            let workspace = edited(template, imports, ANSWER, MIXED);
            let ran = workspace.cpw_with_input(&["run", "a"], input).exits(0);
            assert_eq!(ran.stdout, expected, "{template} {imports}");
        }
    }
}

#[test]
fn the_interactive_template_sends_each_question_with_either_input_macro() {
    for imports in ["", "use proconio::input;\n"] {
        let ending = r#"print!("! "); out!(low); std::process::exit(0);"#;
        let workspace = edited("interactive", imports, r#"outln!("!", low);"#, ending);
        workspace.solution(
            "a--interactor",
            r#"fn main() {
                println!("100");
                for line in std::io::stdin().lines().map(Result::unwrap) {
                    match line.strip_prefix("? ") {
                        Some(guess) => println!("{}", if 37 < guess.parse().unwrap() { "<" } else { ">=" }),
                        None => std::process::exit(i32::from(line != "! 37")),
                    }
                }
                std::process::exit(1);
            }"#,
        );
        workspace.case("a", "1", "", "");
        let judged = workspace
            .cpw(&["test", "a", "--json", "--time-limit", "20"])
            .exits(0);
        assert_eq!(judged.json()["problems"][0]["cases"][0]["verdict"], "AC");
    }
}

#[test]
fn buffering_without_cplibs_println_does_not_compile() {
    let workspace = edited("default", "", "#[macro_use]", "");
    let ran = workspace.cpw(&["run", "a"]).exits(1);
    ran.complains("add `use cplib::println;`");
}

#[test]
fn a_second_reader_is_named() {
    let body = "proconio::input! { m: u8 } outln!(m); buffer_output!();";
    let workspace = edited("default", "", "buffer_output!();", body);
    let ran = workspace.cpw_with_input(&["run", "a"], "1\n1 1\n").exits(1);
    ran.complains("is proconio reading too?");
}

#[test]
fn ac_librarys_modular_integers_are_read_and_written() {
    let body = "type M = ac_library::ModInt998244353; ac_library::ModInt::set_modulus(7);
        input! { b: [M; n], c: ac_library::ModInt } outln!(a, ac_library::convolution(&b, &b), c);";
    let workspace = edited("default", "", ANSWER, body);
    let ran = workspace.cpw_with_input(&["run", "a"], "2  5 6  -1 2  10");
    assert_eq!(ran.exits(0).stdout, "5 6 1 998244349 4 3\n");
}

#[test]
fn the_untouched_template_bundles_small() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "a"]).exits(0);
    let arguments = ["bundle", "a", "--judge=codeforces", "--no-check", "--json"];
    let bytes = workspace.cpw(&arguments).exits(0).json()["bytes"].as_u64();
    assert!(bytes.unwrap() <= 12_000, "{bytes:?}");
}
