//! What `bundle` writes, what it leaves alone, and what it does not check twice.

mod support;

use std::fs;

use support::Sandbox;

fn with_problem(name: &str, source: &str) -> Sandbox {
    let workspace = Sandbox::small_workspace();
    workspace.solution(name, source);
    workspace.case(name, "1", "", "7");
    workspace
}

const RIGHT: &str = "fn main() { println!(\"7\"); }\n";

#[test]
fn a_chosen_file_is_replaced_only_if_it_is_empty_or_an_unedited_bundle() {
    let workspace = with_problem("p", RIGHT);
    let write_to = |path| workspace.cpw(&["bundle", "p", "--no-check", "-o", path]);
    workspace.write("out.rs", "");
    write_to("out.rs").exits(0);
    let bundle = workspace.read("out.rs");
    workspace.write("out.rs", bundle.replace('\n', "\r\n"));
    write_to("out.rs").exits(0);

    workspace.write("out.rs", bundle.replace('7', "8"));
    workspace.write("notes.txt", b"\xff mine");
    for path in [
        "out.rs",
        "notes.txt",
        "Cargo.toml",
        "solutions/src/bin/p.rs",
        "testcases/p/1.out",
    ] {
        let before = fs::read(workspace.path(path)).unwrap();
        write_to(path).exits(2).complains("is not replaced");
        assert_eq!(fs::read(workspace.path(path)).unwrap(), before);
    }
}

#[test]
fn each_edited_bundle_is_kept_whether_the_next_passes_or_fails() {
    let workspace = with_problem("p", RIGHT);
    for (source, kept) in [(RIGHT, "p.rs"), ("fn main() { broken }", "p.2.rs")] {
        workspace.cpw(&["bundle", "p", "--no-check"]).exits(0);
        let edited = workspace.read("bundles/p.rs") + "// tuned for " + kept;
        workspace.write("bundles/p.rs", &edited);
        workspace.solution("p", source);
        workspace.cpw(&["bundle", "p"]).complains("is kept as");
        assert_eq!(workspace.read(format!("bundles/edited/{kept}")), edited);
    }
    assert!(!workspace.path("bundles/p.rs").exists());
    assert!(workspace.read("bundles/edited/p.rs").ends_with("for p.rs"));
}

#[test]
fn a_check_is_reused_until_one_of_its_inputs_changes() {
    let workspace = with_problem("p", "");
    let log = workspace.write("runs", "");
    let source = format!(
        "use std::io::Write;
        fn main() {{
            let mut log = std::fs::File::options().append(true).open({log:?}).unwrap();
            write!(log, \"x\").unwrap();
            println!(\"{{}}\", cplib::ANSWER);
        }}"
    );
    workspace.solution("p", &source);
    workspace.write("lib/src/lib.rs", "pub const ANSWER: u8 = 7;");
    let bundle = || workspace.cpw(&["bundle", "p", "--json"]);
    let runs_of_a_ready_bundle = || {
        let before = workspace.read("runs").len();
        assert_eq!(bundle().exits(0).json()["ready"], true);
        workspace.read("runs").len() - before
    };
    assert_eq!(runs_of_a_ready_bundle(), 1);
    assert_eq!(runs_of_a_ready_bundle(), 0);

    for (path, wrong, right) in [
        (
            "lib/src/lib.rs",
            "pub const ANSWER: u8 = 8;",
            "pub const ANSWER: u8 = 7;",
        ),
        ("testcases/p/1.out", "8", "7"),
        ("testcases/p/problem.toml", "judge = 'nowhere'", ""),
    ] {
        workspace.write(path, wrong);
        assert_eq!(bundle().json()["ready"], false, "{path}");
        workspace.write(path, right);
        runs_of_a_ready_bundle();
    }
    workspace.case("p", "2", "", "9");
    bundle().exits(1);
}

#[test]
fn a_judges_limit_is_counted_as_its_form_sends_it() {
    let workspace = with_problem("p", RIGHT);
    let fits = |judge, line_length: usize, lines: usize| {
        let comment = format!("//{}\n", "x".repeat(line_length - 3));
        workspace.solution("p", &(RIGHT.to_owned() + &comment.repeat(lines)));
        workspace
            .cpw(&["bundle", "p", "--no-check", "--judge", judge])
            .code
            == Some(0)
    };
    assert!(fits("kattis", 1000, 130) && !fits("kattis", 1000, 132));
    assert!(fits("dmoj", 640, 100) && !fits("dmoj", 40, 1600));
}

#[test]
fn a_name_like_codeforces_is_held_to_its_limit() {
    let large = format!("{RIGHT}//{}", "x".repeat(70_000));
    let workspace = with_problem("1700a", &large);
    let bundle = || workspace.cpw(&["bundle", "1700a", "--no-check"]);
    bundle()
        .exits(1)
        .complains("is for codeforces")
        .complains("65535");
    workspace.write("testcases/1700a/problem.toml", "judge = 'none'");
    bundle().exits(0).complains("more than Codeforces takes");
}

#[test]
fn a_guessed_version_is_named_until_the_user_gives_it() {
    let workspace = with_problem("p", RIGHT);
    let notes = || {
        workspace
            .cpw(&["bundle", "p", "--no-check", "--judge=dmoj"])
            .exits(0)
            .stderr
    };
    assert!(notes().contains("1.75"));
    workspace.write("judges.toml", "[DMOJ]\nrust = '1.90'");
    assert_eq!(notes(), "");
}

#[test]
fn a_dbg_is_pointed_out_and_stops_nothing() {
    let workspace = with_problem("p", "fn main() {\n    println!(\"{}\", dbg!(7));\n}\n");
    workspace
        .cpw(&["bundle", "p"])
        .exits(0)
        .prints("ready")
        .complains("p.rs:2: a `dbg!`");
}

#[test]
fn features_are_chosen_as_for_cargo() {
    let package = Sandbox::empty();
    package.package(
        ".",
        "app",
        "[workspace]\n[features]\ndefault = ['a']\na = []\nb = []",
    );
    package.write(
        "src/main.rs",
        "fn main() {}\nconst _: () = assert!(cfg!(feature = \"b\") && !cfg!(feature = \"a\"));",
    );
    let bundle =
        |flags: &[&str]| package.cpw(&[&["bundle", "--manifest-path=Cargo.toml"], flags].concat());
    bundle(&["--features=b"]).exits(1);
    bundle(&["--features=b", "--no-default-features"]).exits(0);
}

#[test]
fn a_wrong_key_in_cpw_toml_is_heard_of_from_any_command() {
    let workspace = with_problem("p", RIGHT);
    workspace.write("cpw.toml", "editr = 'vim'");
    workspace.cpw(&["list"]).complains("did you mean `editor`");
}
