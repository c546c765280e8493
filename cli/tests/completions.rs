//! Completions, as bash itself asks for them.
#![cfg(unix)]

mod support;

use support::{Ran, Sandbox};

/// What Tab offers at the end of `line`.
fn offered(sandbox: &Sandbox, line: &str) -> Vec<String> {
    let script = r#"
        eval "$("$0" completions bash --just)"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        function=$(complete -p "$1" | sed 's/.*-F \([^ ]*\).*/\1/')
        "$function" "$1" "${!#}"
        printf '%s\n' "${COMPREPLY[@]}""#;
    let mut bash = sandbox.program("bash");
    bash.args(["-c", script, env!("CARGO_BIN_EXE_cpw")]);
    let ran = Ran::of(bash.args(line.split(' '))).exits(0);
    ran.stdout.split_whitespace().map(str::to_owned).collect()
}

#[test]
fn tab_knows_commands_problems_and_templates() {
    let workspace = Sandbox::workspace();
    for name in ["118a", "118a--gen", "118b", "2150"] {
        workspace.solution(name, "");
    }
    workspace.write("solutions/templates/mine.rs", "");

    assert_eq!(offered(&workspace, "cpw ru"), ["run"]);
    let programs = ["118a", "118a--gen", "118b"];
    assert_eq!(offered(&workspace, "cpw run 1"), programs);
    assert_eq!(offered(&workspace, "just run 2"), ["2150"]);
    assert_eq!(offered(&workspace, "cpw new x m"), ["mine", "multi"]);
    assert_eq!(offered(&workspace, "cpw bundle 2150 --judge k"), ["kattis"]);
    assert_eq!(offered(&workspace, "cpw new 1"), [""; 0]);
    assert_eq!(offered(&Sandbox::empty(), "cpw run 1"), [""; 0]);
}
