//! What later commands need of a test: its verdict for `list`, and its failing sub-cases for `case`.
//! Both lie in the user's cache, so failing to keep them fails no test.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use cpw_judge::Verdict;
use cpw_subcase::Example;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::judging::{Report, Results};
use crate::workspace::{Name, Settings, Side, Workspace};

pub struct History<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
}

pub enum Standing {
    Untested,
    /// The solution, its cases or its rules have changed since its last test.
    Changed,
    /// `AC` if every case passed. Otherwise the first failure's, or else `RAN`.
    Judged(Verdict),
}

#[derive(Deserialize, Serialize)]
struct LastTest {
    verdict: Verdict,
    files: BTreeSet<PathBuf>,
    state: u64,
}

#[derive(Deserialize, Serialize)]
struct LastPart {
    number: usize,
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
}

impl<'a> History<'a> {
    pub fn of(workspace: &'a Workspace) -> Result<Self> {
        let folder = files::cache_folder("tests", workspace.root())?;
        Ok(Self { workspace, folder })
    }

    /// `report` covers all the cases of `name` under its own rules, and was begun at `started`.
    pub fn keep_verdict(&self, name: &Name, report: &Report, started: SystemTime) -> Result<()> {
        let verdicts = || {
            report
                .judged()
                .iter()
                .map(|(_, judgement)| judgement.verdict)
        };
        let verdict = match &report.results {
            Results::NotCompiled { .. } => Some(Verdict::CompileError),
            _ => (verdicts().find(|verdict| !matches!(verdict, Verdict::Accepted | Verdict::Ran)))
                .or_else(|| verdicts().find(|&verdict| verdict == Verdict::Ran))
                .or_else(|| verdicts().next()),
        };
        let mut files = self.files_behind(name, report);
        let is_in_doubt = |file: &PathBuf| cpw_builds::is_touched_since(file, started);
        let path = self.folder.join(format!("{name}.json"));
        let Some(verdict) = verdict.filter(|_| !files.iter().any(is_in_doubt)) else {
            return Ok(fs::remove_file(path)?);
        };
        // Cargo itself may have written this during the test.
        files.insert(self.workspace.root().join("Cargo.lock"));
        let last = LastTest {
            verdict,
            state: state(&files),
            files,
        };
        files::replace(&path, serde_json::to_vec(&last)?)
    }

    pub fn standing(&self, name: &Name) -> Standing {
        match read::<LastTest>(self.folder.join(format!("{name}.json"))) {
            None => Standing::Untested,
            Some(last) if state(&last.files) == last.state => Standing::Judged(last.verdict),
            Some(_) => Standing::Changed,
        }
    }

    /// Keeps what `cpw case --part` is to save, so that it is what was shown whatever is edited.
    pub fn keep_parts(&self, name: &Name, report: &Report) -> Result<()> {
        for (case, diagnosis) in &report.diagnoses {
            if let Some(part) = &diagnosis.part {
                let Example { input, expected } = part.failing().clone();
                let last = LastPart {
                    number: part.number,
                    input,
                    expected,
                };
                files::replace(&self.part_file(name, case), serde_json::to_vec(&last)?)?;
            }
        }
        Ok(())
    }

    /// The sub-case of `case` that was last shown to fail, with its number.
    pub fn part(&self, name: &Name, case: &str) -> Option<(usize, Example)> {
        let LastPart {
            number,
            input,
            expected,
        } = read(self.part_file(name, case))?;
        Some((number, Example { input, expected }))
    }

    fn part_file(&self, name: &Name, case: &str) -> PathBuf {
        let file = format!("{}.{:016x}.json", name.problem(), files::digest(case));
        self.folder.join(file)
    }

    /// A missing file counts too, since making it may change a verdict. So does each case's folder,
    /// whose time changes when a case is added.
    fn files_behind(&self, name: &Name, report: &Report) -> BTreeSet<PathBuf> {
        let (workspace, cases) = (self.workspace, self.workspace.cases_dir(name));
        let programs = [
            name,
            &name.side(Side::Checker),
            &name.side(Side::Interactor),
        ];
        let mut files = BTreeSet::from(programs.map(|program| workspace.source(program)));
        files.extend(["Cargo.toml", "judges.toml"].map(|file| workspace.root().join(file)));
        files.extend([cases.join(Settings::FILE_NAME), cases]);
        files.extend(
            workspace
                .settings(name)
                .ok()
                .and_then(|settings| settings.cases),
        );
        files.extend(report.sources.iter().cloned());
        for (case, _) in report.judged() {
            let folder = case.input.parent().map(PathBuf::from);
            files.extend(folder.into_iter().chain(case.answer.clone()));
            files.insert(case.input.clone());
        }
        files.iter().flat_map(std::path::absolute).collect()
    }
}

fn read<T: DeserializeOwned>(path: PathBuf) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// It goes by sizes and times, since reading every case again would slow each test. A file that is
/// only touched then counts as changed, which hides a verdict and never shows a stale one.
fn state(files: &BTreeSet<PathBuf>) -> u64 {
    let stamp = |path: &PathBuf| {
        let file = path.metadata().ok()?;
        // This time also changes when `mv` or `cp -p` brings an older one.
        #[cfg(unix)]
        let placed = {
            use std::os::unix::fs::MetadataExt;
            (file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let placed = file.created().ok();
        Some((file.len(), file.modified().ok(), placed))
    };
    files::digest(Vec::from_iter(files.iter().map(stamp)))
}
