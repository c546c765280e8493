//! The output buffer, and when it is emptied.

use std::cell::RefCell;
use std::fmt;
use std::io::{stdout, Write};
use std::marker::PhantomData;

/// The buffer is emptied once it is this full.
const BLOCK: usize = 1 << 16;

struct Writer {
    /// Beyond `BLOCK` there is room for any one number.
    buffer: [u8; BLOCK + 64],
    length: usize,
    /// How many [`Hold`]s are alive.
    holds: usize,
}

thread_local! {
    static WRITER: RefCell<Writer> = const {
        RefCell::new(Writer { buffer: [0; BLOCK + 64], length: 0, holds: 0 })
    };
}

#[inline(always)]
fn with_writer<T>(action: impl FnOnce(&mut Writer) -> T) -> T {
    super::borrow_local(&WRITER, action)
}

impl Writer {
    /// Passes the text to std's stdout, where it takes its place among std's own.
    #[cold]
    fn drain(&mut self) {
        let text = &self.buffer[..std::mem::take(&mut self.length)];
        check(match super::files::OUTPUT.get() {
            Some(mut file) => file.write_all(text),
            None => stdout().write_all(text),
        });
    }
}

fn check(result: std::io::Result<()>) {
    match result {
        Err(error) if !std::thread::panicking() => panic!("cannot write the output: {error}"),
        _ => {}
    }
}

/// Lets `fill` write at the end of the output; it says how many bytes count.
#[inline(always)]
pub fn append(fill: impl FnOnce(&mut [u8; 64]) -> usize) {
    with_writer(|writer| {
        if writer.length > BLOCK {
            writer.drain();
        }
        let start = writer.length;
        writer.length = start + fill((&mut writer.buffer[start..start + 64]).try_into().unwrap());
    });
}

#[inline(always)]
pub fn put(bytes: &[u8]) {
    let copy = |piece: &[u8]| {
        append(|room| {
            room[..piece.len()].copy_from_slice(piece);
            piece.len()
        });
    };
    if bytes.len() <= 64 {
        copy(bytes);
    } else {
        bytes.chunks(64).for_each(copy);
    }
}

pub fn put_formatted(arguments: fmt::Arguments) {
    struct Sink;
    impl fmt::Write for Sink {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            put(text.as_bytes());
            Ok(())
        }
    }
    fmt::write(&mut Sink, arguments).expect("a formatting trait returned an error");
}

#[inline(always)]
pub fn end_line() {
    with_writer(|writer| {
        if writer.length > BLOCK {
            writer.drain();
        }
        writer.buffer[writer.length] = b'\n';
        writer.length += 1;
        if writer.holds == 0 {
            writer.drain();
        }
    });
}

#[inline(always)]
pub fn end_statement() {
    with_writer(|writer| {
        if writer.holds == 0 {
            writer.drain();
        }
    });
}

pub fn is_held() -> bool {
    with_writer(|writer| writer.holds > 0)
}

/// Sends on all that this thread has written. cplib's reading does so itself before it waits.
///
/// Costs a system call if anything is pending. Panics if the output is closed.
///
/// ```
/// cplib::out!("? ");
/// cplib::io::flush();
/// ```
pub fn flush() {
    with_writer(Writer::drain);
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

/// `process::exit` drops no local, but does drop the thread-locals of its thread. A destructor on
/// `WRITER` itself would cost a check at every use.
#[cfg(not(windows))]
fn flush_at_exit() {
    struct Flusher;
    impl Drop for Flusher {
        fn drop(&mut self) {
            flush();
        }
    }
    thread_local!(static FLUSHER: Flusher = const { Flusher });
    FLUSHER.with(|_| {});
}

/// On Windows even a thread-local with no destructor may be freed before another's runs.
#[cfg(windows)]
impl Drop for Writer {
    fn drop(&mut self) {
        self.drain();
        check(stdout().flush());
    }
}

/// While one is alive, its thread's output is buffered.
pub struct Hold(PhantomData<*const ()>);

impl Hold {
    pub fn begin() -> Self {
        #[cfg(not(windows))]
        flush_at_exit();
        with_writer(|writer| writer.holds += 1);
        Self(PhantomData)
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if with_writer(|writer| {
            writer.holds -= 1;
            writer.holds == 0
        }) {
            flush();
        }
    }
}

/// Buffers this thread's output until the end of the enclosing block.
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
        print!(compile_error!(
            "to keep the output in order, add `use cplib::print;`"
        ));
        println!(compile_error!(
            "to keep the output in order, add `use cplib::println;`"
        ));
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
    ($($format:tt)+) => {{
        $crate::io::put_formatted(::std::format_args!($($format)+));
        $crate::io::end_statement();
    }};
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
    ($($($format:tt)+)?) => {{
        $($crate::io::put_formatted(::std::format_args!($($format)+));)?
        $crate::io::end_line();
    }};
}
