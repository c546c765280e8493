//! macOS: a program is a process group, measured through libproc.
//!
//! A child that leaves the group is out of reach. If cpw is killed outright, its programs run on
//! until the system's limit on their CPU time ends them.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid,
};

use super::{Exit, Launch, Sample, Trouble, unix};
use crate::Excerpt;

#[derive(Default)]
pub struct Slot {
    running: Option<Running>,
}

struct Running {
    /// Not reaped while it is here, so its number cannot pass to another process.
    leader: Pid,
    /// Gets a byte when the leader has ended.
    ended: PipeReader,
    stderr: PipeReader,
    _stderr_inlet: PipeWriter,
}

/// A new pipe is marked close-on-exec in a second step here. A fork in between would hand it to
/// another case's program, and its reader would never see the end.
fn no_forks() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let _no_forks = no_forks();
    io::pipe()
}

impl Slot {
    pub fn start(&mut self, launch: Launch) -> Result<(), Trouble> {
        let (stderr, stderr_inlet) = pipe()?;
        let (ended, mut bell) = pipe()?;
        let ceilings = unix::Ceilings::from(&launch);
        let mut command = launch.into_command();
        command.stderr(stderr_inlet.try_clone()?);
        let prepare = move || {
            ceilings.impose();
            Ok(())
        };
        // SAFETY: `prepare` only makes system calls, which is allowed between fork and exec.
        unsafe { command.pre_exec(prepare) };
        let leader = {
            let _no_forks = no_forks();
            Pid::from_child(&command.process_group(0).spawn().map_err(Trouble::Start)?)
        };
        thread::spawn(move || {
            let peek = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(leader), peek));
            bell.write_all(&[0])
        });
        self.running = Some(Running {
            leader,
            ended,
            stderr,
            _stderr_inlet: stderr_inlet,
        });
        Ok(())
    }

    pub fn wait(
        &mut self,
        timeout: Duration,
        stderr: &mut Excerpt,
    ) -> Result<Option<Exit>, Trouble> {
        let running = self.running.as_ref().ok_or_else(Trouble::idle)?;
        let [has_ended] = unix::readable([running.ended.as_fd()], Some(Duration::ZERO))?;
        if has_ended {
            // Children that write to stderr without a pause would keep it from being drained.
            running.kill();
        }
        if !unix::collect_until(running.ended.as_fd(), timeout, &running.stderr, stderr)? {
            return Ok(None);
        }
        running.kill();
        let leader = running.leader.as_raw_pid();
        self.running = None;
        Ok(unix::reap(leader, 0)?)
    }

    pub fn sample(&mut self) -> Sample {
        let mut sample = Sample::default();
        let members = self
            .running
            .iter()
            .flat_map(|running| group_members(running.leader));
        for task in members.filter_map(task_info) {
            sample.cpu += from_mach_ticks(task.pti_total_user + task.pti_total_system);
            sample.resident += task.pti_resident_size;
            sample.runnable |= task.pti_numrunning > 0;
        }
        sample
    }

    pub fn kill(&mut self) {
        self.running.iter().for_each(Running::kill);
    }
}

impl Running {
    fn kill(&self) {
        let _ = kill_process_group(self.leader, Signal::KILL);
        let _ = kill_process(self.leader, Signal::KILL);
    }
}

fn group_members(leader: Pid) -> impl Iterator<Item = libc::pid_t> {
    let mut pids: [libc::pid_t; 1024] = [0; _];
    let bytes = size_of_val(&pids) as libc::c_int;
    // SAFETY: the buffer has the size that is given.
    unsafe { libc::proc_listpgrppids(leader.as_raw_pid(), pids.as_mut_ptr().cast(), bytes) };
    pids.into_iter().take_while(|&pid| pid != 0)
}

fn task_info(pid: libc::pid_t) -> Option<libc::proc_taskinfo> {
    // SAFETY: `proc_taskinfo` is plain numbers.
    let mut info: libc::proc_taskinfo = unsafe { std::mem::zeroed() };
    let (buffer, bytes) = ((&raw mut info).cast(), size_of_val(&info) as libc::c_int);
    // SAFETY: the buffer has the size that is given.
    let written = unsafe { libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, buffer, bytes) };
    (written == bytes).then_some(info)
}

/// A tick is a nanosecond on Intel, but not on Apple's own processors.
fn from_mach_ticks(ticks: u64) -> Duration {
    unsafe extern "C" {
        /// Writes the numerator and the denominator of nanoseconds per tick.
        safe fn mach_timebase_info(ratio: &mut [u32; 2]) -> libc::c_int;
    }
    let mut ratio = [1, 1];
    mach_timebase_info(&mut ratio);
    Duration::from_nanos(ticks * u64::from(ratio[0]) / u64::from(ratio[1]))
}
