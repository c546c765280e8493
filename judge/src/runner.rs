//! Runs one program to its end, from a file to a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::guard::{Guard, TICK};
use crate::system::{self, Launch, Slot};
use crate::{Cancelled, Error, Excerpt, Fault, Limits, Program, Result, Rules};

/// More than a block, and than the buffer that a program may have failed to write.
const PROBE_BYTES: u64 = 128 << 10;
const WORKING_FOLDER: &str = "runner-work";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// CPU time of the program and its children.
    pub time: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub usage: Usage,
    /// `None` when the program exited with 0 inside its limits.
    pub fault: Option<Fault>,
    /// `None` when it crashed or was stopped.
    pub exit_code: Option<i32>,
    pub stderr: Excerpt,
    /// How long it was seen asleep or blocked, as opposed to waiting for a core.
    pub idle: Duration,
}

/// One thread's means to run programs: keep it for many runs. Dropping it removes its files.
pub struct Runner {
    pub(crate) slot: Slot,
    pub(crate) interactor_slot: Slot,
    /// How many times its time limit a solution may run before it is stopped.
    pub(crate) overrun: f64,
    scratch: TempDir,
}

/// Where a run reads and writes.
#[derive(Clone, Copy)]
struct Places<'a> {
    folder: Option<&'a Path>,
    stdin: Option<&'a Path>,
    stdout: &'a Path,
    named_output: Option<&'a Path>,
}

impl Runner {
    pub fn new() -> Result<Self> {
        let temp = std::env::temp_dir();
        let scratch = tempfile::Builder::new().prefix("cpw-").tempdir_in(&temp);
        Ok(Self {
            slot: Slot::default(),
            interactor_slot: Slot::default(),
            overrun: 1.0,
            scratch: scratch.map_err(Error::writing(&temp))?,
        })
    }

    /// A place for a scratch file. The runner's files have names that start with `runner-`.
    pub fn file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Runs `program` on the file `input`, or on nothing, and replaces the file `output` with
    /// what it prints.
    pub fn run(
        &mut self,
        program: &Program,
        input: Option<&Path>,
        output: &Path,
        limits: &Limits,
        cancelled: Cancelled,
    ) -> Result<Run> {
        let places = Places {
            folder: None,
            stdin: input,
            stdout: output,
            named_output: None,
        };
        self.run_in(program, places, limits, limits.time, cancelled)
    }

    /// Like [`run`](Self::run), for a program that solves the problem: if the rules name files, it
    /// runs in a scratch folder. `output` is left missing if the program does not write its file.
    pub fn solve(
        &mut self,
        program: &Program,
        input: &Path,
        output: &Path,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Run> {
        let program = &rules.command_for(program);
        let names_files = rules.input_file.is_some() || rules.output_file.is_some();
        let needs_folder = names_files || rules.working_files.is_some();
        let folder = needs_folder
            .then(|| self.fill_working_folder(rules))
            .transpose()?;
        let inside = |name: &Option<String>| Some(folder.as_ref()?.join(name.as_ref()?));
        if let Some(copy) = inside(&rules.input_file) {
            fs::copy(input, &copy).map_err(Error::writing(&copy))?;
        }
        let named_output = inside(&rules.output_file);
        let places = Places {
            folder: folder.as_deref(),
            stdin: Some(input),
            stdout: output,
            named_output: named_output.as_deref(),
        };
        let cutoff = rules.limits.time.mul_f64(self.overrun);
        let run = self.run_in(program, places, &rules.limits, cutoff, cancelled)?;
        if let Some(written) = named_output {
            fs::remove_file(output).map_err(Error::writing(output))?;
            if written.is_file() {
                fs::copy(&written, output).map_err(Error::writing(output))?;
            }
        }
        Ok(run)
    }

    /// The scratch folder of the last solution that ran in one, with the files that it left.
    pub fn working_folder(&self) -> PathBuf {
        self.file(WORKING_FOLDER)
    }

    pub(crate) fn fill_working_folder(&self, rules: &Rules) -> Result<PathBuf> {
        let folder = self.fresh_folder(WORKING_FOLDER)?;
        for source in rules.working_files.iter().flatten() {
            copy_contents(source, &folder)?;
        }
        Ok(folder)
    }

    fn run_in(
        &mut self,
        program: &Program,
        places: Places,
        limits: &Limits,
        cutoff: Duration,
        cancelled: Cancelled,
    ) -> Result<Run> {
        if cancelled() {
            return Err(Error::Cancelled);
        }
        let stdin = places.stdin.unwrap_or(Path::new(system::EMPTY_FILE));
        let launch = Launch {
            program,
            folder: places.folder,
            stdin: File::open(stdin).map_err(Error::reading(stdin))?.into(),
            stdout: fresh_file(places.stdout)?.into(),
            limits: *limits,
        };
        let printed = || size(places.stdout).max(places.named_output.map_or(0, size));
        let mut guard = Guard::start(&mut self.slot, launch, cutoff)?;
        loop {
            guard.watch(TICK)?;
            if cancelled() {
                return Err(Error::Cancelled);
            } else if guard.has_ended() {
                if printed() >= system::allowed_file_bytes() {
                    let cause = io::ErrorKind::FileTooLarge.into();
                    return Err(Error::writing(places.stdout)(cause));
                }
                return guard.finish(printed());
            }
            guard.watch_clock(Duration::ZERO);
            guard.watch_output(printed());
        }
    }

    /// Fails if the disk is full, which is then why a program failed or its output is cut short.
    pub(crate) fn check_room(&self) -> Result<()> {
        let probe = self.file("runner-probe");
        let bytes = system::allowed_file_bytes().min(PROBE_BYTES);
        let written = fs::write(&probe, vec![1; bytes as usize]);
        let _ = fs::remove_file(probe);
        let disk = self.scratch.path().parent();
        written.map_err(Error::writing(disk.expect("it is in the temporary folder")))
    }

    pub(crate) fn fresh_folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.file(name);
        unless_missing(fs::remove_dir_all(&folder))
            .and_then(|()| fs::create_dir(&folder))
            .map_err(Error::writing(&folder))?;
        Ok(folder)
    }
}

/// A circle of links ends in the system's error for too many links.
fn copy_contents(source: &Path, target: &Path) -> Result<()> {
    fs::create_dir_all(target).map_err(Error::writing(target))?;
    for entry in fs::read_dir(source).map_err(Error::reading(source))? {
        let name = entry.map_err(Error::reading(source))?.file_name();
        let (from, to) = (source.join(&name), target.join(&name));
        match from.is_dir() {
            true => copy_contents(&from, &to)?,
            false => _ = fs::copy(&from, &to).map_err(Error::reading(&from))?,
        }
    }
    Ok(())
}

/// Removes and creates, since ext4 sends a file that was truncated to the disk when it is closed.
pub(crate) fn fresh_file(path: &Path) -> Result<File> {
    unless_missing(fs::remove_file(path))
        .and_then(|()| File::create_new(path))
        .map_err(Error::writing(path))
}

fn unless_missing(removed: io::Result<()>) -> io::Result<()> {
    match removed {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        other => other,
    }
}

/// A missing file has no bytes.
pub(crate) fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |metadata| metadata.len())
}
