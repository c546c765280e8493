//! Which files have been saved, however the editor saves them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, PollWatcher, RecommendedWatcher, Watcher};
use notify::{EventKind, RecursiveMode};

use crate::terminal;

const POLL_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Sensing {
    /// Look for saves five times a second, where the system reports none (WSL's /mnt/c, shares)
    #[arg(long)]
    poll: bool,
}

pub struct Saves {
    watcher: Box<dyn Watcher + Send>,
    events: Receiver<notify::Result<Event>>,
    roots: Vec<PathBuf>,
    files: HashSet<PathBuf>,
    parents: HashSet<PathBuf>,
}

impl Saves {
    /// Watches each root, a file or a whole folder, which need not exist yet. Roots are absolute.
    pub fn watch(roots: Vec<PathBuf>, sensing: Sensing) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        // Without reads, or each run would set off the next.
        let config = Config::default()
            .with_event_kinds(EventKindMask::CORE)
            .with_poll_interval(POLL_INTERVAL);
        let start = || -> notify::Result<Self> {
            let mut watcher: Box<dyn Watcher + Send> = match sensing.poll {
                true => Box::new(PollWatcher::new(sender, config)?),
                false => Box::new(RecommendedWatcher::new(sender, config)?),
            };
            for folder in roots.iter().filter(|root| root.is_dir()) {
                watcher.watch(folder, RecursiveMode::Recursive)?;
            }
            let mut saves = Self {
                watcher,
                events,
                roots: roots.clone(),
                files: HashSet::new(),
                parents: HashSet::new(),
            };
            roots.iter().try_for_each(|root| saves.watch_parent(root))?;
            Ok(saves)
        };
        start().context("cannot watch for saves; `cpw watch --poll` needs no help from the system")
    }

    /// Watches one more file, by its absolute path. False if it was watched already.
    pub fn add(&mut self, file: &Path) -> bool {
        let is_new = self.files.insert(file.into());
        if is_new && let Err(error) = self.watch_parent(file) {
            terminal::warning(format!(
                "saves of {} may be missed: {error}",
                file.display()
            ));
        }
        is_new
    }

    /// A watch on a file or folder dies when a rename replaces it; its parent's does not.
    fn watch_parent(&mut self, path: &Path) -> notify::Result<()> {
        let is_seen = |parent: &Path| self.roots.iter().any(|root| parent.starts_with(root));
        match path
            .parent()
            .filter(|parent| parent.is_dir() && !is_seen(parent))
        {
            Some(parent) if self.parents.insert(parent.into()) => {
                self.watcher.watch(parent, RecursiveMode::NonRecursive)
            }
            _ => Ok(()),
        }
    }

    /// The paths of the next change below a root, if one comes within `patience`.
    pub fn next(&mut self, patience: Duration) -> Option<Vec<PathBuf>> {
        let event = match self.events.recv_timeout(patience).ok()? {
            Ok(event) if event.need_rescan() => return Some(self.roots.clone()),
            Ok(event) => event,
            Err(error) => {
                if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) {
                    terminal::warning(format!("some saves may be missed: {error}; try --poll"));
                }
                return Some(Vec::new());
            }
        };
        let mut paths = event.paths;
        paths.retain(|path| {
            self.files.contains(path) || self.roots.iter().any(|root| is_work(root, path))
        });
        let is_new_entry = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Modify(notify::event::ModifyKind::Name(_))
        );
        if is_new_entry {
            for root in paths
                .iter()
                .filter(|p| self.roots.contains(p) && p.is_dir())
            {
                // If it has gone again, its return is another event.
                let _ = self.watcher.watch(root, RecursiveMode::Recursive);
            }
        } else {
            // Some systems report a folder along with each entry, an editor's swap file included.
            paths.retain(|path| !path.is_dir());
        }
        Some(paths)
    }
}

/// Whether `path` lies in `root` and is the user's work, not an editor's or a tool's litter.
fn is_work(root: &Path, path: &Path) -> bool {
    let is_litter = |name: &str| {
        name.starts_with(['.', '#'])
            || [".tmp", ".bak", ".swp", "~", "___"]
                .iter()
                .any(|end| name.ends_with(end))
            || name == "__pycache__"
    };
    path.strip_prefix(root)
        .is_ok_and(|below| !below.iter().any(|name| is_litter(&name.to_string_lossy())))
}
