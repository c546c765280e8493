//! Which programs are being watched, and which saves concern them.

use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use crate::judging::Options;
use crate::subject::Subject;
use crate::templates::Blanks;
use crate::workspace::{Name, Side, Workspace};

pub struct Focus {
    pub subject: Subject,
    /// Whether the focus moves to whichever solution is saved.
    follows: bool,
    /// What flags name: programs, a folder of cases.
    outside: Vec<PathBuf>,
}

impl Focus {
    pub fn new(mut subject: Subject, options: &Options) -> Result<Self> {
        let mut follows = false;
        if let Subject::Programs(workspace, names) = &mut subject
            && names.is_empty()
        {
            follows = true;
            let saved = |name: &Name| workspace.source(name).metadata().ok()?.modified().ok();
            names.extend(workspace.problems()?.into_iter().max_by_key(saved));
        }
        let rules = &options.rules;
        let outside = [
            &options.exe,
            &options.cases,
            &rules.checker,
            &rules.interactor,
        ];
        let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| path::absolute(path));
        let outside = outside.into_iter().flatten().map(resolve);
        Ok(Self {
            subject,
            follows,
            outside: outside.collect::<Result<_, _>>()?,
        })
    }

    pub fn is_waiting_for_a_solution(&self) -> bool {
        matches!(&self.subject, Subject::Programs(_, names) if names.is_empty())
    }

    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots = self.outside.clone();
        if let Subject::Programs(workspace, _) = &self.subject {
            let parts = ["solutions", "lib", "testcases", "Cargo.toml"];
            roots.extend(parts.map(|part| workspace.root().join(part)));
        }
        roots
    }

    /// Takes in a save, and says whether it calls for a new run.
    pub fn notice(&mut self, path: &Path) -> bool {
        if self.outside.iter().any(|root| path.starts_with(root)) {
            return true;
        }
        let Subject::Programs(workspace, names) = &mut self.subject else {
            return false;
        };
        let below = path.strip_prefix(workspace.root()).unwrap_or(path);
        let parts: Vec<_> = below.iter().filter_map(OsStr::to_str).collect();
        match parts[..] {
            ["testcases", problem, ..] => names.iter().any(|name| *name.problem() == *problem),
            ["solutions", "src", "bin", file] => {
                // An editor that saves by renaming first moves the old file away.
                let stem = file.strip_suffix(".rs").filter(|_| path.exists());
                let Some(Ok(saved)) = stem.map(Name::parse) else {
                    return false;
                };
                if names.iter().any(|name| is_judged_with(name, &saved)) {
                    return true;
                }
                let next = self.follows.then(|| followed(workspace, saved)).flatten();
                next.map(|next| *names = vec![next]).is_some()
            }
            ["solutions", "templates", ..] | [_, "target" | "tests" | "examples", ..] => false,
            ["solutions" | "lib", .., file] if !file.ends_with(".rs") => {
                matches!(file, "Cargo.toml" | "src" | "bin")
            }
            _ => true,
        }
    }
}

/// Whether judging `name` runs the program `saved`.
fn is_judged_with(name: &Name, saved: &Name) -> bool {
    name == saved
        || [Side::Checker, Side::Interactor]
            .map(|side| name.side(side))
            .contains(saved)
}

/// What the user is working on, going by the program that they saved.
fn followed(workspace: &Workspace, saved: Name) -> Option<Name> {
    if [Side::Gen, Side::Brute]
        .map(|side| saved.side(side))
        .contains(&saved)
    {
        return None;
    }
    // The arrival of the next problem must not take the screen from this one.
    if Blanks::of(workspace).include(workspace, &saved) {
        return None;
    }
    let problem = saved.problem();
    Some(if is_judged_with(&problem, &saved) {
        problem
    } else {
        saved
    })
}
