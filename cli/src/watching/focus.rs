//! Which programs are being watched, and which saves concern them.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{self, Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use super::old_bundles::OldBundles;
use crate::judging::Options;
use crate::sources::changed_at;
use crate::templates::Blanks;
use crate::testing::Subject;
use crate::workspace::{Name, Side, Workspace};

pub struct Focus {
    pub subject: Subject,
    /// Present if the focus moves to whichever solution is saved.
    follower: Option<Follower>,
    /// What flags name: programs, a folder of cases.
    outside: Vec<PathBuf>,
    /// What the compilers read for the last run.
    pub sources: HashSet<PathBuf>,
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
            follower = Some(Follower {
                first_seen,
                unjudged: Vec::new(),
            });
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
            sources: HashSet::new(),
        })
    }

    pub fn is_waiting_for_a_solution(&self) -> bool {
        matches!(&self.subject, Subject::Programs(_, names) if names.is_empty())
            && self
                .follower
                .iter()
                .all(|follower| follower.unjudged.is_empty())
    }

    pub fn roots(&self) -> Vec<PathBuf> {
        let mut roots = self.outside.clone();
        if let Subject::Programs(workspace, _) = &self.subject {
            let parts = ["solutions", "lib", "testcases", "Cargo.toml"];
            roots.extend(parts.map(|part| workspace.root().join(part)));
        }
        roots
    }

    /// The programs to judge next: every solution that was saved since a run last came to its end.
    pub fn next_subject(&mut self) -> Subject {
        if let (Subject::Programs(workspace, names), Some(follower)) =
            (&mut self.subject, &self.follower)
            && !follower.unjudged.is_empty()
        {
            // The solution that is left must not pass for a module of the next.
            for name in names.iter() {
                self.sources.remove(&workspace.source(name));
            }
            names.clone_from(&follower.unjudged);
        }
        self.subject.clone()
    }

    /// Notes that a run has come to its end, with nothing saved meanwhile.
    pub fn settle(&mut self) {
        if let Some(follower) = &mut self.follower {
            follower.unjudged.clear();
        }
    }

    /// Takes in a save, and says whether it calls for a new run.
    pub fn notice(&mut self, path: &Path, bundles: &mut OldBundles) -> bool {
        if self.outside.iter().any(|root| path.starts_with(root)) {
            return true;
        }
        let is_source = self.sources.contains(path);
        let Subject::Programs(workspace, names) = &self.subject else {
            return is_source;
        };
        let below = path.strip_prefix(workspace.root()).unwrap_or(path);
        let parts: Vec<_> = below.iter().filter_map(OsStr::to_str).collect();
        let is_shared = match parts[..] {
            ["testcases", problem, ..] => {
                return is_source || names.iter().any(|name| *name.problem() == *problem);
            }
            ["solutions" | "archive", "src", "bin", file] if file.ends_with(".rs") => {
                // An editor that saves by renaming first moves the old file away.
                let stem = file.strip_suffix(".rs").filter(|_| path.exists());
                let Some(Ok(saved)) = stem.map(Name::parse) else {
                    return false;
                };
                bundles.note(workspace, &saved);
                let watched = names
                    .iter()
                    .find(|name| is_judged_with(name, &saved))
                    .cloned();
                let Some(follower) = &mut self.follower else {
                    return watched.is_some() || is_source;
                };
                // A solution that is a module of the watched one is no change of problem.
                let watched = watched.or(names.first().filter(|_| is_source).cloned());
                let next = watched.or_else(|| follower.next(workspace, saved));
                return next.map(|next| follower.put_first(next)).is_some();
            }
            _ if is_source => true,
            ["solutions", "templates", ..] | [_, "target" | "tests" | "examples", ..] => false,
            ["solutions" | "lib", .., file] => {
                file.ends_with(".rs") || matches!(file, "Cargo.toml" | "src" | "bin")
            }
            ["solutions" | "lib" | "testcases" | "Cargo.toml"] => true,
            _ => false,
        };
        if is_shared && parts != ["testcases"] {
            bundles.note_all(workspace);
        }
        is_shared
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
    /// The latest first.
    unjudged: Vec<Name>,
}

impl Follower {
    fn put_first(&mut self, name: Name) {
        self.unjudged.retain(|other| *other != name);
        self.unjudged.insert(0, name);
    }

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
    changed_at(&workspace.source(name))
}
