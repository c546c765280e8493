//! Runs cargo and rustc, and ends them with all that they started once they are no longer wanted.

use std::cell::RefCell;
use std::process::{Command, Output};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{io, panic, thread};

use cpw_builds::output_until;
use cpw_bundler_data::{Error, Result, failed_to};

/// Enough to walk the tokens of any file that rustc takes. Only what is used is touched.
const STACK_BYTES: usize = 64 << 20;

/// Raised to cancel.
pub type Flag = Arc<AtomicBool>;

thread_local!(static FLAGS: RefCell<Vec<Flag>> = RefCell::default());

/// Makes the commands that this thread runs end once any of these is raised.
pub fn obey(flags: Vec<Flag>) {
    FLAGS.set(flags);
}

pub fn is_cancelled() -> bool {
    FLAGS.with_borrow(|flags| flags.iter().any(|flag| flag.load(Ordering::Relaxed)))
}

pub fn output_of(command: &mut Command) -> Result<Output> {
    output_within(command, None)
}

pub fn output_within(command: &mut Command, limit: Option<Duration>) -> Result<Output> {
    let (program, start) = (command.get_program().display().to_string(), Instant::now());
    let is_late = || limit.is_some_and(|limit| start.elapsed() > limit);
    let output = output_until(command, &|| is_cancelled() || is_late());
    match output {
        _ if is_cancelled() => Err(Error::Cancelled),
        Ok(output) if !output.status.success() && is_late() => Err(Error::Setup(format!(
            "{program} did not end in {} s\nlook for a procedural macro that hangs",
            start.elapsed().as_secs()
        ))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(failed_to(format!(
            "run {program}, which https://rustup.rs installs"
        ))(error)),
        output => output.map_err(failed_to(format!("run {program}"))),
    }
}

/// Does two things at once.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, beside: impl FnOnce() -> B + Send) -> (A, B) {
    let flags = FLAGS.with_borrow(Vec::clone);
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let other = builder.spawn_scoped(scope, || {
            obey(flags);
            beside()
        });
        let (first, other) = (here(), other.expect("a thread can be started"));
        let second = other.join();
        (
            first,
            second.unwrap_or_else(|why| panic::resume_unwind(why)),
        )
    })
}

/// Does `work` while `holds` finds out whether it is wanted. If it is not, its commands are ended.
pub fn speculate<T>(work: impl FnOnce() -> T, holds: impl FnOnce() -> bool + Send) -> Option<T> {
    let is_refuted = Flag::default();
    let obediently = || {
        FLAGS.with_borrow_mut(|flags| flags.push(is_refuted.clone()));
        let result = work();
        FLAGS.with_borrow_mut(Vec::pop);
        result
    };
    let (result, ()) = join(obediently, || is_refuted.store(!holds(), Ordering::Relaxed));
    (!is_refuted.load(Ordering::Relaxed)).then_some(result)
}

/// Does `work` on all the items at once.
pub fn each<T: Sync, R: Send>(
    items: &[T],
    work: &(impl Fn(&T) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    if items.len() < 2 {
        return items.iter().map(work).collect();
    }
    let (left, right) = items.split_at(items.len() / 2);
    let (left, right) = join(|| each(left, work), || each(right, work));
    Ok(left?.into_iter().chain(right?).collect())
}
