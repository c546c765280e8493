//! Does what a page says, block by block, in a workspace that holds this repository's problems.
//!
//! | Block | What is done |
//! |---|---|
//! | `console` | each `$ command` is run, and must print the lines below it |
//! | `rust`, `toml` | saved, if the first line is a comment that holds only a path |
//! | `diff` | after `--- PATH`, the `-` line of that file becomes the `+` line |
//! | `text click` | `contest.jsonl` is posted to the page's `just listen`, which must print this |
//! | `text watch` | the page's `just listen --watch` must print this |

use std::fs;
use std::path::PathBuf;

use crate::output::{masked, shows};
use crate::page::{Block, Page};
use crate::support::{Listener, Ran, Sandbox, checkout};

/// Tests need only Rust. CI checks that each recipe is this one call.
const SHELL_SETUP: &str = r#"cpw() { "$CPW" "$@"; }; just() { cpw "$@"; }"#;

struct Reader {
    /// First, so that it ends before its folder goes.
    listener: Option<Listener>,
    sandbox: Sandbox,
    folder: PathBuf,
}

pub fn follow(page: &Page) {
    let problems = ["2150", "1091h", "barrier-game"].into_iter();
    let sandbox = problems.fold(Sandbox::workspace(), Sandbox::with_problem);
    let mut reader = Reader {
        listener: None,
        folder: sandbox.root().canonicalize().unwrap(),
        sandbox,
    };
    for Block { kind, lines } in page.blocks() {
        match kind {
            "console" => {
                for exchange in lines.chunk_by(|_, line| !line.starts_with("$ ")) {
                    let command = exchange[0]
                        .strip_prefix("$ ")
                        .expect("a prompt comes first");
                    reader.run(command, &exchange[1..]);
                }
            }
            "rust" | "toml" => reader.save(&lines),
            "diff" => reader.edit(&lines),
            "text click" => {
                reader.click();
                reader.await_lines(&lines);
            }
            "text watch" => reader.await_lines(&lines),
            _ => {}
        }
    }
}

impl Reader {
    fn run(&mut self, line: &str, shown: &[&str]) {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder.push(folder);
            // The crates that this repository has fetched, so that no network is needed.
            fs::copy(
                checkout().join("Cargo.lock"),
                self.folder.join("Cargo.lock"),
            )
            .unwrap();
        } else if line.starts_with("just listen") {
            let arguments: Vec<_> = line.split(' ').skip(1).collect();
            let mut command = self.sandbox.command(&arguments);
            command.current_dir(&self.folder);
            self.listener = Some(Listener::of(command));
        } else {
            let mut shell = self.sandbox.program("sh");
            shell.args(["-c", &format!("{SHELL_SETUP}\n{line}")]);
            shell.env("CPW", env!("CARGO_BIN_EXE_cpw"));
            let mut ran = Ran::of(shell.current_dir(&self.folder));
            for text in [&mut ran.stdout, &mut ran.stderr] {
                *text = text.replace(&format!("{}/", self.folder.display()), "");
            }
            assert!(
                shows(shown, &ran),
                "$ {line}\n--- the page shows\n{}\n--- stdout\n{}--- stderr\n{}",
                shown.join("\n"),
                ran.stdout,
                ran.stderr
            );
        }
    }

    fn save(&self, lines: &[&str]) {
        if let ["//" | "#", path] = lines[0].split(' ').collect::<Vec<_>>()[..]
            && path.contains('/')
        {
            self.sandbox
                .write(self.folder.join(path), lines.join("\n") + "\n");
        }
    }

    fn edit(&self, lines: &[&str]) {
        let marked = |mark| {
            let mut marked = lines[1..].iter().filter_map(|line| line.strip_prefix(mark));
            marked.next().expect("one line goes and one comes")
        };
        let path = self.folder.join(lines[0].trim_start_matches("--- "));
        let text = self.sandbox.read(&path);
        assert!(text.contains(marked('-')), "{text}");
        self.sandbox
            .write(path, text.replace(marked('-'), marked('+')));
    }

    fn click(&self) {
        for problem in include_str!("contest.jsonl").lines() {
            let reply = self.listener().post_from("chrome-extension://abc", problem);
            assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
        }
    }

    fn await_lines(&self, shown: &[&str]) {
        for line in shown.iter().filter(|line| line.trim() != "…") {
            let fits = |printed: &str| masked(printed) == masked(line);
            self.listener().process.until_line(line, fits);
        }
    }

    fn listener(&self) -> &Listener {
        self.listener.as_ref().expect("the page has started one")
    }
}
