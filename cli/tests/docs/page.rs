//! The README and the pages under `docs/`, cut into their fenced blocks.

use std::fs;
use std::path::PathBuf;

use crate::support::checkout;

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

pub struct Block<'a> {
    /// The words after the opening fence.
    #[cfg_attr(not(unix), expect(dead_code, reason = "commands are run with sh"))]
    pub kind: &'a str,
    pub lines: Vec<&'a str>,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(checkout().join("docs")).unwrap();
        let mut paths: Vec<_> = docs.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
        paths.sort();
        paths.insert(0, checkout().join("README.md"));
        paths.into_iter().map(Self::at).collect()
    }

    pub fn at(path: PathBuf) -> Self {
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        Self { path, text }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.text.split("\n```").skip(1).step_by(2).map(|block| {
            let mut lines = block.split('\n');
            Block {
                kind: lines.next().unwrap(),
                lines: lines.collect(),
            }
        })
    }

    /// The text between the blocks.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("\n```").step_by(2)
    }

    /// Each line of a block, and each span between backticks.
    pub fn code(&self) -> impl Iterator<Item = &str> {
        let spans = self
            .prose()
            .flat_map(|text| text.split('`').skip(1).step_by(2));
        spans.chain(self.blocks().flat_map(|block| block.lines))
    }
}
