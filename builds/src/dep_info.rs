//! Reads a compiler's list of its inputs, which has the form of a Makefile.

use std::path::PathBuf;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DepInfo {
    /// Sorted, and each once.
    pub files: Vec<PathBuf>,
    /// The environment variables that rustc read for `env!` and `option_env!`.
    pub variables: Vec<String>,
}

impl DepInfo {
    pub fn parse(text: &str) -> Self {
        let joined = text.replace("\r\n", "\n").replace("\\\n", " ");
        let mut info = Self::default();
        for line in joined.lines() {
            if let Some(setting) = line.strip_prefix("# env-dep:") {
                let name = setting.split_once('=').map_or(setting, |(name, _)| name);
                info.variables.push(name.to_owned());
            } else if let Some((_, list)) = line.split_once(": ").filter(|_| !line.starts_with('#'))
            {
                let list = list.replace("\\ ", "\0");
                let words = list.split_ascii_whitespace();
                info.files.extend(words.map(unescaped));
            }
        }
        info.files.sort();
        info.files.dedup();
        info
    }
}

fn unescaped(word: &str) -> PathBuf {
    let word = word.replace('\0', " ").replace("\\#", "#");
    word.replace("$$", "$").into()
}

#[test]
fn lists_files_and_variables() {
    let text = "a.d: src/a\\ b.rs \\\r\n c.rs\r\n\r\na: c.rs\nc.rs:\n# env-dep:SET=x: y\n# env-dep:UNSET\n";
    let info = DepInfo::parse(text);
    assert_eq!(info.files, ["c.rs", "src/a b.rs"].map(PathBuf::from));
    assert_eq!(info.variables, ["SET", "UNSET"]);
}
