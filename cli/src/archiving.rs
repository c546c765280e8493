//! Moves programs into or out of the archive, unless a path from one file to another would break.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow};

use crate::files::{self, short};
use crate::workspace::{Name, Settings, Workspace, entry_names, files_below};

pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
    pub programs: Vec<Name>,
}

/// A path that stands in `file` and leads to another file, as that of an `include!` does.
struct Reference {
    file: PathBuf,
    path: PathBuf,
}

impl Move {
    /// Leaves out each problem that cannot move, with its side programs, and says why.
    pub fn drop_what_would_break(&mut self, workspace: &Workspace) -> Result<Vec<Error>> {
        let references = references(workspace)?;
        let mut refusals = Vec::new();
        // A problem that stays may hold back another that it includes.
        while let Some((problem, why)) = self.obstacle(&references) {
            self.programs.retain(|name| name.problem() != problem);
            refusals.push(why.context(format!("`{problem}` stays")));
        }
        Ok(refusals)
    }

    pub fn apply(&self) -> Result<()> {
        for name in &self.programs {
            let (source, target) = self.ends(name);
            (fs::create_dir_all(&self.to).and_then(|()| fs::rename(&source, target)))
                .with_context(|| format!("cannot move {}", short(&source).display()))?;
        }
        Ok(())
    }

    fn ends(&self, name: &Name) -> (PathBuf, PathBuf) {
        let file = format!("{name}.rs");
        (self.from.join(&file), self.to.join(file))
    }

    fn obstacle(&self, references: &[Reference]) -> Option<(Name, Error)> {
        let shown = |path: &Path| short(path).display().to_string();
        let mut moves = HashMap::new();
        for name in &self.programs {
            let (source, target) = self.ends(name);
            if target.symlink_metadata().is_ok() {
                let (source, target) = (shown(&source), shown(&target));
                let why = anyhow!("{target} exists already\nrename or remove it, or {source}");
                return Some((name.problem(), why));
            }
            moves.insert(source, (name, target));
        }
        let after = |path: &PathBuf| moves.get(path).map_or(path, |(_, target)| target).clone();
        references.iter().find_map(|Reference { file, path }| {
            let wanted = resolved(file, path);
            let (name, _) = moves.get(file).or(moves.get(&wanted))?;
            let found = resolved(&after(file), path);
            let is_copy = !moves.contains_key(&found)
                && fs::read(&found)
                    .is_ok_and(|copy| fs::read(&wanted).is_ok_and(|old| old == copy));
            (found != after(&wanted) && !is_copy).then(|| {
                let why = anyhow!(
                    "{} names {}, which it would no longer find\n\
                     move both together, copy that file, or put its code in `lib`",
                    shown(file),
                    path.display()
                );
                (name.problem(), why)
            })
        })
    }
}

fn references(workspace: &Workspace) -> Result<Vec<Reference>> {
    let mut files = Vec::new();
    for programs in [workspace.sources_dir(), workspace.archive_dir()] {
        let sources = programs.parent().expect("`bin` lies in `src`");
        let paths = files_below(sources)?.into_iter();
        files.extend(
            paths
                .filter(|path| path.ends_with(".rs"))
                .map(|path| sources.join(path)),
        );
    }
    let cases = workspace.testcases_dir();
    let problems = entry_names(&cases)?.into_iter();
    files.extend(problems.map(|problem| cases.join(problem).join(Settings::FILE_NAME)));

    let mut references = Vec::new();
    for file in files.into_iter().filter(|file| file.is_file()) {
        let text = String::from_utf8_lossy(&files::read(&file)?).into_owned();
        let paths = possible_paths(&text).chain(fs::read_link(&file));
        for path in paths.filter(|path| resolved(&file, path).is_file()) {
            let file = file.clone();
            references.push(Reference { file, path });
        }
    }
    Ok(references)
}

/// Each quoted text, and the files that a `mod NAME;` may stand for.
fn possible_paths(text: &str) -> impl Iterator<Item = PathBuf> {
    let words: Vec<_> = text.split_whitespace().collect();
    let declarations = words.windows(2).filter(|pair| pair[0].ends_with("mod"));
    let modules = declarations.filter_map(|pair| Some(pair[1].split_once(';')?.0));
    let files = modules.flat_map(|name| [format!("{name}.rs"), format!("{name}/mod.rs")]);
    let files = Vec::from_iter(files.map(PathBuf::from));
    text.split(['"', '\'']).map(PathBuf::from).chain(files)
}

/// Where `path` leads from `file`. This does not ask the disk, since the folder may not exist yet.
fn resolved(file: &Path, path: &Path) -> PathBuf {
    let mut target = PathBuf::new();
    for part in file.with_file_name("").join(path).components() {
        match part {
            Component::ParentDir => _ = target.pop(),
            part => target.push(part),
        }
    }
    target
}
