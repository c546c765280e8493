//! Deep recursion on judges with a small stack.
//!
//! A recursive closure checks on each call how much stack is left. When little is, it goes on in a new
//! segment on the same thread. So it needs no thread, and reserves little more memory than it uses.

mod segment;

use std::cell::Cell;
use std::{panic, thread};

use segment::Segment;

const MIB: usize = 1 << 20;
const SEGMENT: usize = 16 * MIB;
/// What a closure leaves of a segment for the ordinary functions that it calls.
const RESERVE: usize = 2 * MIB;
/// 2 GiB of segments mean an endless recursion, which would otherwise take all of the machine's memory.
const MOST_SEGMENTS: usize = 128;
const UNKNOWN: usize = usize::MAX;

thread_local! {
    /// The stack grows down, and is low beneath this address.
    static FLOOR: Cell<usize> = const { Cell::new(UNKNOWN) };
    static SEGMENTS_IN_USE: Cell<usize> = const { Cell::new(0) };
    /// The last segment is kept, as a loop may cross the floor again and again.
    static SPARE: Cell<Option<Segment>> = const { Cell::new(None) };
}

#[inline(always)]
fn stack_pointer() -> usize {
    let mark = std::mem::MaybeUninit::<u8>::uninit();
    mark.as_ptr() as usize
}

/// Whether a recursive closure must call [`extend_stack`] before it goes on.
#[inline(always)]
pub fn is_stack_low() -> bool {
    stack_pointer() < FLOOR.get()
}

/// Runs `work` in a new segment. A thread's first call only finds out how large its stack is.
#[cold]
#[inline(never)]
pub fn extend_stack<T>(work: impl FnOnce() -> T) -> T {
    if FLOOR.get() == UNKNOWN {
        FLOOR.set(segment::native_floor(stack_pointer()));
        return work();
    }
    let spare = SPARE.try_with(Cell::take).ok().flatten();
    let segment = spare.or_else(|| Segment::new(SEGMENT));
    let segment = segment.filter(|_| SEGMENTS_IN_USE.get() < MOST_SEGMENTS);
    let mut segment = segment.expect("the recursion has run out of memory");
    let result = run_in(&mut segment, work);
    _ = SPARE.try_with(|spare| spare.set(Some(segment)));
    result
}

fn run_in<T>(segment: &mut Segment, work: impl FnOnce() -> T) -> T {
    let floor = FLOOR.replace(segment.floor(RESERVE));
    SEGMENTS_IN_USE.set(SEGMENTS_IN_USE.get() + 1);
    let outcome = segment.run(work);
    SEGMENTS_IN_USE.set(SEGMENTS_IN_USE.get() - 1);
    FLOOR.set(floor);
    outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
}

/// Runs `work` on a stack of `mebibytes` MiB and returns its result. It is for recursive functions;
/// [`recursive!`](crate::recursive) needs none.
///
/// If the present stack is that large, as on DMOJ, `work` runs there. Otherwise it runs on a new thread
/// or, where threads are forbidden, on a stack from the heap. If that is refused too, it makes do with
/// the present stack. cplib's input and output carry on, in order, into `work` and back.
///
/// ```
/// fn depth(n: u32) -> u32 {
///     if n == 0 { 0 } else { 1 + depth(n - 1) }
/// }
/// assert_eq!(cplib::with_stack(256, || depth(1_000_000)), 1_000_000);
/// ```
pub fn with_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    let size = mebibytes.saturating_mul(MIB);
    if FLOOR.get() == UNKNOWN {
        FLOOR.set(segment::native_floor(stack_pointer()));
    }
    if segment::IS_SUPPORTED && stack_pointer().saturating_sub(FLOOR.get()) >= size {
        return work();
    }
    // A statement that this thread has begun goes before the other thread's text.
    crate::io::flush();
    let mut work = Some(work);
    let mut work = || work.take().expect("it runs once")();
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().name("main".into()).stack_size(size);
        let on_thread = || {
            let floor = stack_pointer().saturating_sub(size - RESERVE.min(size / 2));
            FLOOR.set(floor);
            work()
        };
        builder
            .spawn_scoped(scope, on_thread)
            .map(|thread| thread.join())
    });
    match outcome {
        Ok(outcome) => outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => match Segment::new(size.max(SEGMENT)) {
            Some(mut segment) => run_in(&mut segment, work),
            None => work(),
        },
    }
}
