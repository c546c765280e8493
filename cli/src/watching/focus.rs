//! Which programs are being watched, and which saves concern them.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::judging::Options;
use crate::subject::Subject;
use crate::templates::Blanks;
use crate::workspace::{Name, Side, Workspace};

pub struct Focus {
    pub subject: Subject,
    /// Present if the focus moves to whichever solution is saved.
    follower: Option<Follower>,
    /// What flags name: programs, a folder of cases.
    outside: Vec<PathBuf>,
}

impl Focus {
    pub fn new(mut subject: Subject, options: &Options) -> Result<Self> {
        let mut follower = None;
        if let Subject::Programs(workspace, names) = &mut subject
            && names.is_empty()
        {
            let problems = workspace.problems()?.into_iter();
            let first_seen = problems.map(|name| (name.clone(), saved_at(workspace, &name)));
            let first_seen: HashMap<_, _> = first_seen.collect();
            let latest = first_seen
                .iter()
                .max_by_key(|&(name, time)| (time, name.as_str()));
            names.extend(latest.map(|(name, _)| name.clone()));
            follower = Some(Follower { first_seen });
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
            follower,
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
                let follower = self.follower.as_mut();
                let next = follower.and_then(|follower| follower.next(workspace, saved));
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

struct Follower {
    /// When each solution had been saved, as it was first seen.
    first_seen: HashMap<Name, Option<SystemTime>>,
}

impl Follower {
    /// What the user is working on, going by the program that they saved.
    fn next(&mut self, workspace: &Workspace, saved: Name) -> Option<Name> {
        let problem = saved.problem();
        if [Side::Gen, Side::Brute]
            .map(|side| problem.side(side))
            .contains(&saved)
        {
            return None;
        }
        // The arrival of the next problem must not take the screen from this one.
        let time = saved_at(workspace, &saved);
        let has_just_come = *self.first_seen.entry(saved.clone()).or_insert(time) == time;
        if has_just_come && Blanks::of(workspace).include(workspace, &saved) {
            return None;
        }
        Some(if is_judged_with(&problem, &saved) {
            problem
        } else {
            saved
        })
    }
}

fn saved_at(workspace: &Workspace, name: &Name) -> Option<SystemTime> {
    workspace.source(name).metadata().ok()?.modified().ok()
}
