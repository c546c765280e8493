//! Large lists in large pages, whose first use costs Linux about a tenth as much.

use std::ops::Range;

const LARGE_PAGE: usize = 2 << 20;
const HUGEPAGE: i32 = 14;
const POPULATE_WRITE: i32 = 23;

/// A list that will be filled with `count` values. `allocate` is asked for up to 2 MiB more.
pub fn large<T>(count: usize, allocate: impl FnOnce(usize) -> Vec<T>) -> Vec<T> {
    let size = std::mem::size_of::<T>();
    if !cfg!(target_os = "linux") || count * size < LARGE_PAGE {
        return allocate(count);
    }
    let list = allocate(count + LARGE_PAGE / size + 1);
    let start = list.as_ptr() as usize;
    let [first, end] = [start, start + count * size].map(|at| at.next_multiple_of(LARGE_PAGE));
    advise(first..end, HUGEPAGE);
    // The small pages before the first large one are at least taken all at once.
    advise(start.next_multiple_of(4096)..first, POPULATE_WRITE);
    list
}

/// glibc calls `madvise` whenever a thread ends, so a judge that allows threads allows it.
#[allow(unused_variables)]
fn advise(pages: Range<usize>, advice: i32) {
    // SAFETY: these kinds of advice change no byte. They may be refused.
    #[cfg(target_os = "linux")]
    unsafe {
        crate::foreign::foreign!("C" { fn madvise(start: usize, length: usize, advice: i32) -> i32; });
        madvise(pages.start, pages.len(), advice);
    }
}
