//! Ctrl-C, caught so that programs are ended and scratch files removed before `cpw` leaves.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What shells give for a command that Ctrl-C ended.
pub const EXIT_CODE: u8 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, a hang-up or `kill` only makes [`requested`] true, so the caller must poll
/// it. A third one ends `cpw` on the spot; two may be one key press, passed on by `just`.
pub fn catch() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let mut count = 0;
        // Without a handler Ctrl-C still ends `cpw`, only less tidily.
        let _ = ctrlc::set_handler(move || {
            REQUESTED.store(true, Relaxed);
            count += 1;
            if count == 3 {
                std::process::exit(EXIT_CODE.into());
            }
        });
    });
}

pub fn requested() -> bool {
    REQUESTED.load(Relaxed)
}

/// The one error of any work that was called off, by Ctrl-C or by a newer save.
pub fn cancellation() -> anyhow::Error {
    cpw_judge::Error::Cancelled.into()
}

/// Fails with a [`cancellation`] after Ctrl-C, or once `cancelled` is true.
pub fn check(cancelled: cpw_judge::Cancelled) -> anyhow::Result<()> {
    match requested() || cancelled() {
        true => Err(cancellation()),
        false => Ok(()),
    }
}

pub fn is_cancellation(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(cpw_judge::Error::Cancelled))
}
