//! A library that Linux loads into a solution, to write down its stack on a timer and at a crash.
//! It is no module of cpw: `sampling.rs` compiles it with the user's own rustc.
//!
//! Each stack is one line: `tick` or `crash`, then its addresses in the executable, innermost first.

use std::ffi::{c_char, c_int, c_long, c_void};
use std::fs::File;
use std::io::{Cursor, Write};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

const MOST_FRAMES: usize = 64;
const HANDLER_STACK_BYTES: usize = 1 << 18;

const SIGILL: c_int = 4;
const SIGABRT: c_int = 6;
const SIGSEGV: c_int = 11;
const SIGALRM: c_int = 14;
const SIGPROF: c_int = 27;
const SA_ONSTACK: c_int = 0x0800_0000;
const SA_RESTART: c_int = 0x1000_0000;
const SA_RESETHAND: c_int = c_int::MIN;
const RTLD_NEXT: isize = -1;
const ITIMER_REAL: c_int = 0;
const ITIMER_PROF: c_int = 2;

#[repr(C)]
struct SigAction {
    handler: extern "C" fn(c_int),
    mask: [u64; 16],
    flags: c_int,
    restorer: usize,
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct SigStack {
    start: *mut u8,
    flags: c_int,
    size: usize,
}

type SigAltStack = extern "C" fn(Option<&SigStack>, *mut c_void) -> c_int;
type Visit = extern "C" fn(*mut c_void, &mut Walk) -> c_int;

extern "C" {
    fn sigaction(signal: c_int, action: &SigAction, old: *mut c_void) -> c_int;
    fn dlsym(library: isize, name: *const c_char) -> SigAltStack;
    fn setitimer(which: c_int, times: &[c_long; 4], old: *mut c_void) -> c_int;
    fn dl_iterate_phdr(visit: extern "C" fn(&usize, usize, usize) -> c_int, data: usize) -> c_int;
    fn _exit(code: c_int) -> !;
    fn _Unwind_Backtrace(visit: Visit, walk: &mut Walk) -> c_int;
    fn _Unwind_GetIPInfo(context: *mut c_void, is_interrupted: &mut c_int) -> usize;
}

static LOG: OnceLock<File> = OnceLock::new();
static LOADED_AT: AtomicUsize = AtomicUsize::new(0);
static TICKS_LEFT: AtomicUsize = AtomicUsize::new(0);

#[used]
#[link_section = ".init_array"]
static BEFORE_MAIN: extern "C" fn() = start;

extern "C" fn start() {
    std::env::remove_var("LD_PRELOAD");
    let _ = install();
}

fn install() -> Option<()> {
    let variable = |name| std::env::var(name).ok();
    LOG.set(File::create(std::env::var_os("CPW_STACKS")?).ok()?)
        .ok()?;
    TICKS_LEFT.store(variable("CPW_TICKS")?.parse().ok()?, Relaxed);
    let micros: c_long = variable("CPW_TICK_MICROS")?.parse().ok()?;
    let (timer, tick_signal) = match &*variable("CPW_CLOCK")? {
        "wall" => (ITIMER_REAL, SIGALRM),
        _ => (ITIMER_PROF, SIGPROF),
    };
    let action = |handler, flags| SigAction {
        handler,
        mask: [u64::MAX; 16],
        flags,
        restorer: 0,
    };
    let (seconds, micros) = (micros / 1_000_000, micros % 1_000_000);
    // SAFETY: the structures have the layouts of Linux's.
    unsafe {
        dl_iterate_phdr(note_executable, 0);
        // SIGBUS is left to Rust's runtime, which then gives each thread a stack for handlers.
        for signal in [SIGSEGV, SIGABRT, SIGILL] {
            sigaction(
                signal,
                &action(on_crash, SA_RESETHAND | SA_ONSTACK),
                null_mut(),
            );
        }
        sigaction(tick_signal, &action(on_tick, SA_RESTART), null_mut());
        setitimer(timer, &[seconds, micros, seconds, micros], null_mut());
    }
    Some(())
}

/// Stands in for the C library's, since the stack that Rust's runtime offers is too small to unwind on.
#[no_mangle]
pub extern "C" fn sigaltstack(stack: Option<&SigStack>, old: *mut c_void) -> c_int {
    let larger = stack.map(|&stack| match stack.flags {
        0 => SigStack {
            start: vec![0; HANDLER_STACK_BYTES].leak().as_mut_ptr(),
            size: HANDLER_STACK_BYTES,
            ..stack
        },
        _ => stack,
    });
    // SAFETY: the C library has a function of this name and type.
    let real = unsafe { dlsym(RTLD_NEXT, b"sigaltstack\0".as_ptr().cast()) };
    real(larger.as_ref(), old)
}

/// The executable is listed first, and the first field of its entry is where it was loaded.
extern "C" fn note_executable(address: &usize, _: usize, _: usize) -> c_int {
    LOADED_AT.store(*address, Relaxed);
    1
}

extern "C" fn on_tick(_: c_int) {
    write_stack("tick");
    if TICKS_LEFT.fetch_sub(1, Relaxed) <= 1 {
        // SAFETY: it may be called anywhere.
        unsafe { _exit(1) }
    }
}

/// The handler is reset, so the signal ends the program when it comes again.
extern "C" fn on_crash(_: c_int) {
    write_stack("crash");
}

struct Walk {
    line: Cursor<[u8; 18 * MOST_FRAMES]>,
    frames: usize,
}

/// It runs in a signal handler, so it allocates nothing.
fn write_stack(kind: &str) {
    let mut walk = Walk {
        line: Cursor::new([0; 18 * MOST_FRAMES]),
        frames: 0,
    };
    let _ = write!(walk.line, "\n{kind}");
    // SAFETY: `visit` takes the `Walk` that is passed here.
    unsafe { _Unwind_Backtrace(visit, &mut walk) };
    if let Some(mut log) = LOG.get() {
        let _ = log.write_all(&walk.line.get_ref()[..walk.line.position() as usize]);
    }
}

extern "C" fn visit(context: *mut c_void, walk: &mut Walk) -> c_int {
    let mut is_interrupted = 0;
    // SAFETY: the context is the unwinder's own.
    let address = unsafe { _Unwind_GetIPInfo(context, &mut is_interrupted) };
    // A return address lies just past its call, which may be on another line.
    let address = address.wrapping_sub(usize::from(is_interrupted == 0));
    // Shared libraries lie far from the executable.
    if let Ok(offset) = u32::try_from(address.wrapping_sub(LOADED_AT.load(Relaxed))) {
        let _ = write!(walk.line, " {offset:x}");
    }
    walk.frames += 1;
    c_int::from(walk.frames >= MOST_FRAMES)
}
