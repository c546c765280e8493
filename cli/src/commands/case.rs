//! `cpw case`: adds a case from stdin, files, the editor or a failing sub-case.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{CaseFolder, MIB};

use crate::judging::BruteForce;
use crate::outcome::Outcome;
use crate::terminal::END_OF_INPUT_KEY;
use crate::testing::History;
use crate::workspace::{Name, Saved, Side, Workspace, is_file_name, save_case};
use crate::{files, interrupt, selection, terminal};

/// The line between an input and its answer, when they come as one text.
const DIVIDER: &str = "=== answer ===";
const MAX_BYTES: u64 = 512 * MIB;

#[derive(clap::Args)]
#[command(
    after_help = "The input comes from stdin if that is a pipe or a file, else from $VISUAL \
or $EDITOR, else from the terminal. What follows a line `=== answer ===` is the answer."
)]
pub struct Args {
    /// The problem
    name: String,
    /// The case's name [default: case-1, case-2, …]
    case: Option<String>,
    /// Take the input from this file; `-` is stdin
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write the case in the editor, whatever stdin is
    #[arg(long, conflicts_with = "input")]
    edit: bool,
    /// Take the answer from this file
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Take the answer from the brute force, NAME--brute.rs
    #[arg(long, conflicts_with = "answer")]
    brute: bool,
    /// Add no case, but give each that has no answer the brute force's
    #[arg(long, conflicts_with_all = ["case", "input", "edit", "answer"])]
    fill: bool,
    /// Save the failing sub-case that `test` last showed for this case
    #[arg(long, value_name = "CASE", conflicts_with_all = ["input", "edit", "answer", "brute", "fill"])]
    part: Option<String>,
}

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let name = selection::one(&workspace, Some(&args.name))?.problem();
    let folder = workspace.cases_dir(&name);
    if args.fill {
        return fill(&workspace, &name, &folder);
    } else if let Some(whole) = &args.part {
        return save_part(&workspace, &name, whole, args.case.as_deref());
    }
    // All that can be refused is refused before the user types anything.
    let case = free_name(&folder, args.case.as_deref())?;
    let brute = args
        .brute
        .then(|| BruteForce::find(&workspace, &name))
        .transpose()?;
    let given = args.answer.as_deref().map(read_file).transpose()?;
    let text = take_text(&args)?;
    let (input, typed) = divide(&text);
    ensure!(
        typed.is_none() || (given.is_none() && brute.is_none()),
        "the case has two answers: one after `{DIVIDER}`, and one from an option\nleave one out"
    );
    let answer = given.as_deref().or(typed);
    ensure!(
        !input.trim_ascii().is_empty() || answer.is_some(),
        "the case is empty, so it was not added\n\
         pipe its input in, or use `--input FILE` or `--edit`"
    );

    let mut input_path = folder.join(format!("{case}.in"));
    // Another call may have taken the name meanwhile, and what was typed must not be lost.
    let mut spare_names = numbered_names(&folder)?;
    while !files::create(&input_path, input)? {
        input_path.set_file_name(spare_names.next().expect("numbers do not run out") + ".in");
    }
    say!("added {}", workspace.show(&input_path));
    if let Some(answer) = answer {
        save(&workspace, &input_path.with_extension("out"), answer)?;
    } else if let Some(brute) = brute {
        answer_by(&workspace, &name, &brute, &[input_path])?;
    } else if !is_judged_without_answer(&workspace, &name) {
        let path = workspace.show(&input_path.with_extension("out"));
        terminal::note(format!(
            "it has no answer, so its output is only shown until you write {path}"
        ));
    }
    Ok(Outcome::Success)
}

fn save_part(
    workspace: &Workspace,
    name: &Name,
    whole: &str,
    wanted: Option<&str>,
) -> Result<Outcome> {
    let Some((number, part)) = History::of(workspace)?.part(name, whole) else {
        bail!(
            "no failing sub-case of `{}` is known\n`just test {name}` looks for one",
            terminal::safe(whole)
        );
    };
    let folder = workspace.cases_dir(name);
    let case = match wanted {
        Some(_) => free_name(&folder, wanted)?,
        None => format!("sub-case-{number}"),
    };
    match save_case(&folder, &case, &part.input, part.expected.as_deref())? {
        Saved::New(input) => say!("added {}", workspace.show(&input)),
        Saved::Already(input) => say!("it is there already, as {}", workspace.show(&input)),
    }
    Ok(Outcome::Success)
}

fn is_judged_without_answer(workspace: &Workspace, name: &Name) -> bool {
    let settings = workspace.settings(name).unwrap_or_default();
    let has = |side| workspace.side_program(name, side).is_some();
    settings.interactive
        || settings.interactor.or(settings.checker).is_some()
        || has(Side::Interactor)
        || has(Side::Checker)
}

fn fill(workspace: &Workspace, name: &Name, folder: &Path) -> Result<Outcome> {
    let brute = BruteForce::find(workspace, name)?;
    let cases = existing(folder)?.cases.into_iter();
    let inputs: Vec<_> = cases
        .filter(|case| case.answer.is_none())
        .map(|case| case.input)
        .collect();
    if inputs.is_empty() {
        terminal::note(format!("`{name}` has no case without an answer"));
    } else {
        answer_by(workspace, name, &brute, &inputs)?;
    }
    Ok(Outcome::Success)
}

fn answer_by(
    workspace: &Workspace,
    name: &Name,
    brute: &BruteForce,
    inputs: &[PathBuf],
) -> Result<()> {
    interrupt::catch();
    let keep =
        |input: &Path, answer: &[u8]| save(workspace, &cpw_judge::answer_path(input), answer);
    brute.answer(inputs, keep).map_err(|error| {
        let way_out =
            format!("the input is kept; once that is mended, run `just case {name} --fill`");
        anyhow::anyhow!("{error:#}\n{way_out}")
    })
}

fn existing(folder: &Path) -> Result<CaseFolder> {
    Ok(if folder.exists() {
        CaseFolder::read(folder)?
    } else {
        CaseFolder::default()
    })
}

/// Those of cases and stray answers, in lower case for the systems that ignore it.
fn taken_names(folder: &Path) -> Result<HashSet<String>> {
    let CaseFolder { cases, orphans } = existing(folder)?;
    let orphans = orphans.iter().filter_map(|path| path.file_stem()?.to_str());
    let names = cases.iter().map(|case| case.name.as_str()).chain(orphans);
    Ok(names.map(str::to_lowercase).collect())
}

/// Those of `case-1`, `case-2` and so on that are free now.
fn numbered_names(folder: &Path) -> Result<impl Iterator<Item = String>> {
    let taken = taken_names(folder)?;
    let names = (1..).map(|number| format!("case-{number}"));
    Ok(names.filter(move |name| !taken.contains(name)))
}

fn free_name(folder: &Path, wanted: Option<&str>) -> Result<String> {
    let Some(wanted) = wanted else {
        return Ok(numbered_names(folder)?
            .next()
            .expect("numbers do not run out"));
    };
    let wanted = wanted.strip_suffix(".in").unwrap_or(wanted);
    ensure!(
        !wanted.is_empty() && !wanted.starts_with('.') && is_file_name(&format!("{wanted}.out")),
        "`{wanted}` cannot be a case's name\ngive a file's name with no folder, such as `all-equal`"
    );
    ensure!(
        !taken_names(folder)?.contains(&wanted.to_lowercase()),
        "there is already a case named `{wanted}`\nchoose another name, or leave it out"
    );
    Ok(wanted.to_owned())
}

fn take_text(args: &Args) -> Result<Vec<u8>> {
    let from_stdin = || read_all(Path::new("stdin"), Ok(io::stdin()));
    let editor = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| env::var(name).ok().filter(|v| !v.is_empty()));
    let wants_answer = args.answer.is_none() && !args.brute;
    match (&args.input, editor) {
        (Some(path), _) if path == Path::new("-") => from_stdin(),
        (Some(path), _) => read_file(path),
        (None, Some(editor)) if args.edit || io::stdin().is_terminal() => {
            edit(&editor, wants_answer)
        }
        (None, None) if args.edit => {
            bail!("no editor is set\nset EDITOR, such as to `vim` or `code --wait`")
        }
        (None, _) if !io::stdin().is_terminal() => from_stdin(),
        (None, _) => {
            say_err!("Paste the input, then press {END_OF_INPUT_KEY} on a new line.");
            let mut text = from_stdin()?;
            if wants_answer && divide(&text).1.is_none() {
                say_err!("Paste the answer, if you know it, then press {END_OF_INPUT_KEY}.");
                end_line(&mut text);
                text.extend(format!("{DIVIDER}\n").bytes().chain(from_stdin()?));
            }
            Ok(text)
        }
    }
}

fn edit(editor: &str, wants_answer: bool) -> Result<Vec<u8>> {
    interrupt::catch();
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let path = scratch.path().join("case.txt");
    files::create(
        &path,
        if wants_answer {
            format!("\n{DIVIDER}\n")
        } else {
            String::new()
        },
    )?;
    // As in git, the editor's setting is a command line, which may have options and quotes.
    let status = if cfg!(windows) {
        Command::new("cmd")
            .arg("/C")
            .args(editor.split_whitespace())
            .arg(&path)
            .status()
    } else {
        Command::new("sh")
            .args(["-c", &format!("{editor} \"$1\""), "sh"])
            .arg(&path)
            .status()
    };
    let status = status.with_context(|| format!("cannot start the editor `{editor}`"))?;
    ensure!(
        status.success(),
        "the editor `{editor}` ended with {status}, so no case was added"
    );
    read_file(&path)
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    cpw_judge::refuse_packed(path)?;
    read_all(path, fs::File::open(path))
}

fn read_all(name: &Path, source: io::Result<impl Read>) -> Result<Vec<u8>> {
    let (mut bytes, shown) = (Vec::new(), name.display());
    let read = source.and_then(|source| source.take(MAX_BYTES + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {shown}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_BYTES,
        "{shown} has more than {} MiB\ncopy so large a case into the problem's folder yourself",
        MAX_BYTES / MIB
    );
    files::refuse_utf16(name, &bytes)?;
    Ok(bytes)
}

/// The input, and the answer if the divider is followed by one.
fn divide(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let mut start = 0;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if line.trim_ascii().eq_ignore_ascii_case(DIVIDER.as_bytes()) {
            let answer = &text[start + line.len()..];
            return (
                &text[..start],
                (!answer.trim_ascii().is_empty()).then_some(answer),
            );
        }
        start += line.len();
    }
    (text, None)
}

fn end_line(text: &mut Vec<u8>) {
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
}

fn save(workspace: &Workspace, path: &Path, text: &[u8]) -> Result<()> {
    let shown = workspace.show(path);
    ensure!(
        files::create(path, text)?,
        "{shown} is there already, and was left as it is"
    );
    say!("added {shown}");
    Ok(())
}
