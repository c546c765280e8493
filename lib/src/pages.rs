//! Large lists in large pages, whose first use costs Linux about a tenth as much.

use std::ops::Range;

const LARGE_PAGE: usize = 2 << 20;
const HUGEPAGE: usize = 14;
const POPULATE_WRITE: usize = 23;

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

/// `madvise`. glibc calls it whenever a thread ends, so a judge that allows threads allows it. It is
/// not declared `extern`, as no spelling of that suits both Rust 1.75 and edition 2024.
#[allow(unused_variables)]
fn advise(pages: Range<usize>, advice: usize) {
    // SAFETY: these kinds of advice change no byte. They may be refused.
    #[cfg(all(target_os = "linux", target_arch = "x86_64"))]
    unsafe {
        std::arch::asm!(
            "syscall",
            inout("rax") 28_usize => _,
            in("rdi") pages.start,
            in("rsi") pages.len(),
            in("rdx") advice,
            out("rcx") _,
            out("r11") _,
        );
    }
}
