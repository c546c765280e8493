//! Large lists in large pages, whose first use costs Linux about a tenth as much.

const LARGE_PAGE: usize = 2 << 20;

/// A list that will be filled with `count` values. `allocate` is asked for up to 2 MiB more.
pub fn large<T>(count: usize, allocate: impl FnOnce(usize) -> Vec<T>) -> Vec<T> {
    let size = std::mem::size_of::<T>();
    if !cfg!(target_os = "linux") || count * size < LARGE_PAGE {
        return allocate(count);
    }
    let list = allocate(count + LARGE_PAGE / size + 1);
    // glibc makes this call too, whenever a thread ends, so a judge that allows threads allows it.
    #[cfg(target_os = "linux")]
    {
        extern "C" {
            fn madvise(start: *mut std::ffi::c_void, bytes: usize, advice: i32) -> i32;
        }
        const HUGEPAGE: i32 = 14;
        const POPULATE_WRITE: i32 = 23;
        let start = list.as_ptr() as usize;
        let [first, end] = [start, start + count * size].map(|at| at.next_multiple_of(LARGE_PAGE));
        // The small pages before the first large one are at least taken all at once.
        let small = start.next_multiple_of(4096);
        for (from, to, advice) in [(first, end, HUGEPAGE), (small, first, POPULATE_WRITE)] {
            // SAFETY: the pages are the list's own, and advice changes no byte. It may be refused.
            unsafe { madvise(from as _, to - from, advice) };
        }
    }
    list
}
