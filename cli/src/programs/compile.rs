//! Compiles C, C++ and Rust sources that lie outside a workspace, once for each content.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cpw_builds::DepInfo;
use cpw_judge::{Cancelled, Program};

use super::built::{Built, CompileError};
use super::headers;
use crate::progress::Progress;
use crate::sources::{Inputs, Record};
use crate::terminal::safe;
use crate::{files, process};

/// `2b` is C++23, in the spelling that older compilers know too.
const CPP_STANDARDS: &[&str] = &["gnu++20", "gnu++2b"];

/// How compilers and linkers say that the disk, not the program, is at fault.
const FULL_DISK: [&str; 3] = [
    "No space left on device",
    "Disk quota exceeded",
    "not enough space on the disk",
];

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    C,
    Cpp,
    Rust,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        match extension.to_ascii_lowercase().as_str() {
            "c" if extension == "c" => Some(Self::C),
            "c" | "cc" | "cpp" | "cxx" | "c++" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// All that says which program is meant.
#[derive(Hash)]
pub struct Recipe {
    pub language: Language,
    pub sources: Vec<PathBuf>,
    /// Folders to look for includes in.
    pub headers: Vec<PathBuf>,
    pub cpp_standards: Option<&'static [&'static str]>,
}

impl Recipe {
    pub fn build(&self, cancelled: Cancelled) -> Result<Built> {
        let (exe, calls) = (self.executable()?, self.calls());
        let _turn = files::lock(exe.parent().expect("it is in the cache"), cancelled)?;
        let record = Record::of(&exe, ());
        let origin = (&calls, self.folder_if_relative(&calls[0]));
        let installed = on_path(&calls[0][0]);
        if record.is_current(&origin) && installed.iter().all(|file| record.has_unread(file)) {
            return Ok(Ok(Program::pinned(&exe)?));
        }
        for source in &self.sources {
            files::refuse_utf16(source, &files::read(source)?)?;
        }
        let shown = files::short(&self.sources[0]).display();
        let _progress = Progress::start(format!("compiling {shown}"));
        // Removed, not overwritten, since another run may be judging it.
        let _ = fs::remove_file(&exe);
        let mut errors = Vec::new();
        for call in &calls {
            let started = SystemTime::now();
            let mut compiler = self.compiler(call);
            let output = process::output(compiler.args(self.arguments(&exe)), cancelled)
                .with_context(|| format!("cannot compile {shown}"))?;
            if output.status.success() {
                let listed = DepInfo::parse(&String::from_utf8_lossy(&output.stdout));
                let mut inputs = self.inputs(call, listed, cancelled)?;
                inputs.unread.extend(installed);
                record.keep_build(&origin, inputs, started)?;
                return Ok(Ok(Program::pinned(&exe)?));
            }
            // The compiler quotes the source as it is, control codes included.
            let said = String::from_utf8_lossy(&output.stderr);
            errors.push(String::from_iter(
                said.lines().map(|line| format!("{}\n", safe(line))),
            ));
        }
        if self.language == Language::Rust {
            // The edition that it was written in has the least to say.
            errors.sort_by_key(String::len);
        }
        blame(errors.remove(0)).map(Err)
    }

    /// The compiler and its flags, as online judges commonly have them. Each is tried in turn.
    fn calls(&self) -> Vec<Vec<String>> {
        let setting = |name, usual: &str| {
            let set = env::var(name).ok().filter(|text| !text.trim().is_empty());
            set.unwrap_or_else(|| usual.to_owned())
        };
        let c_family = |compiler: String, standard: &str, flags| {
            let (flags, rest) = (setting(flags, ""), "-O2 -DONLINE_JUDGE -pthread -w");
            format!("{compiler} -std={standard} {rest} {flags}")
        };
        let cpp = |standard: &&str| c_family(setting("CXX", "c++"), standard, "CXXFLAGS");
        let rust = |edition| format!("rustc -O --edition={edition} --cfg=ONLINE_JUDGE -Awarnings");
        let calls = match self.language {
            Language::C => vec![c_family(setting("CC", "cc"), "gnu17", "CFLAGS")],
            Language::Cpp => {
                Vec::from_iter(self.cpp_standards.unwrap_or(CPP_STANDARDS).iter().map(cpp))
            }
            Language::Rust => vec![rust(2021), rust(2024)],
        };
        let words = |call: &String| call.split_whitespace().map(str::to_owned).collect();
        calls.iter().map(words).collect()
    }

    /// The current folder, if the user's flags or variables may hold a path that starts there.
    fn folder_if_relative(&self, call: &[String]) -> Option<PathBuf> {
        let has_path = |word: &String| ["-I", "-i", "@"].iter().any(|flag| word.starts_with(flag));
        let is_set = |name: &&str| env::var_os(name).is_some();
        let may_matter = call.iter().any(has_path) || headers::VARIABLES.iter().any(is_set);
        env::current_dir()
            .ok()
            .filter(|_| may_matter && self.language != Language::Rust)
    }

    fn compiler(&self, call: &[String]) -> Command {
        let mut compiler = Command::new(&call[0]);
        compiler.args(&call[1..]);
        for folder in self
            .headers
            .iter()
            .filter(|_| self.language != Language::Rust)
        {
            compiler.arg("-I").arg(folder);
        }
        compiler
    }

    fn inputs(&self, call: &[String], listed: DepInfo, cancelled: Cancelled) -> Result<Inputs> {
        let read = listed.files.iter().chain(&self.sources);
        let read = read.flat_map(std::path::absolute).collect();
        match self.language {
            Language::C => headers::inputs(self.compiler(call), "c", read, cancelled),
            Language::Cpp => headers::inputs(self.compiler(call), "c++", read, cancelled),
            Language::Rust => Ok(Inputs {
                read,
                unread: Vec::new(),
                variables: listed.variables,
            }),
        }
    }

    /// What the last build read.
    pub fn files_read(&self) -> Vec<PathBuf> {
        (self.executable()).map_or(Vec::new(), |exe| Record::of(&exe, ()).sources())
    }

    fn executable(&self) -> Result<PathBuf> {
        Ok(files::cache_folder("programs", self)?.join(format!("program{EXE_SUFFIX}")))
    }

    /// Has the compiler write `exe`, and list on stdout the files that it reads.
    fn arguments(&self, exe: &Path) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = self.sources.iter().map(Into::into).collect();
        if self.language == Language::Rust {
            arguments.extend(["--crate-name=main", "--emit=link,dep-info=-"].map(Into::into));
        } else {
            arguments.extend(["-MD", "-MF", "-", "-lm"].map(Into::into));
        }
        arguments.extend(["-o".into(), exe.into()]);
        arguments
    }
}

/// The file that `PATH` gives for a program's name.
fn on_path(name: &str) -> Option<PathBuf> {
    let (path, file) = (env::var_os("PATH")?, format!("{name}{EXE_SUFFIX}"));
    let mut places = env::split_paths(&path).map(|folder| folder.join(&file));
    places.find(|place| place.is_file())
}

/// The error of a failed build, unless the machine is at fault.
pub fn blame(messages: String) -> Result<CompileError> {
    let error = CompileError(messages);
    let is_full = FULL_DISK.iter().any(|words| error.0.contains(words));
    ensure!(!is_full, "the disk is full\n{}", error.plain());
    Ok(error)
}
