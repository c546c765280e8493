//! `cpw.toml`: how `cpw` works with the user's other programs.

use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use crate::workspace::{Workspace, located};
use crate::{files, terminal};

const FILE_NAME: &str = "cpw.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub editor: Option<Call>,
    pub debugger: Option<Call>,
    /// Whether new programs are drafted from the samples. They are, unless this is false.
    pub draft: Option<bool>,
    /// Seconds.
    pub submit_wait: Option<u8>,
}

impl Preferences {
    pub fn drafts(&self) -> bool {
        self.draft != Some(false)
    }

    pub fn load(workspace: &Workspace) -> Result<Self> {
        let path = workspace.root().join(FILE_NAME);
        if !path.exists() {
            return Ok(Self::default());
        }
        let text = files::read_text(&path)?;
        toml::from_str(&text)
            .map_err(|error| anyhow!("{}, {}", path.display(), located(&text, &error)))
    }
}

/// For a command that does not need the file itself.
pub fn warn_of_mistake() {
    if let Ok(workspace) = Workspace::find()
        && let Err(error) = Preferences::load(&workspace)
    {
        terminal::warning(format!("{error:#}"));
    }
}

/// A program and its first arguments. Quotes group words as in a shell, but no shell reads them.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Words")]
pub struct Call {
    pub program: String,
    pub arguments: Vec<String>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "give a command, such as \"code -r\" or [\"code\", \"-r\"]"
)]
enum Words {
    Joined(String),
    Listed(Vec<String>),
}

impl TryFrom<Words> for Call {
    type Error = &'static str;

    fn try_from(words: Words) -> Result<Self, Self::Error> {
        let words = match words {
            Words::Joined(text) if Path::new(&text).is_file() => vec![text],
            // On Windows a backslash parts folders, and escapes nothing.
            Words::Joined(text) => shlex::split(&text.replace(MAIN_SEPARATOR, "/"))
                .ok_or("a quote in the command is not closed; give its words as a list")?,
            Words::Listed(words) => words,
        };
        let (program, arguments) = words.split_first().ok_or("the command is empty")?;
        Ok(Self {
            program: program.clone(),
            arguments: arguments.to_vec(),
        })
    }
}

impl Call {
    pub fn parse(text: &str) -> Option<Self> {
        Words::Joined(text.to_owned()).try_into().ok()
    }

    /// Starts it on a file or an address, and does not wait for it.
    pub fn open(&self, what: impl AsRef<std::ffi::OsStr>) -> Result<()> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).arg(what).stdin(Stdio::null());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        // Or the Ctrl-C that ends `cpw` would close it too.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let started = command.spawn();
        let mut child = started.with_context(|| format!("cannot start `{}`", self.program))?;
        thread::spawn(move || child.wait());
        Ok(())
    }
}

pub fn is_on_path(program: &str) -> bool {
    let file = Path::new(program).with_extension(env::consts::EXE_EXTENSION);
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}
