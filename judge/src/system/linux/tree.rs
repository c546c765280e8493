//! The processes below one process, as `/proc` shows them.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::system::Sample;

pub struct Tree {
    root: u32,
    /// Whether each process seen is below the root. That never changes, as the root adopts
    /// orphans, so each stranger is read only once.
    is_member: HashMap<u32, bool>,
}

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
struct Stat {
    is_runnable: bool,
    parent: u32,
    threads: u32,
    /// Its own CPU time and that of the children it has reaped.
    ticks: u64,
}

impl Tree {
    pub fn below(root: u32) -> Self {
        Self {
            root,
            is_member: HashMap::new(),
        }
    }

    pub fn sample(&mut self) -> Sample {
        let mut sample = Sample::default();
        let mut ticks = 0;
        let mut shared = 0;
        for pid in self.members() {
            let Some(stat) = Stat::read(pid) else {
                continue;
            };
            ticks += stat.ticks;
            sample.runnable |= stat.is_runnable || (stat.threads > 1 && has_runnable_thread(pid));
            let status = fs::read(format!("/proc/{pid}/status")).unwrap_or_default();
            let status = String::from_utf8_lossy(&status);
            let bytes = |key| kibibytes(&status, key).unwrap_or(0) * 1024;
            sample.resident += bytes("RssAnon:");
            shared = shared.max(bytes("VmRSS:").saturating_sub(bytes("RssAnon:")));
            sample.stack = sample.stack.max(bytes("VmStk:"));
        }
        // Pages of files, such as the C library, are the same ones in every process.
        sample.resident += shared;
        sample.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        sample
    }

    /// Kills every member. False if there was none that could be.
    pub fn kill(&mut self) -> bool {
        let members = self.members().into_iter();
        let pids = members.filter_map(|pid| Pid::from_raw(pid as i32));
        pids.filter(|&pid| kill_process(pid, Signal::KILL).is_ok())
            .count()
            > 0
    }

    fn members(&mut self) -> Vec<u32> {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        let pids: Vec<u32> = pids.collect();
        // Numbers are reused, so those that are gone are forgotten.
        let known = |&pid| Some((pid, *self.is_member.get(&pid)?));
        self.is_member = pids.iter().filter_map(known).collect();
        let is_member = |&pid: &u32| self.holds(pid) == Some(true);
        pids.into_iter().filter(is_member).collect()
    }

    /// `None` if the process, or one above it, ended while it was being looked up.
    fn holds(&mut self, pid: u32) -> Option<bool> {
        if let Some(&known) = self.is_member.get(&pid) {
            return Some(known);
        }
        let is_member = match Stat::read(pid)?.parent {
            0 => false,
            parent => parent == self.root || self.holds(parent)?,
        };
        self.is_member.insert(pid, is_member);
        Some(is_member)
    }
}

impl Stat {
    fn read(pid: u32) -> Option<Self> {
        Self::read_at(Path::new(&format!("/proc/{pid}/stat")))
    }

    fn read_at(path: &Path) -> Option<Self> {
        let line = fs::read(path).ok()?;
        // The name before the last bracket may hold anything.
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<_> = str::from_utf8(after_name)
            .ok()?
            .split_whitespace()
            .collect();
        let times = fields.get(11..15)?.iter();
        Some(Self {
            is_runnable: matches!(fields[0], "R" | "D"),
            parent: fields[1].parse().ok()?,
            threads: fields.get(17)?.parse().ok()?,
            ticks: times.filter_map(|time| time.parse::<u64>().ok()).sum(),
        })
    }
}

/// A process shows the state of its main thread, which sleeps while one with a large stack works.
fn has_runnable_thread(pid: u32) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter();
    let mut stats = threads
        .flatten()
        .flatten()
        .map(|thread| thread.path().join("stat"));
    stats.any(|path| Stat::read_at(&path).is_some_and(|stat| stat.is_runnable))
}

fn kibibytes(status: &str, key: &str) -> Option<u64> {
    let value = status.lines().find_map(|line| line.strip_prefix(key))?;
    value.split_whitespace().next()?.parse().ok()
}
