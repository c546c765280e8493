//! `cpw list`.

mod support;

use support::Sandbox;

#[test]
fn each_problem_has_a_line_in_natural_order_whatever_its_state() {
    let workspace = Sandbox::workspace();
    workspace
        .cpw(&["list"])
        .exits(0)
        .complains("no problems yet");

    for name in ["10a", "9a", "9a--gen", "9a--wrong-greedy"] {
        workspace.solution(name, "fn main() {}");
    }
    workspace.case("9a", "1", "", "");
    workspace.write("testcases/9a/problem.toml", "title = \"Nine\\u001b\"");
    workspace.write("testcases/10a/problem.toml", "titel = 'Ten'");
    workspace.cpw(&["new", "b", "multi"]).exits(0);

    let listed = workspace.cpw(&["list"]).exits(0).stdout;
    let lines: Vec<_> = listed.lines().collect();
    assert_eq!(lines[0], "9a      1 case  Nine\\u{1b}  (gen, wrong-greedy)");
    assert!(lines[1].starts_with("10a") && lines[1].contains("did you mean `title`?"));
    assert_eq!(lines[2..], ["b      0 cases  (not begun)"]);

    let nine = &workspace.cpw(&["list", "--json"]).json()["problems"][0];
    assert!(nine["name"] == "9a" && nine["cases"] == 1 && nine["begun"] == true);
}
