//! `cpw submit`, against stand-ins for the extension, the browser and the clipboard.
#![cfg(unix)]

mod support;

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::thread;

use serde_json::{Value, json};
use support::{Listener, Ran, Running, Sandbox, eventually};

const URL: &str = "https://codeforces.com/contest/9999/problem/A";
const EXTENSION: &str = "Host: localhost\r\ncph-submit: true\r\n";

fn desk(url: &str) -> Sandbox {
    let desk = Sandbox::small_workspace();
    desk.solution("p", r#"fn main() { println!("1"); } // mine"#);
    desk.case("p", "1", "", "1");
    desk.write("testcases/p/problem.toml", format!("url = {url:?}"));
    desk.write("bin/.keep", "");
    desk.script("bin/browser", r#"echo "$@" > opening; mv opening opened"#);
    for clipboard in ["bin/wl-copy", "bin/pbcopy"] {
        desk.script(clipboard, "cat > copied");
    }
    desk
}

fn submit(desk: &Sandbox, port: u16, args: &[&str]) -> Command {
    let mut command = desk.command(&["submit", "--port", &port.to_string()]);
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    command.args(args).env("PATH", path);
    command.env("BROWSER", desk.path("bin/browser"));
    command
}

/// A port that this test holds, so that `submit` can reach nobody through it.
fn held_port() -> (TcpListener, u16) {
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = socket.local_addr().unwrap().port();
    (socket, port)
}

/// The body of the reply, if there is one.
fn ask(port: u16, headers: &str) -> Option<String> {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).ok()?;
    write!(stream, "GET /getSubmit HTTP/1.1\r\n{headers}\r\n").ok()?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).ok()?;
    Some(reply.split_once("\r\n\r\n")?.1.to_owned())
}

fn poll(port: u16) -> Option<Value> {
    let reply: Value = serde_json::from_str(&ask(port, EXTENSION)?).unwrap();
    (reply["empty"] == false).then_some(reply)
}

#[test]
fn the_extension_gets_the_bundle_and_nobody_else_does() {
    let (desk, port) = (desk(URL), held_port().1);
    thread::scope(|scope| {
        let submitting = scope.spawn(|| Ran::of(&mut submit(&desk, port, &["--wait=200"])));
        for headers in [
            "Host: localhost\r\n",
            "Host: localhost\r\ncph-submit: true\r\nOrigin: https://example.com\r\n",
            "Host: example.com\r\ncph-submit: true\r\n",
        ] {
            let refusal = eventually(|| ask(port, headers));
            assert!(
                !refusal.contains("mine") && !refusal.contains("empty"),
                "{refusal}"
            );
        }
        let reply = eventually(|| poll(port));
        let source = desk.read("bundles/p.rs");
        assert!(source.contains("// mine"));
        let expected = json!({"empty": false, "url": URL, "problemName": "p", "sourceCode": source, "languageId": 75});
        assert_eq!(reply, expected);
        submitting
            .join()
            .unwrap()
            .exits(0)
            .prints("handed to cph-submit");
    });
    assert!(!desk.path("copied").exists());
}

#[test]
fn beside_listen_one_of_many_requests_gets_it_and_none_after_the_command_has_ended() {
    let desk = desk(URL);
    let listener = Listener::start(&desk);
    let port = listener.port;
    assert_eq!(ask(port, EXTENSION).unwrap().trim(), r#"{"empty":true}"#);
    let taken: usize = thread::scope(|scope| {
        let submitting = scope.spawn(|| Ran::of(&mut submit(&desk, port, &["--wait=200"])));
        let mut taken = 0;
        eventually(|| {
            let polls = [(); 8].map(|()| scope.spawn(|| poll(port)));
            taken += polls
                .into_iter()
                .filter_map(|poll| poll.join().unwrap())
                .count();
            submitting.is_finished().then_some(())
        });
        submitting.join().unwrap().exits(0);
        taken
    });
    assert_eq!(taken, 1);

    Ran::of(&mut submit(&desk, port, &["--wait=1"]))
        .exits(0)
        .prints("not submitted yet");
    assert_eq!(poll(port), None);
    for signal in ["INT", "KILL"] {
        let mut waiting = Running::start(submit(&desk, port, &["--wait=200"]));
        waiting.until("waiting up to");
        waiting.end_with(signal);
        assert_eq!(poll(port), None, "{signal}");
    }
}

#[test]
fn for_another_judge_it_is_copied_and_the_page_is_opened() {
    let url = "https://atcoder.jp/contests/a/tasks/a_b?x=$(touch ran)&y";
    let (desk, (_held, port)) = (desk(url), held_port());
    let ran = Ran::of(&mut submit(&desk, port, &["p"])).exits(0);
    assert!(
        !ran.prints("not submitted yet: copied")
            .stderr
            .contains("waiting")
    );
    assert_eq!(desk.read("copied"), desk.read("bundles/p.rs"));
    eventually(|| desk.path("opened").exists().then_some(()));
    assert_eq!(desk.read("opened").trim(), url);

    desk.write("testcases/p/problem.toml", "url = '/bin/sh'");
    Ran::of(&mut submit(&desk, port, &["p"]))
        .exits(0)
        .complains("was not opened");
}

#[test]
fn what_fails_a_case_goes_only_by_force_and_a_generator_never() {
    let (desk, (_held, port)) = (desk(URL), held_port());
    desk.case("p", "2", "", "2");
    desk.solution("p--gen", "fn main() {}");
    desk.write("cpw.toml", "submit_wait = 0");
    let run = |args: &[&str]| Ran::of(&mut submit(&desk, port, args));
    run(&["p"])
        .exits(1)
        .complains("the bundle fails a case")
        .complains("not submitted");
    run(&["p--gen", "--force"])
        .exits(2)
        .complains("is no solution");
    assert!(!desk.path("copied").exists());
    assert!(!run(&["p", "--force"]).exits(0).stderr.contains("waiting"));
    assert_eq!(desk.read("copied"), desk.read("bundles/p.rs"));

    desk.solution("p", "fn main() { broken }");
    run(&["p", "--force"]).exits(1);
    assert!(!desk.read("copied").contains("broken"));
}

#[test]
fn the_best_scored_version_is_submitted_after_its_source_has_changed() {
    let (desk, (_held, port)) = (desk("https://atcoder.jp/contests/a/tasks/a_a"), held_port());
    desk.script("scorer", r#"echo "Score = $(cat "$2")""#);
    for (score, code) in [(5, 0), (9, 0), (0, 1)] {
        desk.solution(
            "p",
            &format!("fn main() {{ print!(\"{score}\") }} // worth {score}"),
        );
        desk.cpw(&["score", "--scorer=./scorer"]).exits(code);
    }
    let run = |label| Ran::of(&mut submit(&desk, port, &["--run", label]));
    run("last").exits(1).complains("fails a case");
    run("best").exits(0).prints("scores/p/runs/2/bundle.rs");
    assert!(desk.read("copied").contains("// worth 9"));
    assert!(
        desk.read("scores/p/runs/1/solution.rs")
            .ends_with("// worth 5")
    );
}

#[test]
fn a_bundle_of_other_code_is_not_submitted() {
    let (desk, (_held, port)) = (desk(URL), held_port());
    desk.write(
        "lib/src/lib.rs",
        "pub struct A; pub fn f() -> &'static str { std::any::type_name::<A>() }",
    );
    desk.solution(
        "p",
        r#"fn main() { println!("1"); eprintln!("{}", cplib::f()); }"#,
    );
    let refused = Ran::of(&mut submit(&desk, port, &["--wait=0"])).exits(1);
    refused.complains("the bundle compiles to other code");
    assert!(!desk.path("copied").exists());
}

#[test]
fn it_needs_a_case_that_passed_unless_the_problem_says_that_none_can() {
    let (desk, (_held, port)) = (desk(URL), held_port());
    let run = || Ran::of(&mut submit(&desk, port, &["--wait=0"]));
    std::fs::remove_file(desk.path("testcases/p/1.out")).unwrap();
    run()
        .exits(2)
        .complains("has passed no case")
        .complains("--force");
    assert!(!desk.path("copied").exists());

    desk.case("p", "1", "", "another answer");
    for setting in [
        "interactive = true",
        "compare = 'any'",
        "scorer = 'score.py'",
    ] {
        desk.write("testcases/p/problem.toml", setting);
        assert!(!run().exits(0).prints("copied").stdout.contains("ready"));
    }
    desk.solution("p", "fn main() { panic!() }");
    run().exits(1);
}

#[test]
fn a_reply_that_was_not_read_is_not_called_handed_over() {
    let (desk, port) = (desk(URL), held_port().1);
    thread::scope(|scope| {
        let submitting = scope.spawn(|| Ran::of(&mut submit(&desk, port, &["--wait=200"])));
        let mut stream = eventually(|| TcpStream::connect(("127.0.0.1", port)).ok());
        write!(stream, "GET /getSubmit HTTP/1.1\r\n{EXTENSION}\r\n").unwrap();
        stream.read_exact(&mut [0]).unwrap();
        drop(stream);
        let ran = submitting
            .join()
            .unwrap()
            .complains("did not read the reply");
        assert!(!ran.prints("not submitted yet").stdout.contains("handed"));
    });
}
