//! `cpw new` and its templates.

mod support;

use support::{Ran, Sandbox};

#[test]
fn every_shipped_template_compiles_and_no_manifest_changes() {
    let workspace = Sandbox::workspace();
    let manifest = workspace.read("solutions/Cargo.toml");
    workspace.cpw(&["new", "2150"]).exits(0).prints("2150.rs");
    workspace.cpw(&["new", "1091h", "multi"]).exits(0);
    workspace.cpw(&["new", "задача", "files"]).exits(0);
    let interactive = ["new", "abc300-f", "--template", "interactive"];
    workspace.cpw(&interactive).exits(0);

    assert!(workspace.path("testcases/abc300-f").is_dir());
    assert_eq!(workspace.read("solutions/Cargo.toml"), manifest);
    let check = ["check", "--bins", "--package=solutions"];
    Ran::of(workspace.program("cargo").args(check)).exits(0);
}

#[test]
fn the_users_templates_are_found_and_win_over_shipped_ones() {
    let workspace = Sandbox::workspace();
    workspace.write("solutions/templates/default.rs", "\u{feff}// mine\n");
    workspace.write("solutions/templates/graph.rs", "// graph\n");
    workspace.cpw(&["new", "a"]).exits(0);
    workspace.cpw(&["new", "b", "Graph.rs"]).exits(0);
    assert_eq!(workspace.read("solutions/src/bin/a.rs"), "// mine\n");
    assert_eq!(workspace.read("solutions/src/bin/b.rs"), "// graph\n");
}

#[test]
fn nothing_is_overwritten_in_any_letter_case() {
    let workspace = Sandbox::workspace();
    workspace.solution("1091h", "// hours of work");
    for name in ["1091h", "1091H"] {
        let refused = workspace.cpw(&["new", name]).exits(2);
        refused.complains("1091h.rs exists already");
    }
    let kept = workspace.read("solutions/src/bin/1091h.rs");
    assert_eq!(kept, "// hours of work");

    workspace.case("b", "1", "in", "out");
    workspace.cpw(&["new", "b"]).exits(0);
    assert_eq!(workspace.read("testcases/b/1.out"), "out");
}

#[test]
fn a_refusal_gives_its_reason_and_leaves_nothing_behind() {
    let workspace = Sandbox::workspace();
    for (args, reason) in [
        (&["new", "../a"][..], "it is a path"),
        (&["new", "a b"], "cargo takes no ' '"),
        (&["new", "a--b"], "marks a side program"),
        (&["new", "a", "mutli"], "did you mean `multi`?"),
        (&["new", "a", "../Cargo"], "no template named"),
    ] {
        workspace.cpw(args).exits(2).complains(reason);
    }
    assert!(!workspace.path("testcases").exists());
    assert!(!workspace.path("solutions/src").exists());
}
