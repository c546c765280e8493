//! The wait after a save, and how it grows with the workspace.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::Result;

use crate::support::{Running, Sandbox, checkout};
use crate::timing::{Report, Target, race, time};

const ROUNDS: usize = 15;

/// From a save of `2150` to its verdicts, against cargo alone on a twin that gets the same edit.
pub fn watch(report: &mut Report) -> Result<()> {
    let workspace = Sandbox::workspace().with_problem("2150");
    let watch = Running::start(workspace.command(&["watch", "2150"]));
    watch.until("bundles");

    let mut save = editor(&workspace, "2150", "2150");
    let mut watched = || {
        let start = Instant::now();
        save();
        watch.until("10/10 passed");
        let waited = start.elapsed();
        // The bundle follows the verdicts, and must not compete with the rival.
        watch.until("bundles");
        Ok(waited)
    };
    let mut bare = rebuild(&workspace, "2150", "contest");
    let [watched, bare] = race(ROUNDS, [&mut watched, &mut bare])?;
    let label = "save to verdicts / cargo build";
    report.ratio(label, watched, bare, Target::AtMost(1.15));
    Ok(())
}

/// What the profile `contest` saves on the build after an edit.
pub fn profile(report: &mut Report) -> Result<()> {
    for problem in ["2150", "1091h", "barrier-game"] {
        let workspace = Sandbox::workspace().with_problem(problem);
        let [mut plain, mut tuned] =
            ["release", "contest"].map(|p| rebuild(&workspace, problem, p));
        let [plain, tuned] = race(ROUNDS / 3, [&mut plain, &mut tuned])?;
        let label = format!("{problem}: --release / our profile");
        report.ratio(&label, plain, tuned, Target::None);
    }
    Ok(())
}

/// The waits after an edit of a solution that only reads and writes, with the whole library against
/// with its IO alone.
pub fn library_growth(report: &mut Report) -> Result<()> {
    const ONLY_IO: &str = "mod foreign; pub mod io; mod pages;
        pub mod prelude { pub use crate::{buffer_output, input, outln}; }";
    let workspaces = [Sandbox::empty(), Sandbox::empty()];
    for workspace in &workspaces {
        workspace.cpw(&["init", "."]).exits(0);
        workspace.cpw(&["new", "p"]).exits(0);
        workspace.case("p", "1", "2\n3 4\n", "7\n");
    }
    workspaces[1].write("lib/src/lib.rs", ONLY_IO);
    let mut saves = workspaces
        .each_ref()
        .map(|workspace| editor(workspace, "p", "p"));
    for (verb, wait) in [("test", "verdict"), ("bundle", "checked bundle")] {
        let wait_in = |workspace: &Sandbox, save: &mut dyn FnMut()| {
            save();
            time(
                workspace
                    .command(&[verb, "p"])
                    .env_remove("CARGO_TARGET_DIR"),
            )
        };
        let [save_whole, save_io] = &mut saves;
        let mut whole = || wait_in(&workspaces[0], save_whole);
        let mut only_io = || wait_in(&workspaces[1], save_io);
        let [whole, only_io] = race(ROUNDS, [&mut whole, &mut only_io])?;
        let label = format!("{wait}: whole library / only its IO");
        report.ratio(&label, whole, only_io, Target::AtMost(1.15));
    }
    Ok(())
}

/// Each call saves `problem`'s solution as `name`, with a new edit.
pub fn editor<'a>(workspace: &'a Sandbox, problem: &str, name: &'a str) -> impl FnMut() + use<'a> {
    let source = workspace.read(format!("solutions/src/bin/{problem}.rs"));
    let mut edits = 0;
    move || {
        edits += 1;
        // A change of code, since the compiler would reuse everything after a mere comment.
        let edited = format!("fn main() {{ std::hint::black_box({edits}u32);");
        workspace.solution(name, &source.replace("fn main() {", &edited));
    }
}

/// Each call edits a twin of `problem`'s solution, and times cargo's build of it.
fn rebuild<'a>(
    workspace: &'a Sandbox,
    problem: &str,
    profile: &str,
) -> impl FnMut() -> Result<Duration> + use<'a> {
    let mut save = editor(workspace, problem, "twin");
    let mut cargo = workspace.program("cargo");
    cargo.args(["build", "--package=solutions", "--bin=twin"]);
    cargo.args(["--features=cplib/local", "--profile", profile]);
    move || {
        save();
        time(&mut cargo)
    }
}

/// A warm `just test 2150` in workspaces of `cpw init`, each solution with a folder of cases.
pub fn many_solutions(report: &mut Report) -> Result<()> {
    let home = Sandbox::building();
    let [few, many, most] = [3, 1000, 10_000].map(|count| just_test_among(&home, count));
    let (mut few, mut many, mut most) = (few?, many?, most?);
    let [few, many, most] = race(
        ROUNDS,
        [&mut || time(&mut few), &mut || time(&mut many), &mut || {
            time(&mut most)
        }],
    )?;
    report.ratio("1,000 solutions / 3", many, few, Target::AtMost(2.0));
    report.ratio("10,000 solutions / 3", most, few, Target::None);
    Ok(())
}

fn just_test_among(home: &Sandbox, count: usize) -> Result<Command> {
    let folder = count.to_string();
    home.cpw(&["init", &folder]).exits(0);
    let root = home.path(&folder);
    fs::copy(checkout().join("Cargo.lock"), root.join("Cargo.lock"))?;
    let source = fs::read(checkout().join("solutions/src/bin/2150.rs"))?;
    for name in (2150..).take(count) {
        home.write(root.join(format!("solutions/src/bin/{name}.rs")), &source);
        home.write(root.join(format!("testcases/{name}/problem.toml")), "");
    }
    for case in fs::read_dir(checkout().join("testcases/2150"))? {
        let case = case?;
        fs::copy(
            case.path(),
            root.join("testcases/2150").join(case.file_name()),
        )?;
    }

    let tools = Path::new(env!("CARGO_BIN_EXE_cpw")).with_file_name("");
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?;
    let mut just = Command::new("just");
    just.args(["test", "2150"]).current_dir(&root);
    just.env("PATH", path).env_remove("CARGO_TARGET_DIR");
    Ok(just)
}
