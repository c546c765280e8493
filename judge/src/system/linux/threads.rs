//! Keeps a program from starting threads.
//!
//! Online judges do it with `RLIMIT_NPROC`. That does not bind root, and it would also keep a
//! script from starting the real solution. A seccomp filter has neither drawback.

use std::io;
use std::mem::offset_of;

use libc::{
    BPF_ABS, BPF_JEQ, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, SECCOMP_RET_ALLOW,
    SECCOMP_RET_ERRNO, c_ulong, seccomp_data, sock_filter, sock_fprog,
};

/// Only makes system calls, so it may run between fork and exec.
pub fn forbid() -> io::Result<()> {
    let step = |code: u32, k: u32, jf: u8| sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0);
    let skip_unless = |test: u32, value: u32, steps: u8| step(BPF_JMP | test, value, steps);
    let fail = |error: i32| step(BPF_RET, SECCOMP_RET_ERRNO | error as u32, 0);
    let low_half = if cfg!(target_endian = "big") { 4 } else { 0 };
    let mut filter = [
        load(offset_of!(seccomp_data, nr)),
        // A filter cannot read the flags of `clone3`. Without that call, libc uses `clone`.
        skip_unless(BPF_JEQ, libc::SYS_clone3 as u32, 1),
        fail(libc::ENOSYS),
        skip_unless(BPF_JEQ, libc::SYS_clone as u32, 3),
        load(offset_of!(seccomp_data, args) + low_half),
        skip_unless(BPF_JSET, libc::CLONE_THREAD as u32, 1),
        fail(libc::EAGAIN),
        step(BPF_RET, SECCOMP_RET_ALLOW, 0),
    ];
    let program = sock_fprog {
        len: filter.len() as u16,
        filter: filter.as_mut_ptr(),
    };
    let [on, unused, mode]: [c_ulong; 3] = [1, 0, libc::SECCOMP_MODE_FILTER.into()];
    // SAFETY: the kernel copies the filter during the call, while `program` and `filter` live.
    let has_failed = unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, on, unused, unused, unused) != 0
            || libc::prctl(libc::PR_SET_SECCOMP, mode, &raw const program) != 0
    };
    match has_failed {
        true => Err(io::Error::last_os_error()),
        false => Ok(()),
    }
}
