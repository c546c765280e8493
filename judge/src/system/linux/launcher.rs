//! A small process that starts programs for a runner, one at a time.
//!
//! It is there for three reasons:
//! - A child's peak memory starts from its parent's size, and the parent may be large.
//! - It adopts a program's orphans, so even one that left the process group is found and ended.
//! - It outlives a parent that is killed, just long enough to end the program.
//!
//! It is the current executable, run again with a mark in its environment. It takes over before
//! `main`, so every executable that links this crate can serve, tests included.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{
    Pid, PidfdFlags, Signal, WaitId, WaitIdOptions, getpid, kill_process, kill_process_group,
    pidfd_open, set_child_subreaper, waitid,
};

use super::spawn::{environment, spawn};
use super::tree::Tree;
use super::wire::{self, Order};
use crate::system::{Exit, unix};

const MARK: &str = "CPW_JUDGE_LAUNCHER";

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = take_over_if_marked;

pub fn start(socket: OwnedFd) -> io::Result<Child> {
    Command::new("/proc/self/exe")
        .arg0("cpw-launcher")
        .env(MARK, "1")
        .stdin(socket)
        .stdout(Stdio::null())
        // Out of reach of Ctrl-C, which would end it before it has cleaned up.
        .process_group(0)
        .spawn()
}

extern "C" fn take_over_if_marked() {
    if std::env::var_os(MARK).is_some() {
        // SAFETY: there is only one thread before `main`.
        unsafe { std::env::remove_var(MARK) };
        std::process::exit(serve_from_a_copy().is_err().into());
    }
}

/// A fork holds few of the pages that loading a large executable touched, which leaves it about as
/// small as an empty program. The original stays to clean up, should the copy be killed.
fn serve_from_a_copy() -> io::Result<()> {
    // SAFETY: there is only one thread before `main`.
    let copy = unsafe { libc::fork() };
    // Where this is refused, the process group still ends all children that did not leave it.
    let _ = set_child_subreaper(Some(getpid()));
    match copy {
        -1 => Err(io::Error::last_os_error()),
        0 => serve(io::stdin().as_fd()),
        _ => collect(copy).map(drop),
    }
}

fn serve(socket: BorrowedFd) -> io::Result<()> {
    wire::send_greeting(socket)?;
    let mut buffer = vec![0; wire::ORDER_BYTES];
    let environment = environment();
    loop {
        match wire::receive_order(socket, &mut buffer)? {
            Order::Run(recipe) => {
                let exit = spawn(recipe, &environment).and_then(|pid| see_through(pid, socket));
                wire::send_report(socket, exit)?;
            }
            // The program that it was meant for had just ended.
            Order::Stop => {}
            Order::Leave => return Ok(()),
        }
    }
}

fn see_through(pid: Pid, socket: BorrowedFd) -> io::Result<Exit> {
    let waited = await_end_or_order(pid, socket);
    // The leader is not reaped yet, so its number cannot have passed to another process.
    let _ = kill_process_group(pid, Signal::KILL);
    let _ = kill_process(pid, Signal::KILL);
    let exit = collect(pid.as_raw_pid());
    waited.and(exit)
}

fn await_end_or_order(pid: Pid, socket: BorrowedFd) -> io::Result<()> {
    if let Ok(process) = pidfd_open(pid, PidfdFlags::empty()) {
        while unix::readable([process.as_fd(), socket], None)? == [false; 2] {}
        return Ok(());
    }
    // Before Linux 5.3 there is nothing to wait on beside the socket.
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    while waitid(WaitId::Pid(pid), peek)?.is_none()
        && unix::readable([socket], Some(Duration::from_millis(1)))? == [false]
    {}
    Ok(())
}

/// Waits for `child`, then ends and reaps until no other is left. What those used counts too.
fn collect(child: i32) -> io::Result<Exit> {
    let mut exit = unix::reap(child, 0)?.expect("a blocking wait gives an exit");
    while let Ok(orphan) = unix::reap(-1, libc::WNOHANG) {
        if let Some(orphan) = orphan {
            exit.cpu += orphan.cpu;
            exit.peak = exit.peak.max(orphan.peak);
        } else if Tree::below(std::process::id()).kill() {
            std::thread::sleep(Duration::from_micros(200));
        } else {
            break;
        }
    }
    Ok(exit)
}
