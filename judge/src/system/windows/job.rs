//! Safe calls for job objects and the processes in them.

use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JOBOBJECTINFOCLASS, JobObjectBasicAccountingInformation, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, OpenProcess, OpenThread, PROCESS_QUERY_INFORMATION,
    PROCESS_VM_READ, ResumeThread, THREAD_SUSPEND_RESUME,
};

/// How long to wait for killed processes to let go of their files.
const DYING_TIME: Duration = Duration::from_secs(2);

pub struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    ids: [usize; 1024],
}

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments are optional, and the handle is new.
        unsafe { owned(CreateJobObjectW(null(), null())) }.map(Self)
    }

    /// Caps its committed memory, turns off crash dialogs, and ties it to the judge's own life.
    pub fn confine(&self, memory: u64) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
            JobMemoryLimit: usize::try_from(memory).unwrap_or(usize::MAX),
            ..Default::default()
        };
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, bytes) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        let limits = (&raw const limits).cast();
        // SAFETY: the class goes with this type, and the size is its own.
        succeeded(unsafe { SetInformationJobObject(self.0.as_raw_handle(), class, limits, bytes) })
    }

    /// The process starts suspended, so that it can start no child before it is in the job.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let flags = CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
        let mut child = command.creation_flags(flags).spawn()?;
        // SAFETY: both handles are open.
        let assigned =
            unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) };
        if let Err(error) = succeeded(assigned).and_then(|()| resume(child.id())) {
            let _ = child.kill();
            return Err(error);
        }
        Ok(child)
    }

    /// Kills every process in it, and waits until they are gone.
    pub fn end(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
        let deadline = Instant::now() + DYING_TIME;
        while self.accounts().ActiveProcesses > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Of all its processes, running or ended. Wine keeps no count.
    pub fn cpu_time(&self) -> Duration {
        let accounts = self.accounts();
        Duration::from_nanos(100 * (accounts.TotalUserTime + accounts.TotalKernelTime) as u64)
    }

    pub fn processes(&self) -> impl Iterator<Item = OwnedHandle> {
        // SAFETY: the class goes with this type, which is plain numbers.
        let list: ProcessList = unsafe { self.query(JobObjectBasicProcessIdList) };
        let access = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ;
        // SAFETY: the call takes only numbers, and the handle is new.
        let open = move |id| unsafe { owned(OpenProcess(access, 0, id as u32)) }.ok();
        list.ids
            .into_iter()
            .take(list.listed as usize)
            .filter_map(open)
    }

    fn accounts(&self) -> JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
        // SAFETY: the class goes with this type, which is plain numbers.
        unsafe { self.query(JobObjectBasicAccountingInformation) }
    }

    /// All zeros if the call fails.
    ///
    /// # Safety
    /// `T` is plain numbers, laid out as `class` requires.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS) -> T {
        // SAFETY: the caller vouches for `T`, and the size is its own.
        unsafe {
            let mut info: T = std::mem::zeroed();
            let (buffer, bytes) = ((&raw mut info).cast(), size_of::<T>() as u32);
            QueryInformationJobObject(self.0.as_raw_handle(), class, buffer, bytes, null_mut());
            info
        }
    }
}

/// Starts a suspended process's only thread, whose handle std does not give out.
fn resume(process: u32) -> io::Result<()> {
    let mut entry = THREADENTRY32 {
        dwSize: size_of::<THREADENTRY32>() as u32,
        ..Default::default()
    };
    // SAFETY: the handles are new and stay open while they are used, and `entry` states its size.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        succeeded(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            succeeded(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        succeeded((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

/// Zeros if it cannot be told.
pub fn memory(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let bytes = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is the value's own.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, bytes) };
    counters
}

fn succeeded(result: i32) -> io::Result<()> {
    if result == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// # Safety
/// `handle` is what a call that opens a handle has just returned.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    succeeded((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is open, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
