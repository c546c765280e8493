//! Deep recursion on judges with a small stack.

use std::{panic, thread};

/// Runs `work` on a stack of `mebibytes` MiB and returns its result.
///
/// Costs one thread's start, and only the stack that is used counts as memory. cplib's input and
/// output carry on, in order, into `work` and back.
///
/// # Panics
/// If `work` does, or if the system refuses a stack of that size.
///
/// ```
/// fn depth(n: u32) -> u32 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// assert_eq!(cplib::with_stack(256, || depth(1_000_000)), 1_000_000);
/// ```
#[track_caller]
pub fn with_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    crate::io::flush();
    // A `process::exit` in `work` flushes only if that thread has written.
    let work = || {
        crate::out!("");
        work()
    };
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().name("main".into());
        let builder = builder.stack_size(mebibytes.saturating_mul(1 << 20));
        builder
            .spawn_scoped(scope, work)
            .map(|thread| thread.join())
    });
    match outcome {
        Ok(Ok(result)) => result,
        Ok(Err(payload)) => panic::resume_unwind(payload),
        Err(error) => panic!("cannot make a stack of {mebibytes} MiB: {error}"),
    }
}
