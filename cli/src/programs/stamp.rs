//! Notices that a program which is not pinned, such as an executable that the user names, was replaced.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use cpw_judge::Program;

use crate::files::short;

pub struct Stamp {
    file: PathBuf,
    seen: Option<(SystemTime, u64)>,
}

impl Stamp {
    pub fn of(program: &Program) -> Self {
        // A script is its interpreter's argument.
        let script = program.args().first();
        Self::of_file(script.map_or(program.path().into(), PathBuf::from))
    }

    fn of_file(file: PathBuf) -> Self {
        let facts = file.metadata().ok();
        let seen = facts.and_then(|facts| Some((facts.modified().ok()?, facts.len())));
        Self { file, seen }
    }

    pub fn check(&self) -> Result<()> {
        ensure!(
            Self::of_file(self.file.clone()).seen == self.seen,
            "{} was replaced while it was being judged",
            short(&self.file).display()
        );
        Ok(())
    }
}
