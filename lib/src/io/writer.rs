//! The output buffer, and when it is emptied.

use std::cell::RefCell;
use std::io::{stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::{Mutex, MutexGuard};

use super::Writable;

/// A buffer is emptied once it is this full.
const BLOCK: usize = 1 << 16;

/// What all threads have written.
pub struct Output {
    /// Replaces the standard output.
    pub file: Option<std::fs::File>,
    text: Vec<u8>,
    /// How many [`Hold`]s are alive.
    holds: usize,
}

pub fn output() -> MutexGuard<'static, Output> {
    static OUTPUT: Mutex<Output> = Mutex::new(Output {
        file: None,
        text: Vec::new(),
        holds: 0,
    });
    OUTPUT.lock().unwrap_or_else(|poison| poison.into_inner())
}

// This thread's unfinished statement. With no destructor, it outlives those that write.
thread_local! {
    static PART: RefCell<ManuallyDrop<Vec<u8>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

#[inline]
pub fn put(bytes: &[u8]) {
    if PART.with_borrow_mut(|part| {
        part.extend(bytes);
        part.len() > BLOCK
    }) {
        send(false);
    }
}

/// Adds this thread's part to the output. If that is due, it goes to std's stdout, where it takes
/// its place among std's own text.
fn send(now: bool) {
    let output = &mut *output();
    PART.with_borrow_mut(|part| match output.text.len() {
        0 => std::mem::swap(&mut output.text, part),
        _ => output.text.append(part),
    });
    if now || output.holds == 0 || output.text.len() > BLOCK {
        let text = output.text.drain(..);
        check(match &mut output.file {
            Some(file) => file.write_all(text.as_slice()),
            None => stdout().write_all(text.as_slice()),
        });
    }
}

fn check(result: std::io::Result<()>) {
    if !std::thread::panicking() {
        result.expect("cannot write the output");
    }
}

/// One statement of output.
pub fn emit(value: impl Writable, end: &str) {
    /// `process::exit` drops no local, but does drop the thread-locals of its thread.
    struct AtExit;
    impl Drop for AtExit {
        fn drop(&mut self) {
            flush();
            ManuallyDrop::into_inner(PART.take());
        }
    }
    thread_local!(static AT_EXIT: AtExit = const { AtExit });
    _ = AT_EXIT.try_with(|_| ());
    value.write();
    put(end.as_bytes());
    send(false);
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
    check(stdout().flush());
}

/// [`flush`], then `std::process::exit`: safe with buffered output on every platform.
///
/// ```
/// cplib::outln!(-1);
/// cplib::io::exit(0);
/// ```
pub fn exit(code: i32) -> ! {
    flush();
    std::process::exit(code)
}

/// While one is alive, the output is buffered.
pub struct Hold(());

impl Hold {
    pub fn begin() -> Self {
        output().holds += 1;
        Self(())
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        output().holds -= 1;
        send(false);
    }
}

/// Buffers the output of every thread until the end of the enclosing block.
///
/// The buffer is flushed when it is full, before cplib waits for input, at the block's end, on a
/// panic and on `process::exit`. std's `println!` would overtake it, so this compiles only where
/// cplib's `print!` and `println!` are imported.
///
/// ```
/// use cplib::{buffer_output, outln, print, println};
/// buffer_output!();
/// outln!(1, 2);
/// println!("then {}", 3);
/// ```
///
/// ```compile_fail
/// cplib::buffer_output!();
/// ```
#[macro_export]
macro_rules! buffer_output {
    () => {
        // std's macros expand their argument, and cplib's drop it.
        print!(compile_error!("add `use cplib::print;`"));
        println!(compile_error!("add `use cplib::println;`"));
        let _hold = $crate::io::Hold::begin();
    };
}

/// std's `print!`, into the buffer of [`buffer_output!`]. Import it by name.
///
/// ```
/// use cplib::print;
/// print!("Case #{}: ", 1);
/// ```
#[macro_export]
macro_rules! print {
    (compile_error! $probe:tt) => {};
    ($($format:tt)+) => { $crate::io::emit(::std::format_args!($($format)+), "") };
}

/// std's `println!`, into the buffer of [`buffer_output!`]. Import it by name.
///
/// ```
/// use cplib::println;
/// println!("{:.3}", 0.5);
/// ```
#[macro_export]
macro_rules! println {
    (compile_error! $probe:tt) => {};
    () => { $crate::outln!() };
    ($($format:tt)+) => { $crate::io::emit(::std::format_args!($($format)+), "\n") };
}
