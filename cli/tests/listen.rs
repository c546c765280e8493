//! `cpw listen`. Each test posts only to the listener that it started.

mod support;

use serde_json::{Value, json};
use support::{Listener, Ran, Sandbox, reply};

/// An ordinary problem, with some fields changed.
fn problem(changes: Value) -> Value {
    let mut problem = json!({
        "name": "B. Doubling", "group": "Codeforces - Round 9",
        "url": "https://codeforces.com/contest/9/problem/B",
        "memoryLimit": 256, "timeLimit": 1500,
        "tests": [{"input": "1\n", "output": "2\n"}, {"input": "2\n", "output": "4\n"}],
        "testType": "single", "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "b", "size": 1}, "addedNextYear": [1]
    });
    for (key, value) in changes.as_object().unwrap() {
        problem[key] = value.clone();
    }
    problem
}

fn settings(workspace: &Sandbox, name: &str) -> Value {
    toml::from_str(&workspace.read(format!("testcases/{name}/problem.toml"))).unwrap()
}

#[test]
fn a_post_becomes_a_solution_its_samples_and_its_settings() {
    let workspace = Sandbox::workspace();
    workspace.write("solutions/templates/default.rs", "fn main() {}\n");
    let printed = Listener::start(&workspace).import(&problem(json!({})));

    assert!(printed.starts_with("9b  B. Doubling  2 samples, 1.5 s, 256 MiB\n"));
    assert_eq!(
        workspace.read("solutions/src/bin/9b.rs"),
        "// B. Doubling\n// https://codeforces.com/contest/9/problem/B\n\nfn main() {}\n"
    );
    assert_eq!(workspace.read("testcases/9b/sample-2.in"), "2\n");
    assert_eq!(workspace.read("testcases/9b/sample-2.out"), "4\n");
    assert_eq!(
        settings(&workspace, "9b"),
        json!({
            "title": "B. Doubling", "contest": "Codeforces - Round 9",
            "url": "https://codeforces.com/contest/9/problem/B",
            "judge": "codeforces", "time_limit": 1.5, "memory_limit": 256
        })
    );
}

#[test]
fn each_kind_of_problem_gets_its_template_and_settings() {
    let workspace = Sandbox::workspace();
    for template in ["default", "multi", "interactive"] {
        let path = format!("solutions/templates/{template}.rs");
        workspace.write(path, format!("// from {template}"));
    }
    let listener = Listener::start(&workspace);
    let import = |name: &str, mut changes: Value| {
        changes["name"] = name.into();
        changes["url"] = "".into();
        listener.import(&problem(changes));
        let source = workspace.read(format!("solutions/src/bin/{name}.rs"));
        (source, settings(&workspace, name))
    };

    let (source, settings) = import("ask", json!({"interactive": true}));
    assert!(source.ends_with("from interactive") && settings["interactive"] == true);
    assert!(!workspace.path("testcases/ask/sample-1.in").exists());

    let file = |name| json!({"type": "file", "fileName": name});
    let files = json!({"input": file("cow.in"), "output": file("cow.out")});
    let (source, settings) = import("cow", files);
    assert!(source.contains("\"cow.in\"") && source.contains("\"cow.out\""));
    assert!(settings["input_file"] == "cow.in" && settings["output_file"] == "cow.out");

    let download = json!({"type": "regex", "pattern": "cup.*"});
    let cup = json!({"testType": "multiNumber", "input": download, "output": file("cup.txt")});
    let (source, settings) = import("cup", cup);
    assert!(source.ends_with("from multi") && settings["output_file"].is_null());

    for (name, input, output, template) in [
        ("rounds", "2\r\n1\r\n5\r\n2\r\n3 4\r\n", "5\r\n7", "multi"),
        ("sum", "2\n3\n4\n", "7\n", "default"),
        ("each", "2\n3 4\n", "6\n8\n", "default"),
        ("one", "1\n3\n", "3\n", "default"),
    ] {
        let tests = json!({"tests": [{"input": input, "output": output}]});
        assert!(import(name, tests).0.ends_with(template), "{name}");
    }

    let answer = |output| json!({"tests": [{"input": "", "output": output}]});
    assert_eq!(import("pi", answer("3.141593")).1["tolerance"], 1e-6);
    assert!(import("price", answer("3.14")).1["tolerance"].is_null());

    let (_, settings) = import("free", json!({"timeLimit": null, "memoryLimit": 0}));
    assert!(settings["time_limit"].is_null() && settings["memory_limit"].is_null());
}

#[test]
fn a_second_click_restores_whatever_is_missing() {
    let workspace = Sandbox::small_workspace();
    let listener = Listener::start(&workspace);
    let post = problem(json!({"url": "https://open.kattis.com/problems/doubling"}));
    listener.import(&post);
    assert_eq!(settings(&workspace, "doubling")["ignore_case"], true);
    let files = ["sample-1.in", "sample-2.out", "problem.toml"]
        .map(|file| format!("testcases/doubling/{file}"));
    for file in files
        .iter()
        .map(String::as_str)
        .chain(["solutions/src/bin/doubling.rs"])
    {
        let text = workspace.read(file);
        std::fs::remove_file(workspace.path(file)).unwrap();
        listener.import(&post);
        assert_eq!(workspace.read(file), text);
    }
    let count = |folder| std::fs::read_dir(workspace.path(folder)).unwrap().count();
    assert_eq!(
        ["testcases/doubling", "testcases", "solutions/src/bin"].map(count),
        [5, 1, 1]
    );
}

#[test]
fn each_problem_of_a_whole_rounds_page_gets_its_own_name_and_address() {
    let workspace = Sandbox::small_workspace();
    let listener = Listener::start(&workspace);
    let round = "https://codeforces.net/contest/9/problems?locale=en";
    for (title, url, printed) in [
        ("A. Gate", round, "9a  A. Gate  2 samples"),
        ("B1. Wall", round, "9b1  B1. Wall  2 samples"),
        (
            "A. Gate",
            "https://codeforces.com/contest/9/problem/A",
            "9a  A. Gate  already here",
        ),
    ] {
        let reply = listener.import(&problem(json!({"name": title, "url": url})));
        assert!(reply.contains(printed), "{reply}");
    }
    let wall = settings(&workspace, "9b1");
    assert_eq!(wall["url"], "https://codeforces.net/contest/9/problem/B1");
    assert_eq!(wall["judge"], "codeforces");
}

#[test]
fn the_same_problem_again_changes_nothing_that_the_user_has() {
    let workspace = Sandbox::workspace();
    let listener = Listener::start(&workspace);
    listener.import(&problem(json!({})));
    workspace.solution("9b", "// solved");
    workspace.case("9b", "sample-1", "1\r\n", "another right answer");
    workspace.case("9b", "sample-2", "mine", "too");
    let with_typo = workspace.read("testcases/9b/problem.toml") + "tolerance = = 1\n";
    workspace.write("testcases/9b/problem.toml", &with_typo);

    let archived = json!({"url": "https://codeforces.com/problemset/problem/9/B?locale=ru"});
    let printed = listener.import(&problem(archived));
    assert!(
        printed.starts_with("9b  B. Doubling  already here"),
        "{printed}"
    );
    listener.process.until("sample-1.out differs");
    assert_eq!(workspace.read("solutions/src/bin/9b.rs"), "// solved");
    let held = |file| workspace.read(format!("testcases/9b/{file}"));
    assert_eq!(held("problem.toml"), with_typo);
    assert_eq!(held("sample-1.out"), "another right answer");
    assert_eq!(held("sample-2.in"), "mine");
    assert_eq!(held("sample-3.in"), "2\n");
}

#[test]
fn different_problems_never_share_a_name() {
    let workspace = Sandbox::workspace();
    workspace.solution("Sum", "// mine");
    workspace.solution("9b", "// begun by hand");
    let listener = Listener::start(&workspace);
    for (title, url, name) in [
        ("Sum", "https://one.test/1", "sum-2"),
        ("Sum", "https://one.test/2", "sum-3"),
        ("Sum", "https://one.test/1", "sum-2"),
        ("Build", "https://one.test/3", "build-2"),
        ("B", "https://codeforces.com/contest/9/problem/B", "9b"),
        ("B", "https://open.kattis.com/problems/9-b", "9-b"),
        ("9b", "https://one.test/4", "9b-2"),
    ] {
        let printed = listener.import(&problem(json!({"name": title, "url": url})));
        assert_eq!(printed.split(' ').next(), Some(name));
    }
    assert_eq!(
        workspace.read("solutions/src/bin/9b.rs"),
        "// begun by hand"
    );
    assert_eq!(workspace.read("testcases/9b/sample-1.in"), "1\n");
}

#[test]
fn titles_and_file_names_stay_text() {
    let workspace = Sandbox::workspace();
    let listener = Listener::start(&workspace);
    let title = "../x\nnot rust */ \"\u{1b}[2J\u{202e}'''\nchecker = 'y'";
    let printed = listener.import(&problem(json!({
        "name": title, "url": "https://one.test/\nnot rust",
        "input": {"type": "file", "fileName": "../outside"},
        "output": {"type": "file", "fileName": "a\"); {b}.txt"}
    })));
    listener.process.until("../outside is no plain file name");

    assert!(!printed.contains(['\u{1b}', '\u{202e}']), "{printed:?}");
    let name = printed.split(' ').next().unwrap();
    let settings = settings(&workspace, name);
    assert_eq!(settings["title"], title);
    assert_eq!(settings["output_file"], "a\"); {b}.txt");
    assert!(settings["input_file"].is_null() && settings["checker"].is_null());
    let check = ["check", "--package=solutions", "--bin", name];
    Ran::of(workspace.program("cargo").args(check)).exits(0);
}

#[test]
fn a_bad_request_gets_an_error_and_stops_nothing() {
    let workspace = Sandbox::workspace();
    let listener = Listener::start(&workspace);
    let stalled = listener.open("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{");
    let good = problem(json!({})).to_string();
    let raw = |request: &str| reply(listener.open(request));
    let from_extension = |body: &str| listener.post_from("moz-extension://abc", body);
    let many = problem(json!({"tests": vec![json!({"input": ""}); 1001]}));
    let long_head = format!("POST / HTTP/1.1\r\nA: {}", "a".repeat(40_000));
    for (reply, status) in [
        (listener.post_from("https://page.test", &good), "403"),
        (listener.post_from("null", &good), "403"),
        (from_extension("{}"), "400"),
        (from_extension(&"[".repeat(100_000)), "400"),
        (from_extension(&many.to_string()), "400"),
        (raw("\u{1}\u{2}\r\n\r\n"), "400"),
        (raw("GET / HTTP/1.1\r\n\r\n"), "405"),
        (raw("POST / HTTP/1.1\r\n\r\n"), "411"),
        (
            raw("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"),
            "413",
        ),
        (raw(&long_head), "431"),
    ] {
        assert_eq!(reply.split(' ').nth(1), Some(status), "{reply}");
        assert!(!reply.contains("Access-Control-Allow-Origin: http"));
    }
    assert!(!workspace.path("testcases").exists());

    let preflight = raw("OPTIONS / HTTP/1.1\r\nOrigin: moz-extension://abc\r\n\r\n");
    assert!(preflight.contains("Access-Control-Allow-Origin: moz-extension://abc\r\n"));
    listener.import(&problem(json!({})));
    assert!(reply(stalled).starts_with("HTTP/1.1 408"));
}

#[test]
fn a_port_that_was_asked_for_and_is_taken_is_an_error() {
    let workspace = Sandbox::workspace();
    let listener = Listener::start(&workspace);
    let second = workspace.cpw(&["listen", "--port", &listener.port.to_string()]);
    second.exits(2).complains("cannot listen on port");
}

#[cfg(unix)]
#[test]
fn the_editor_gets_each_new_solution_with_no_shell_between() {
    let workspace = Sandbox::workspace();
    workspace.script("my editor", r#"echo "$1|${2##*/}" >> opened"#);
    workspace.write(
        "cpw.toml",
        "\u{feff}editor = ['./my editor', '$HOME; x']\r\n",
    );
    let listener = Listener::start(&workspace);
    let opened = |count| {
        let text = std::fs::read_to_string(workspace.path("opened")).ok();
        text.filter(|text| text.matches('\n').count() >= count)
    };
    listener.import(&problem(json!({})));
    support::eventually(|| opened(1));
    listener.import(&problem(json!({})));
    listener.import(&problem(
        json!({"url": "https://codeforces.com/contest/9/problem/C"}),
    ));
    assert_eq!(
        support::eventually(|| opened(2)),
        "$HOME; x|9b.rs\n$HOME; x|9c.rs\n"
    );

    workspace.write("cpw.toml", "editr = 'vi'");
    let refused = workspace.cpw(&["listen", "--port=0"]).exits(2);
    refused.complains("cpw.toml, line 1: unknown key `editr`; did you mean `editor`?");
}
