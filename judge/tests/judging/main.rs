//! The judge against real programs and folders, through its public API.

mod batches;
mod comparing;
mod folders;
mod juries;
#[path = "../puppet/mod.rs"]
mod puppet;
mod runs;

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use cpw_judge::{Case, Judgement, Limits, MIB, Program, Rules, Runner, Verdict};
use tempfile::TempDir;

/// The puppet, set to take these steps.
fn puppet(steps: &[&str]) -> Program {
    let program = Program::new(puppet::path()).env("RUST_BACKTRACE", "0");
    steps.iter().fold(program, Program::arg)
}

fn limits(millis: u64, mebibytes: u64) -> Rules {
    Rules {
        limits: Limits {
            time: Duration::from_millis(millis),
            memory: mebibytes * MIB,
            output: 8 * MIB,
        },
        ..Rules::default()
    }
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn case(&self, name: &str, input: &str, answer: Option<&str>) -> Case {
        Case {
            name: name.into(),
            input: self.write(&format!("{name}.in"), input),
            answer: answer.map(|answer| self.write(&format!("{name}.out"), answer)),
        }
    }
}

fn judge_on(steps: &[&str], input: &str, answer: Option<&str>, rules: &Rules) -> Judgement {
    let folder = Folder::new();
    let case = folder.case("1", input, answer);
    let mut runner = Runner::new().unwrap();
    runner
        .judge(&puppet(steps), &case, rules, &|| false)
        .unwrap()
}

/// Judges on the input `question`, whose answer is `ok`.
fn judge(steps: &[&str], rules: &Rules) -> Judgement {
    judge_on(steps, "question\n", Some("ok\n"), rules)
}

#[track_caller]
fn assert_is(judgement: &Judgement, verdict: Verdict, reason: &str) {
    assert!(
        judgement.verdict == verdict && judgement.reason.contains(reason),
        "expected {verdict} with {reason:?}, got {} with {:?}\n{:?}\n{}",
        judgement.verdict,
        judgement.reason,
        judgement.usage,
        judgement.stderr.text()
    );
}
