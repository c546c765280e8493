//! Where `submit` leaves a bundle for the cph-submit extension.
//!
//! It is a folder, so that `listen` can hand the bundle over when it holds the extension's port.
//! The extension presses Submit for each one that it gets, so an offer is taken by renaming its
//! file, which only one request can do, and withdrawn by removing it.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use cpw_judge::Cancelled;
use serde_json::Value;

use crate::files;

const OFFER: &str = "offer.json";
const TAKEN: &str = "taken.json";
const DELIVERED: &str = "delivered.json";
const NOTHING: &str = r#"{"empty":true}"#;
const POLL: Duration = Duration::from_millis(10);
/// How long whoever has taken an offer may need to send it.
const SENDING: Duration = Duration::from_secs(7);

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Delivered,
    /// A request took it, and did not read it to the end. It is not offered again, since a second
    /// submission may cost a penalty.
    Interrupted,
    NotAskedFor,
}

fn folder(port: u16) -> Result<PathBuf> {
    files::cache_folder("outbox", port)
}

/// Offers `reply` on `port` for as long as `wait`. `serve` is called again and again meanwhile.
pub fn offer(
    port: u16,
    reply: &Value,
    wait: Duration,
    serve: &mut dyn FnMut(),
    cancelled: Cancelled,
) -> Result<Fate> {
    let folder = folder(port)?;
    let [offer, taken, delivered] = [OFFER, TAKEN, DELIVERED].map(|name| folder.join(name));
    let _while_alive = files::lock(&folder, cancelled)?;
    let _ = [&taken, &delivered].map(fs::remove_file);
    let started = Instant::now();
    files::replace(
        &offer,
        serde_json::to_vec(&(SystemTime::now() + wait, reply))?,
    )?;
    while offer.exists() && started.elapsed() < wait && !cancelled() {
        serve();
        thread::sleep(POLL);
    }
    if fs::remove_file(&offer).is_ok() {
        return Ok(Fate::NotAskedFor);
    }
    let started = Instant::now();
    while taken.exists() && started.elapsed() < SENDING {
        thread::sleep(POLL);
    }
    Ok(match fs::remove_file(delivered) {
        Ok(()) => Fate::Delivered,
        Err(_) => Fate::Interrupted,
    })
}

/// Sends the extension the offer on `port`, if there is one, or else says that there is none.
/// `send` says whether its text was read.
pub fn answer(port: u16, send: &mut dyn FnMut(&str) -> bool) {
    match take(port) {
        Some((reply, taken)) if send(&reply.to_string()) => {
            _ = fs::rename(&taken, taken.with_file_name(DELIVERED));
        }
        Some((_, taken)) => _ = fs::remove_file(taken),
        None => _ = send(NOTHING),
    }
}

/// An offer outlives a `submit` that is killed or suspended, and must not be taken then.
fn take(port: u16) -> Option<(Value, PathBuf)> {
    let folder = folder(port).ok()?;
    let [offer, taken] = [OFFER, TAKEN].map(|name| folder.join(name));
    let (until, reply): (SystemTime, Value) =
        serde_json::from_slice(&fs::read(&offer).ok()?).ok()?;
    let lock = File::open(folder.join(".lock")).ok()?.try_lock_shared();
    if !matches!(lock, Err(TryLockError::WouldBlock)) || SystemTime::now() > until {
        return None;
    }
    fs::rename(offer, &taken).ok()?;
    Some((reply, taken))
}
