//! Turning the output buffer on, and flushing it however the program ends.

use super::writer::{flush, output, send};
use crate::foreign::foreign;

// Windows skips `atexit`, but calls the destructors of the exiting thread's fiber-local storage. The
// loader calls the functions in this section for each new thread, so every thread gets the hook.
#[cfg(windows)]
std::arch::global_asm!(".section .CRT$XLC,\"dr\"\n.dc.a {}", sym on_thread);

#[cfg(windows)]
extern "system" fn on_thread(_: usize, _: u32, _: usize) {
    foreign!("system" {
        fn FlsAlloc(hook: extern "system" fn(usize)) -> u32;
        fn FlsSetValue(slot: u32, value: usize) -> i32;
    });
    extern "system" fn hook(_: usize) {
        flush()
    }
    static SLOT: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
    // SAFETY: the hook lives as long as the process, and ignores the value.
    unsafe { FlsSetValue(*SLOT.get_or_init(|| FlsAlloc(hook)), 1) };
}

/// While one is alive, the output is buffered.
pub struct Hold(());

impl Hold {
    pub fn begin() -> Self {
        // The C library calls the hook on whichever thread exits.
        #[cfg(not(windows))]
        {
            foreign!("C" { fn atexit(hook: extern "C" fn()) -> i32; });
            extern "C" fn hook() {
                flush()
            }
            static ONCE: std::sync::Once = std::sync::Once::new();
            // SAFETY: the hook lives as long as the process.
            ONCE.call_once(|| _ = unsafe { atexit(hook) });
        }
        // This use makes the linker take the section too.
        #[cfg(windows)]
        std::hint::black_box(on_thread as *const ());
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
/// panic, and on `process::exit` from any thread.
///
/// std's `println!` would overtake the buffer, so this compiles only where cplib's `print!` and
/// `println!` replace std's. `#[macro_use] extern crate cplib;` does that in every module. If text
/// still overtakes the buffer, as `std::println!`'s can, a run by `cpw` on Unix stops with an error.
///
/// A reader other than cplib's does not flush the buffer: call [`flush`](crate::io::flush) before
/// proconio or std waits for an interactor's answer.
///
/// ```
/// #[macro_use]
/// extern crate cplib;
///
/// fn main() {
///     buffer_output!();
///     outln!(1, 2);
///     println!("then {}", 3);
/// }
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

/// std's `print!`, into the buffer of [`buffer_output!`]. Import it by name or with `#[macro_use]`.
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

/// std's `println!`, into the buffer of [`buffer_output!`]. Import it by name or with `#[macro_use]`.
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
