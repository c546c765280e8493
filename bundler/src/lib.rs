//! Turns a cargo target and the crates that it uses into one small source file that behaves the
//! same. It knows nothing of problems, and prints nothing.
//!
//! ```no_run
//! let mut request = cpw_bundler::Request::new("Cargo.toml");
//! request.minify = true;
//! print!("{}", cpw_bundler::bundle(&request)?.text);
//! # Ok::<(), cpw_bundler::Error>(())
//! ```

mod abridge;
mod candidate;
mod check;
mod configure;
mod credits;
mod draft;
mod edit;
mod edition;
mod emit;
mod expand;
#[cfg(test)]
mod fixture;
mod ir;
mod load;
mod macro_host;
mod offers;
mod pipeline;
mod plan;
mod print;
mod process;
mod relocate;
mod review;
mod shake;
mod tokens;
mod tree;

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

pub use cpw_builds::output_until;
use cpw_bundler_data as error;
pub use cpw_bundler_data::{JudgeProfile as Judge, *};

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
        process::obey(workers_flag);
        sender.send(job(&request)).ok();
    };
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let worker = worker.map_err(error::failed_to("start a thread"))?;
    loop {
        match receiver.recv_timeout(process::POLL_INTERVAL) {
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
