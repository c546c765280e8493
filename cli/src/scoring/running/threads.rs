//! Shares numbered jobs among this machine's cores.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::Result;
use cpw_judge::{Cancelled, Runner};

/// Calls `work` for each of `0..count`. The first error calls off the rest.
pub fn side_by_side(
    count: usize,
    threads: NonZeroUsize,
    work: impl Fn(&mut Runner, usize, Cancelled) -> Result<()> + Sync,
    cancelled: Cancelled,
) -> Result<()> {
    let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
    let stops = || cancelled() || failure.get().is_some();
    let work_through = || {
        let mut runner = Runner::new()?;
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        (indexes.take_while(|&index| index < count))
            .try_for_each(|index| work(&mut runner, index, &stops))
    };
    thread::scope(|scope| {
        for _ in 0..threads.get().min(count) {
            scope.spawn(|| work_through().map_err(|error| _ = failure.set(error)));
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}
