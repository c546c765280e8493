//! Turns a cargo target and the crates that it uses into one small source file that behaves the
//! same. It knows nothing of problems, and prints nothing.
//!
//! This crate drives cargo and rustc. It reads the crate graph (`plan`), has the transformer make a
//! `candidate`, and holds that against the judge's compiler and the program's own build (`check`).
//! `pipeline` runs those steps. Three crates below it start no process:
//!
//! | Crate | Job |
//! |---|---|
//! | `cpw-bundler-data` | the request, the result and a judge's profile |
//! | `cpw-bundler-transform` | turns the crates' sources into the bundle's text |
//! | `cpw-bundler-ir` | compares two programs' LLVM IR |
//!
//! ```no_run
//! let mut request = cpw_bundler::Request::new("Cargo.toml");
//! request.minify = true;
//! print!("{}", cpw_bundler::bundle(&request)?.text);
//! # Ok::<(), cpw_bundler::Error>(())
//! ```

mod abridge;
mod build;
mod cache;
mod candidate;
mod check;
mod credits;
mod edition;
mod environment;
mod macro_host;
mod offers;
mod pipeline;
mod plan;
mod process;
mod review;
mod toolchain;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cpw_builds::POLL_INTERVAL;
pub use cpw_bundler_data::*;

/// Enough for the deepest syntax that the limits let through. Only what is used is touched.
const STACK_BYTES: usize = 1 << 30;

/// Time for the worker to end cargo or rustc. One that is only computing is not waited for.
const CANCEL_GRACE: Duration = Duration::from_millis(500);

pub fn bundle(request: &Request) -> Result<Bundle, Error> {
    bundle_until(request, &|| false)
}

/// As [`bundle`], but ends cargo and rustc, with [`Error::Cancelled`], once `cancelled` says so.
pub fn bundle_until(request: &Request, cancelled: &dyn Fn() -> bool) -> Result<Bundle, Error> {
    on_worker(request, cancelled, pipeline::bundle)
}

/// Compares some text, instead of a new bundle, with the program's own build.
pub fn verify(
    request: &Request,
    text: &str,
    cancelled: &dyn Fn() -> bool,
) -> Result<SameCode, Error> {
    let text = text.to_owned();
    on_worker(request, cancelled, move |request| {
        pipeline::verify(request, &text)
    })
}

/// Compiles some text to the request's executable as the judge would, and compares it with nothing.
/// `edition` is that of one of the request's bundles.
pub fn compile(
    request: &Request,
    text: &str,
    edition: u16,
    cancelled: &dyn Fn() -> bool,
) -> Result<(), Error> {
    let text = text.to_owned();
    on_worker(request, cancelled, move |request| {
        pipeline::compile(request, &text, edition)
    })
}

/// Builds ahead what the package's first checked bundle for this judge would wait for.
pub fn prepare(request: &Request, cancelled: &dyn Fn() -> bool) -> Result<(), Error> {
    on_worker(request, cancelled, pipeline::prepare)
}

fn on_worker<T: Send + 'static>(
    request: &Request,
    cancelled: &dyn Fn() -> bool,
    job: impl FnOnce(&Request) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let flag = process::Flag::default();
    let (sender, receiver) = mpsc::channel();
    let (request, workers_flag) = (request.clone(), flag.clone());
    let work = move || {
        process::obey(vec![workers_flag]);
        sender.send(job(&request)).ok();
    };
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let worker = worker.map_err(failed_to("start a thread"))?;
    loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) if cancelled() => {
                flag.store(true, Ordering::Relaxed);
                receiver.recv_timeout(CANCEL_GRACE).ok();
                return Err(Error::Cancelled);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                std::panic::resume_unwind(worker.join().expect_err("only a panic sends no result"))
            }
        }
    }
}
