//! Compiles C, C++ and Rust sources that lie outside a workspace, once for each content.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use cpw_judge::{Cancelled, Program};

use super::built::{Built, CompileError};
use crate::progress::Progress;
use crate::sources::{self, Record};
use crate::terminal::safe;
use crate::{files, process};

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

    /// The compiler and its flags, as judges commonly have them. Each is tried in turn.
    fn calls(self) -> Vec<Vec<String>> {
        let setting = |name, usual: &str| {
            let set = env::var(name).ok().filter(|text| !text.trim().is_empty());
            set.unwrap_or_else(|| usual.to_owned())
        };
        let c_family = |compiler, language, flags| {
            let (flags, rest) = (setting(flags, ""), "-O2 -DONLINE_JUDGE -pthread -w");
            vec![format!("{compiler} {language} {rest} {flags}")]
        };
        let rust = |edition| format!("rustc -O --edition={edition} --cfg=ONLINE_JUDGE -Awarnings");
        let calls = match self {
            Self::C => c_family(setting("CC", "cc"), "-std=gnu17", "CFLAGS"),
            Self::Cpp => c_family(setting("CXX", "c++"), "-std=gnu++20", "CXXFLAGS"),
            Self::Rust => vec![rust(2021), rust(2024)],
        };
        let words = |call: &String| call.split_whitespace().map(str::to_owned).collect();
        calls.iter().map(words).collect()
    }
}

/// All that says which program is meant.
#[derive(Hash)]
pub struct Recipe {
    pub language: Language,
    pub sources: Vec<PathBuf>,
    /// Folders to look for includes in.
    pub headers: Vec<PathBuf>,
}

impl Recipe {
    pub fn build(&self, cancelled: Cancelled) -> Result<Built> {
        let (exe, calls) = (self.executable()?, self.language.calls());
        let _turn = files::lock(exe.parent().expect("it is in the cache"), cancelled)?;
        let record = Record::of(&exe, ());
        if record.is_current(&calls) {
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
            let mut compiler = Command::new(&call[0]);
            compiler.args(&call[1..]).args(self.arguments(&exe));
            let output = process::output(&mut compiler, cancelled)
                .with_context(|| format!("cannot compile {shown}"))?;
            if output.status.success() {
                let mut read = sources::in_dep_info(&String::from_utf8_lossy(&output.stdout));
                read.extend_from_slice(&self.sources);
                record.keep(&calls, &read, |file| {
                    sources::is_touched_since(file, started)
                })?;
                return Ok(Ok(Program::pinned(&exe)?));
            }
            // It quotes the source as it is.
            let said = String::from_utf8_lossy(&output.stderr);
            errors.push(String::from_iter(
                said.lines().map(|line| format!("{}\n", safe(line))),
            ));
        }
        // The edition that it was written in has the least to say.
        blame(
            errors
                .into_iter()
                .min_by_key(String::len)
                .unwrap_or_default(),
        )
        .map(Err)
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
            arguments.extend(["-MMD", "-MF", "-", "-lm"].map(Into::into));
            let headers = self.headers.iter();
            arguments.extend(headers.flat_map(|folder| ["-I".into(), folder.into()]));
        }
        arguments.extend(["-o".into(), exe.into()]);
        arguments
    }
}

/// The error of a failed build, unless the machine is at fault.
pub fn blame(messages: String) -> Result<CompileError> {
    let error = CompileError(messages);
    let is_full = FULL_DISK.iter().any(|words| error.0.contains(words));
    ensure!(!is_full, "the disk is full\n{}", error.plain());
    Ok(error)
}
