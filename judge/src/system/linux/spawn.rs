//! Starts a program in the manner of vfork.
//!
//! With std's `Command`, setting limits means a fork, which adds half to a tiny case's time.
//! Here the child borrows the launcher's memory until it calls exec, and only makes system calls.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Pid, Signal, chdir, set_parent_process_death_signal, setpgid};

use super::threads;
use crate::system::unix::{self, Ceilings};

const CHILD_STACK_BYTES: usize = 1 << 15;

pub struct Recipe<'a> {
    pub program: &'a CStr,
    pub arguments: Vec<&'a CStr>,
    /// Each is `NAME=VALUE`.
    pub variables: Vec<&'a CStr>,
    pub inherits_variables: bool,
    pub folder: Option<&'a CStr>,
    pub streams: [OwnedFd; 3],
    pub ceilings: Ceilings,
}

struct Child<'a> {
    recipe: &'a Recipe<'a>,
    argv: Vec<*const c_char>,
    envp: Vec<*const c_char>,
    failure: Option<io::Error>,
}

/// This process's variables, in the form of a recipe's.
pub fn environment() -> Vec<CString> {
    let entries =
        std::env::vars_os().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
    entries.flat_map(CString::new).collect()
}

/// Starts the leader of a new process group. The caller must have no signal handlers.
pub fn spawn(recipe: Recipe, environment: &[CString]) -> io::Result<Pid> {
    fn name(variable: &CStr) -> Option<&[u8]> {
        variable.to_bytes().split(|&byte| byte == b'=').next()
    }
    let is_kept = |old: &&CStr| {
        recipe.inherits_variables && recipe.variables.iter().all(|new| name(new) != name(old))
    };
    let inherited = environment.iter().map(CString::as_c_str).filter(is_kept);
    let mut child = Child {
        recipe: &recipe,
        argv: pointers([recipe.program].iter().chain(&recipe.arguments).copied()),
        envp: pointers(inherited.chain(recipe.variables.iter().copied())),
        failure: None,
    };
    let mut stack = [MaybeUninit::<u128>::uninit(); CHILD_STACK_BYTES / 16];
    let top = stack.as_mut_ptr_range().end.cast();
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: this thread is held until the child has called exec or ended, so until then `stack`
    // and `child` are alive, and the child alone uses them.
    let pid = unsafe { libc::clone(run_child, top, flags, (&raw mut child).cast()) };
    if pid == -1 {
        return Err(io::Error::last_os_error());
    }
    match child.failure {
        Some(failure) => unix::reap(pid, 0).and(Err(failure)),
        None => Ok(Pid::from_raw(pid).expect("a child's number is not 0")),
    }
}

fn pointers<'a>(texts: impl Iterator<Item = &'a CStr>) -> Vec<*const c_char> {
    texts.map(CStr::as_ptr).chain([std::ptr::null()]).collect()
}

extern "C" fn run_child(child: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Child`, and leaves it alone meanwhile.
    let child = unsafe { &mut *child.cast::<Child>() };
    child.failure = child.exec().err();
    127
}

impl Child<'_> {
    /// Returns only if it fails.
    fn exec(&self) -> io::Result<()> {
        let recipe = self.recipe;
        for (number, stream) in (0..).zip(&recipe.streams) {
            // SAFETY: the child has its own table of files.
            if unsafe { libc::dup2(stream.as_raw_fd(), number) } == -1 {
                return Err(io::Error::last_os_error());
            }
        }
        setpgid(None, None)?;
        set_parent_process_death_signal(Some(Signal::KILL))?;
        recipe.folder.map_or(Ok(()), chdir)?;
        recipe.ceilings.impose();
        if recipe.ceilings.forbids_threads {
            threads::forbid()?;
        }
        // `execvpe` searches PATH, but would also hand a file of C++ to the shell as a script.
        let is_path = recipe.program.to_bytes().contains(&b'/');
        let exec = if is_path { libc::execve } else { libc::execvpe };
        // SAFETY: all texts end in NUL, and both lists in a null pointer.
        unsafe {
            exec(
                recipe.program.as_ptr(),
                self.argv.as_ptr(),
                self.envp.as_ptr(),
            )
        };
        Err(io::Error::last_os_error())
    }
}
