//! The output buffer, and when it is emptied.

use std::cell::RefCell;
use std::io::{stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::{Mutex, MutexGuard};

/// A buffer is emptied once it is this full.
const BLOCK: usize = 1 << 16;

/// What all threads have written.
pub struct Output {
    /// Replaces the standard output.
    pub file: Option<std::fs::File>,
    text: Vec<u8>,
    /// How many blocks are buffering the output.
    pub holds: usize,
    /// How `false` and `true` are written.
    pub bools: [&'static str; 2],
}

pub fn output() -> MutexGuard<'static, Output> {
    static OUTPUT: Mutex<Output> = Mutex::new(Output {
        file: None,
        text: Vec::new(),
        holds: 0,
        bools: ["No", "Yes"],
    });
    OUTPUT.lock().unwrap_or_else(|poison| poison.into_inner())
}

// This thread's unfinished statement. It has no destructor, so other destructors can still write.
thread_local!(static PART: RefCell<ManuallyDrop<Vec<u8>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) });

#[inline]
pub fn put(bytes: &[u8]) {
    let length = PART.with_borrow_mut(|part| {
        part.extend(bytes);
        part.len()
    });
    if length > BLOCK {
        send(false);
    }
}

/// Adds this thread's part to the output, and writes that if it is due, or if `now`.
pub fn send(now: bool) {
    let output = &mut *output();
    PART.with_borrow_mut(|part| output.text.append(part));
    if now || output.holds == 0 || output.text.len() > BLOCK {
        #[cfg(all(feature = "local", unix))]
        super::overtaking::stop_watching();
        let mut stdout = stdout();
        let sink: &mut dyn Write = match &mut output.file {
            Some(file) => file,
            None => &mut stdout,
        };
        let mut result = sink.write_all(&output.text);
        output.text.clear();
        if now {
            result = result.and(stdout.flush());
        }
        if !std::thread::panicking() {
            result.expect("cannot write the output");
        }
    }
    #[cfg(all(feature = "local", unix))]
    if output.file.is_none() && !output.text.is_empty() {
        super::overtaking::watch();
    }
}

/// Sends on all that has been written. cplib's reading does so itself before it waits.
///
/// Costs a system call if anything is pending. Panics if the output is closed.
///
/// ```
/// cplib::out!("? ");
/// cplib::io::flush();
/// ```
pub fn flush() {
    send(true);
}

/// [`flush`], then `std::process::exit`.
///
/// ```
/// cplib::outln!(-1);
/// cplib::io::exit(0);
/// ```
pub fn exit(code: i32) -> ! {
    flush();
    std::process::exit(code)
}
