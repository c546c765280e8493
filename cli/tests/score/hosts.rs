//! `--on`, through the real GNU parallel and ssh, to servers of the test's own on 127.0.0.1.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::thread;

use serde_json::{Value, json};

use crate::support::{Ran, Running, Sandbox, eventually};
use crate::{CALL, column, desk, tools};

/// A server for each name. Each has a home of its own, and notes there the process of each session.
fn servers(desk: &Sandbox, names: &[&str]) -> Option<Vec<Running>> {
    let [sshd, ..] = tools(["sshd", "ssh", "ssh-keygen", "parallel", "rsync"])?;
    let (root, mut config) = (desk.root().display(), String::new());
    Ran::of(
        desk.program("ssh-keygen")
            .args(["-q", "-t", "ed25519", "-N", "", "-f", "key"]),
    )
    .exits(0);
    // A server that runs as root insists on this folder.
    let _ = fs::create_dir_all("/run/sshd");
    let start = |name: &&str| {
        let port = TcpListener::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap()
            .port();
        desk.write(format!("{name}/name"), name);
        let settings = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {root}/key\nAuthorizedKeysFile {root}/key.pub\n\
             StrictModes no\nUsePAM no\nPasswordAuthentication no\nPidFile none\nSetEnv HOME={root}/{name}\n\
             ForceCommand cd {root}/{name} && echo $PPID > session && eval \"$SSH_ORIGINAL_COMMAND\"\n"
        );
        let mut server = desk.program(&sshd);
        server
            .args(["-D", "-e", "-f"])
            .arg(desk.write(format!("{name}.conf"), settings));
        let server = Running::start(server);
        eventually(|| TcpStream::connect(("127.0.0.1", port)).ok());
        config += &format!("Host {name}\nPort {port}\n");
        server
    };
    let servers = names.iter().map(start).collect();
    let shared = format!(
        "Host *\nHostName 127.0.0.1\nIdentityFile {root}/key\nIdentitiesOnly yes\nBatchMode yes\nLogLevel error\n\
         UserKnownHostsFile {root}/known\nStrictHostKeyChecking accept-new\nKexAlgorithms curve25519-sha256\n"
    );
    desk.write("ssh.conf", config + &shared);
    Some(servers)
}

fn cpw(desk: &Sandbox, args: &[&str]) -> Ran {
    let mut cpw = desk.command(&[args, &["--time-limit=600", "--json"]].concat());
    cpw.env(
        "PARALLEL_SSH",
        format!("ssh -F {}", desk.path("ssh.conf").display()),
    );
    Ran::of(cpw.env("PARALLEL_HOME", desk.root()))
}

/// Ends a server and its one session, once a solution there has stalled.
fn lose(desk: &Sandbox, name: &str, server: Running) {
    eventually(|| desk.path(format!("{name}/stuck")).exists().then_some(()));
    drop(server);
    let session = desk.read(format!("{name}/session"));
    Ran::of(Command::new("sh").args(["-c", "kill $0", session.trim()])).exits(0);
}

#[test]
fn a_lost_machine_loses_no_case() {
    let desk = desk();
    let Some(mut servers) = servers(&desk, &["steady", "frail"]) else {
        return;
    };
    desk.script(
        "vis",
        r#"echo "<p>" > vis.html; echo "Score = $(cat "$2")""#,
    );
    // `frail` stalls on its second case, and `steady` waits for that.
    desk.script(
        "solution",
        r#"read n
        if [ $(cat name) = steady ]; then until [ -e ../frail/stuck ]; do sleep 0.05; done
        elif [ -e begun ]; then touch stuck; sleep 60; fi
        touch begun; echo "N = $n" >&2; echo $((n * X))"#,
    );
    let args = [
        "--on=1/steady",
        "--on=1/frail",
        "--seeds=0..5",
        "--param=X=10",
    ];
    let run = thread::scope(|scope| {
        let scoring = scope.spawn(|| cpw(&desk, &[&CALL[..], &args].concat()));
        lose(&desk, "frail", servers.remove(1));
        scoring.join().unwrap().exits(0).json()
    });
    assert_eq!(column(&run, "score"), json!([10, 20, 30, 40, 50]));
    let hosts = column(&run, "host");
    let count = |name: &str| {
        hosts
            .as_array()
            .unwrap()
            .iter()
            .filter(|&host| host == name)
            .count()
    };
    assert_eq!([count("steady"), count("frail")], [4, 1], "{hosts}");
    for (file, text) in [
        ("out/2.txt", "30\n"),
        ("err/2.txt", "N = 3\n"),
        ("vis/2.html", "<p>\n"),
    ] {
        assert_eq!(desk.read(format!("scores/runs/1/{file}")), text);
    }

    // The last machine is lost too, and what had finished is kept.
    desk.script(
        "solution",
        "read n; if [ $n = 2 ]; then touch stuck; sleep 60; fi; echo $n",
    );
    let ran = thread::scope(|scope| {
        let scoring = scope.spawn(|| cpw(&desk, &[&CALL[..], &args[..3]].concat()));
        lose(&desk, "steady", servers.remove(0));
        scoring.join().unwrap()
    });
    let ran = ran
        .exits(2)
        .complains("`1/frail` is left out")
        .complains("no machine finished 4 cases");
    assert_eq!(column(&ran.json(), "score"), json!([1]));
}

#[test]
fn a_search_and_a_tester_run_elsewhere() {
    let desk = desk();
    let Some(_servers) = servers(&desk, &["far"]) else {
        return;
    };
    desk.script("solution", "echo $X >> log; echo $((X + 1))");
    desk.script("tester", r#"echo "Score = $("$1")" >&2"#);
    let call = [
        "tune",
        "--exe=./solution",
        "--gen=./gen",
        "--tester=./tester",
        "--on=2/far",
    ];
    let found: Value = cpw(
        &desk,
        &[&call[..], &["--range=X=0..=1", "--param=X=0", "--runs=11"]].concat(),
    )
    .exits(0)
    .json();
    assert_eq!(found["best"], json!({"X": 1}));
    assert_eq!(found["runs"], desk.read("far/log").lines().count());
}
