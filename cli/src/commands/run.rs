//! `cpw run`: a program on the terminal, with the terminal's input or a case's.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Fault, Limits, Program, Rules, Runner, Verdict};

use crate::diagnosis::Source;
use crate::judging::{Builds, Options, Task};
use crate::outcome::Outcome;
use crate::terminal::{self, FAINT, safe};
use crate::workspace::{Name, Settings, Side, Workspace};
use crate::{debugging, files, interrupt, scoring, selection};

const POLL: Duration = Duration::from_millis(2);
const PANIC_CODE: i32 = 101;

#[derive(clap::Args)]
pub struct Args {
    /// A problem or a side program, or its file [default: the solution that was saved last]
    name: Option<String>,
    /// Give it this case's input: a case's name, any file, or a scored problem's seed
    #[arg(long)]
    case: Option<String>,
    /// Open it in gdb or lldb, stopped at the start of `main`
    #[arg(long, conflicts_with = "arguments")]
    debug: bool,
    /// Arguments for the program, such as a generator's seed
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<std::ffi::OsString>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let name = selection::one(&workspace, args.name.as_deref())?;
    // A problem's settings are for the programs that solve it.
    let settings = match name.solves() {
        true => workspace.settings(&name)?,
        false => Settings::default(),
    };
    let case = args
        .case
        .map(|case| input_of(&workspace, &name, &settings, case));
    let case = case.transpose()?;
    if args.debug {
        return debugging::debug(&workspace, &name, &settings, case.as_deref());
    }
    let builds = Builds::of(&workspace, [&name], &interrupt::requested)?;
    let exe = match builds.get(&name) {
        Ok(exe) => exe,
        Err(error) => {
            say_err!("{error}");
            return Ok(Outcome::ProgramAtFault);
        }
    };

    let mut command = exe.command_with_stack(settings.limits().memory);
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let spare = scratch.path().join(".case");
    let case = case.as_deref().map(|case| cpw_judge::cleaned(case, &spare));
    let case = case.transpose()?;
    if let Some(case) = case {
        command.stdin(fs::File::open(case)?);
    } else if io::stdin().is_terminal() {
        let key = terminal::END_OF_INPUT_KEY;
        say_err!("{FAINT}running {name}; {key} ends its input{FAINT:#}");
    }
    // A problem's named files stand in for the terminal, in a folder where they overwrite nothing.
    if settings.file_names() != [None, None] {
        command.current_dir(scratch.path());
    }
    if let Some(file) = &settings.input_file {
        let input = case.map_or_else(all_of_stdin, files::read)?;
        files::replace(&scratch.path().join(file), input)?;
    }
    let child = command.args(&args.arguments).spawn();
    let status =
        wait(child.with_context(|| format!("cannot start {}", workspace.show(exe.path())))?)?;
    if let Some(file) = &settings.output_file {
        match fs::read(scratch.path().join(file)) {
            Ok(output) => terminal::data(output),
            Err(_) if !status.success() => {}
            Err(error) => terminal::warning(format!("cannot read its {}: {error}", safe(file))),
        }
    }
    let Some(fault) = Fault::of_status(status) else {
        return Ok(Outcome::Success);
    };
    if !interrupt::requested() {
        say_err!("{name}: {fault}");
    }
    let source = Source {
        workspace: &workspace,
        name: &name,
    };
    let is_crash = matches!(
        fault,
        Fault::Exit(PANIC_CODE) | Fault::Crash(_) | Fault::StackOverflow
    );
    let case = case.filter(|_| is_crash && args.arguments.is_empty());
    let place = case.and_then(|case| place_of_crash(source, exe, &settings, case));
    for line in place.iter().flat_map(|place| place.lines()) {
        say_err!("  {line}");
    }
    Ok(Outcome::ProgramAtFault)
}

/// The solution's own line, if `exe` crashes on `input` and does not name it.
fn place_of_crash(
    source: Source,
    exe: &Program,
    settings: &Settings,
    input: &Path,
) -> Option<String> {
    let (rules, cancelled) = (settings.plain_rules(), &interrupt::requested);
    let solve = |program: &Program, limits| {
        let rules = Rules {
            limits,
            ..rules.clone()
        };
        let mut runner = Runner::new()?;
        runner.solve(program, input, &runner.file("output"), &rules, cancelled)
    };
    // Its stderr went to the terminal, so only another run tells what kind of crash it was.
    let limits = Limits {
        time: rules.limits.for_helper().time,
        ..rules.limits
    };
    let fault = solve(exe, limits).ok()?.fault;
    let crash = fault.filter(|fault| fault.verdict() == Verdict::RuntimeError)?;
    let stderr_of = |program: &Program, limits| Ok(solve(program, limits)?.stderr.text());
    source.place(&crash, rules.limits, &stderr_of, cancelled)
}

/// The input file of the case that the user means by `typed`.
fn input_of(
    workspace: &Workspace,
    name: &Name,
    settings: &Settings,
    typed: String,
) -> Result<PathBuf> {
    let has_interactor =
        settings.interactor.is_some() || workspace.side_program(name, Side::Interactor).is_some();
    let options = Options {
        only: vec![typed.clone()],
        ..Options::default()
    };
    let task = Task::for_problem(workspace, name, &options, &interrupt::requested);
    let names_a_case = task.as_ref().is_ok_and(|task| !task.cases.is_empty());
    if !(names_a_case || has_interactor || PathBuf::from(&typed).is_file())
        && scoring::is_scored(workspace, name)
        && let Ok(seed) = typed.parse()
        && let Some(input) = scoring::input_of_seed(workspace, name, seed, &interrupt::requested)?
    {
        return Ok(input);
    }
    let cases = match task {
        Ok(task) => task.cases,
        Err(_) if PathBuf::from(&typed).is_file() => return Ok(typed.into()),
        Err(error) => return Err(error),
    };
    ensure!(
        !(name.solves() && has_interactor),
        "a case of `{name}` is its interactor's input\n\
         `just test {name} --only {typed}` shows the dialogue; `--case FILE` takes a file of replies"
    );
    match &cases[..] {
        [case] => Ok(case.input.clone()),
        _ => bail!(
            "`{typed}` is a folder of cases\nname one of them, such as `{}`",
            cases[0].name
        ),
    }
}

/// Building has made `cpw` catch the signals that would have ended it, so both waits poll.
fn all_of_stdin() -> Result<Vec<u8>> {
    let reader = thread::spawn(|| {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input).map(|_| input)
    });
    while !reader.is_finished() {
        interrupt::check(&|| false)?;
        thread::sleep(POLL);
    }
    let input = reader.join().expect("reading does not panic");
    let input = input.context("cannot read stdin")?;
    files::refuse_utf16("stdin".as_ref(), &input).map(|()| input)
}

fn wait(mut child: Child) -> io::Result<ExitStatus> {
    loop {
        if interrupt::requested() {
            child.kill()?;
        }
        match child.try_wait()? {
            Some(status) => return Ok(status),
            None => thread::sleep(POLL),
        }
    }
}
