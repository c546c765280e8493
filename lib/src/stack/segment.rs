//! Stacks from the heap, on x86-64 and on ARM64 outside Windows. Elsewhere a closure stays on its
//! thread's own stack.

use std::panic::{catch_unwind, AssertUnwindSafe};

use crate::foreign::foreign;

pub const IS_SUPPORTED: bool = cfg!(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", unix)
));

/// A whole number of pages on every system.
const GUARD: usize = 1 << 16;

/// An address down to which the thread's own stack reaches, with room to spare.
pub fn native_floor(here: usize) -> usize {
    #[cfg(unix)]
    if std::thread::current().name() == Some("main") {
        foreign!("C" { fn getrlimit(resource: i32, limits: &mut [usize; 4]) -> i32; });
        let mut limits = [0; 4];
        // SAFETY: there is room for both limits. 3 is `RLIMIT_STACK` on Linux and macOS.
        unsafe { getrlimit(3, &mut limits) };
        return here.saturating_sub(limits[0] - (limits[0] / 2).min(8 << 20));
    }
    #[cfg(all(windows, target_arch = "x86_64"))]
    if IS_SUPPORTED {
        // SAFETY: the thread's block is always there.
        return unsafe { *thread_block().add(STACK_BOUNDS[2]) } + (512 << 10);
    }
    here.saturating_sub(256 << 10)
}

/// Where Windows keeps a thread's stack top, its committed bottom, its reserved bottom and its list of
/// exception handlers. Stack probes and unwinding consult them.
#[cfg(all(windows, target_arch = "x86_64"))]
const STACK_BOUNDS: [usize; 4] = [1, 2, 0x1478 / 8, 0];

#[cfg(all(windows, target_arch = "x86_64"))]
fn thread_block() -> *mut usize {
    let block;
    // SAFETY: this only reads the block's own address.
    unsafe { std::arch::asm!("mov {}, gs:[0x30]", out(reg) block) };
    block
}

/// Memory for a stack. Its lowest pages cannot be touched, so an overflow crashes and corrupts nothing.
pub struct Segment(Vec<u8>);

impl Segment {
    /// `None` if the system refuses the memory.
    pub fn new(size: usize) -> Option<Self> {
        let mut segment = Self(Vec::new());
        segment
            .0
            .try_reserve_exact(size.checked_add(2 * GUARD)?)
            .ok()?;
        segment.set_guard(true).then_some(segment)
    }

    fn bottom(&self) -> usize {
        (self.0.as_ptr() as usize).next_multiple_of(GUARD) + GUARD
    }

    /// The address that has `reserve` bytes of this stack beneath it.
    pub fn floor(&self, reserve: usize) -> usize {
        if IS_SUPPORTED {
            self.bottom() + reserve
        } else {
            0
        }
    }

    fn set_guard(&self, is_on: bool) -> bool {
        let guard = self.bottom() - GUARD;
        // SAFETY: the pages lie within the vector, and are open again before it is freed.
        #[cfg(unix)]
        return unsafe {
            foreign!("C" { fn mprotect(start: usize, length: usize, access: i32) -> i32; });
            mprotect(guard, GUARD, if is_on { 0 } else { 3 }) == 0
        };
        #[cfg(windows)]
        return unsafe {
            foreign!("system" { fn VirtualProtect(start: usize, length: usize, access: u32, old: &mut u32) -> i32; });
            VirtualProtect(guard, GUARD, if is_on { 1 } else { 4 }, &mut 0) != 0
        };
    }

    /// Runs `work` on this stack. A panic cannot unwind across the switch, so it is returned.
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> std::thread::Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        self.switch(&mut || outcome = work.take().map(|work| catch_unwind(AssertUnwindSafe(work))));
        outcome.expect("it has run")
    }

    #[inline(never)]
    fn switch(&mut self, work: &mut dyn FnMut()) {
        // The alignment gives this function a frame pointer, by which a backtrace finds the old stack.
        #[repr(align(64))]
        struct Job<'a>(&'a mut dyn FnMut());
        extern "C" fn enter(job: &mut Job) {
            job.0()
        }
        let job = &mut Job(work);
        // Windows lets a function use 32 bytes above its frame.
        let top = (self.0.as_mut_ptr() as usize + self.0.capacity() - 64) & !15;
        // SAFETY: the stack is aligned, guarded and not in use. `enter` does not unwind, and keeps the
        // register that holds the old stack pointer.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            #[cfg(windows)]
            let mut bounds = [top + 64, self.bottom(), self.bottom(), usize::MAX];
            #[cfg(windows)]
            let mut swap_bounds =
                || (0..4).for_each(|i| thread_block().add(STACK_BOUNDS[i]).swap(&mut bounds[i]));
            #[cfg(windows)]
            swap_bounds();
            std::arch::asm!("xchg rsp, r12", "call rax", "mov rsp, r12", inout("r12") top => _, in("rax") enter as extern "C" fn(_), in("rdi") &mut *job, in("rcx") &mut *job, clobber_abi("C"));
            #[cfg(windows)]
            swap_bounds();
        }
        #[cfg(all(target_arch = "aarch64", unix))]
        unsafe {
            std::arch::asm!("mov x20, sp", "mov sp, x1", "blr x2", "mov sp, x20", in("x0") &mut *job, in("x1") top, in("x2") enter as extern "C" fn(_), out("x20") _, clobber_abi("C"));
        }
        if !IS_SUPPORTED {
            enter(job);
        }
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        if self.0.capacity() > 0 && !self.set_guard(false) {
            std::mem::forget(std::mem::take(&mut self.0));
        }
    }
}
