//! Which files have been saved, however the editor saves them.
//!
//! The system's events are quick, but they stop when a watched folder is removed, and some file
//! systems send none. So the sources' times are read now and then as well. If a source has changed
//! with no event, polling takes over.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, PollWatcher, RecommendedWatcher};
use notify::{RecursiveMode, Watcher};

use crate::sources::changed_at;
use crate::terminal;

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const AUDIT_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Sensing {
    /// Look for saves five times a second from the start, and not only once one has been missed
    #[arg(long)]
    poll: bool,
}

type Events = notify::Result<Event>;

pub struct Saves {
    watcher: Option<Box<dyn Watcher + Send>>,
    is_polling: bool,
    sender: Sender<Events>,
    events: Receiver<Events>,
    roots: Vec<PathBuf>,
    /// Each source, with its time when it was last reported.
    files: HashMap<PathBuf, Option<SystemTime>>,
    /// The folders that the watcher was given.
    folders: HashSet<PathBuf>,
    /// The sources that had changed with no event at the last audit. Theirs may have been on its way.
    unreported: Vec<PathBuf>,
    audited_at: Instant,
}

impl Saves {
    /// Watches each root, a file or a whole folder, which need not exist yet. Roots are absolute.
    pub fn watch(roots: Vec<PathBuf>, sensing: Sensing) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut saves = Self {
            watcher: None,
            is_polling: sensing.poll,
            sender,
            events,
            roots,
            files: HashMap::new(),
            folders: HashSet::new(),
            unreported: Vec::new(),
            audited_at: Instant::now(),
        };
        let started = saves.start().or_else(|error| saves.start_polling(error));
        started.context("cannot watch for saves")?;
        Ok(saves)
    }

    /// Watches one more file, by its absolute path. False if it was watched already.
    pub fn add(&mut self, file: &Path) -> bool {
        if self.files.contains_key(file) {
            return false;
        }
        self.files.insert(file.into(), changed_at(file));
        if let Err(error) = self.watch_parent(file) {
            _ = self.start_polling(error);
        }
        true
    }

    /// The paths of the next change below a root, if one comes within `patience`.
    pub fn next(&mut self, patience: Duration) -> Option<Vec<PathBuf>> {
        let paths = match self.events.recv_timeout(patience) {
            Ok(Ok(event)) if event.need_rescan() => self.roots.clone(),
            Ok(Ok(event)) => self.paths_of(event),
            Ok(Err(error)) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => {
                _ = self.start_polling(error);
                self.roots.clone()
            }
            Ok(Err(_)) => Vec::new(),
            Err(_) => self.audit()?,
        };
        for path in &paths {
            if let Some(time) = self.files.get_mut(path) {
                *time = changed_at(path);
            }
        }
        Some(paths)
    }

    fn start(&mut self) -> notify::Result<()> {
        // Without reads, or each run would set off the next.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let watcher: Box<dyn Watcher + Send> = match self.is_polling {
            true => Box::new(PollWatcher::new(self.sender.clone(), config)?),
            false => Box::new(RecommendedWatcher::new(self.sender.clone(), config)?),
        };
        // The old watcher lives to the end, so that no save falls between the two.
        let _old = self.watcher.replace(watcher);
        self.folders.clear();
        self.watch_new_folders()
    }

    /// A poller is never replaced, since the next would not know what was saved after its last look.
    fn start_polling(&mut self, cause: impl std::fmt::Display) -> notify::Result<()> {
        if std::mem::replace(&mut self.is_polling, true) {
            return self.watch_new_folders();
        }
        terminal::note(format!("polling for saves from now on: {cause}"));
        self.start()
    }

    /// A folder that cannot be watched does not keep the others from it.
    fn watch_new_folders(&mut self) -> notify::Result<()> {
        let mut result = Ok(());
        for path in self.wanted() {
            if self.roots.contains(&path) && path.is_dir() {
                result = result.and(self.watch_folder(&path, RecursiveMode::Recursive));
            }
            result = result.and(self.watch_parent(&path));
        }
        result
    }

    fn watch_folder(&mut self, folder: &Path, mode: RecursiveMode) -> notify::Result<()> {
        if let Some(watcher) = &mut self.watcher
            && !self.folders.contains(folder)
        {
            watcher.watch(folder, mode)?;
            self.folders.insert(folder.into());
        }
        Ok(())
    }

    fn wanted(&self) -> impl Iterator<Item = PathBuf> + use<> {
        Vec::from_iter(self.roots.iter().chain(self.files.keys()).cloned()).into_iter()
    }

    /// A watch on a file or folder dies when a rename replaces it; its parent's does not. While the
    /// parent is missing, the nearest folder above it stands in.
    fn watch_parent(&mut self, path: &Path) -> notify::Result<()> {
        let parent = path.ancestors().skip(1).find(|folder| folder.is_dir());
        let is_covered = |parent: &Path| self.roots.iter().any(|root| parent.starts_with(root));
        match parent.filter(|parent| !is_covered(parent)) {
            Some(parent) => self.watch_folder(parent, RecursiveMode::NonRecursive),
            None => Ok(()),
        }
    }

    fn paths_of(&mut self, event: Event) -> Vec<PathBuf> {
        let mut paths = event.paths;
        let comes_or_goes = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        if comes_or_goes {
            let is_moved = |wanted: &PathBuf| {
                let is_folder = self.roots.contains(wanted) && wanted.is_dir();
                let holds =
                    |path: &PathBuf| wanted.starts_with(path) && (wanted != path || is_folder);
                paths.iter().any(holds)
            };
            let moved = Vec::from_iter(self.wanted().filter(is_moved));
            if !moved.is_empty() {
                // If the folder has gone again meanwhile, the audit notices.
                _ = match self.is_polling {
                    true => self.watch_new_folders(),
                    false => self.start(),
                };
                paths.extend(moved);
            }
        } else {
            // Some systems report a folder along with each entry, an editor's swap file included.
            paths.retain(|path| !path.is_dir());
        }
        paths.retain(|path| {
            self.files.contains_key(path) || self.roots.iter().any(|root| is_work(root, path))
        });
        paths
    }

    /// The sources whose saves the watcher has missed, if it is time to look and there are any.
    fn audit(&mut self) -> Option<Vec<PathBuf>> {
        if self.audited_at.elapsed() < AUDIT_INTERVAL {
            return None;
        }
        self.audited_at = Instant::now();
        let changed = (self.files.iter()).filter(|(path, time)| changed_at(path) != **time);
        let changed = Vec::from_iter(changed.map(|(path, _)| path.clone()));
        if !changed.iter().any(|path| self.unreported.contains(path)) {
            self.unreported = changed;
            return None;
        }
        self.unreported.clear();
        _ = self.start_polling("the system did not report one");
        Some(changed)
    }
}

/// Whether `path` lies in `root` and is the user's work, not a file that an editor or a tool leaves.
fn is_work(root: &Path, path: &Path) -> bool {
    let is_temporary = |name: &str| {
        name.starts_with(['.', '#'])
            || [".tmp", ".bak", ".swp", "~", "___"]
                .iter()
                .any(|end| name.ends_with(end))
            || name == "__pycache__"
    };
    path.strip_prefix(root)
        .is_ok_and(|below| !(below.iter()).any(|name| is_temporary(&name.to_string_lossy())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polling_misses_no_save_while_a_root_appears() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
        std::fs::create_dir(&old).unwrap();
        let roots = vec![old.clone(), new.clone()];
        let mut saves = Saves::watch(roots, Sensing { poll: true }).unwrap();

        // The save comes after the look that finds the folder, and before that news is taken in.
        std::fs::create_dir(&new).unwrap();
        let mut events = saves.events.iter().map(Result::unwrap);
        let appeared = events.find(|event| event.paths.contains(&new)).unwrap();
        let saved = old.join("a.rs");
        std::fs::write(&saved, "").unwrap();
        assert_eq!(saves.paths_of(appeared).last(), Some(&new));

        let mut changes = std::iter::from_fn(|| saves.next(Duration::from_secs(30)));
        assert!(changes.any(|paths| paths.contains(&saved)));
    }
}
