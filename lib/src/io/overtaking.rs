//! In a local build, stops a program whose other output overtakes the buffer.
//!
//! While text waits in the buffer, the standard output is a socket. Whatever arrives there was written
//! later than that text, and on a judge it would have come out first.

use std::io::{stderr, stdout, Read, Write};
use std::os::fd::{AsFd, AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::OnceLock;

crate::foreign::foreign!("C" {
    fn dup2(from: RawFd, to: RawFd) -> i32;
    fn _exit(code: i32) -> !;
});

struct Trap {
    real: OwnedFd,
    entrance: UnixStream,
    caught: UnixStream,
}

/// Both are used only under the output's lock.
static TRAP: OnceLock<Option<Trap>> = OnceLock::new();
static IS_WATCHING: AtomicBool = AtomicBool::new(false);

fn trap() -> Option<&'static Trap> {
    let open = || {
        let (entrance, caught) = UnixStream::pair().ok()?;
        entrance.set_nonblocking(true).ok()?;
        caught.set_nonblocking(true).ok()?;
        let real = stdout().as_fd().try_clone_to_owned().ok()?;
        Some(Trap {
            real,
            entrance,
            caught,
        })
    };
    TRAP.get_or_init(open).as_ref()
}

fn redirect(to: RawFd) {
    _ = stdout().flush();
    // SAFETY: descriptor 1 stays open, and only changes what it leads to.
    unsafe { dup2(to, 1) };
}

pub fn watch() {
    if !IS_WATCHING.load(Relaxed) {
        if let Some(trap) = trap() {
            IS_WATCHING.store(true, Relaxed);
            redirect(trap.entrance.as_raw_fd());
        }
    }
}

pub fn stop_watching() {
    let Some(trap) = IS_WATCHING.swap(false, Relaxed).then(trap).flatten() else {
        return;
    };
    redirect(trap.real.as_raw_fd());
    let mut start = [0; 60];
    if let Ok(length) = (&trap.caught).read(&mut start) {
        _ = writeln!(
            stderr(),
            "error: {:?} overtook the text that `buffer_output!` holds\n  \
             write it with `outln!`, or with `println!` under `#[macro_use] extern crate cplib;`, \
             or call `flush()` first",
            String::from_utf8_lossy(&start[..length])
        );
        // SAFETY: it ends the process. A panic or `exit` would flush, and so come here again.
        unsafe { _exit(101) }
    }
}
