//! Hands a bundle to the user's browser: through an extension, or else through the clipboard.

mod candidate;
mod extension;

use std::env;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpw_judge::Cancelled;

pub use candidate::Candidate;
use extension::Handover;
pub use extension::PORT;

use crate::bundling::clipboard;
use crate::files::short;
use crate::interrupt;
use crate::preferences::Call;
use crate::terminal::{self, FAINT, GOOD, safe};
use crate::workspace::Name;

pub fn deliver(
    candidate: &Candidate,
    name: &Name,
    url: Option<&str>,
    port: u16,
    wait: Duration,
    cancelled: Cancelled,
) -> Result<()> {
    interrupt::check(cancelled)?;
    let reply = url.and_then(|url| extension::reply(url, name, &candidate.text, candidate.edition));
    if let Some(reply) = reply.filter(|_| !wait.is_zero()) {
        let seconds = wait.as_secs();
        say_err!("{FAINT}waiting up to {seconds} s for the cph-submit extension{FAINT:#}");
        let handover = extension::hand_over(&reply, port, wait, cancelled)?;
        if handover == Handover::Taken {
            say!(
                "{GOOD}handed to cph-submit{GOOD:#}, which submits it; the verdict is in your browser"
            );
            return Ok(());
        }
        interrupt::check(cancelled)?;
        terminal::note(match handover {
            Handover::PortIsHeld => {
                format!("nothing asked for it on port {port}, which another program holds")
            }
            _ => "no extension asked for it\n`submit_wait = 0` in cpw.toml skips this wait".into(),
        });
    }
    by_hand(candidate, url);
    Ok(())
}

/// Either step may fail on a machine with no desktop, and the user can then take it.
fn by_hand(candidate: &Candidate, url: Option<&str>) {
    let is_copied = clipboard::copy(&candidate.text)
        .map_err(terminal::warning)
        .is_ok();
    match url.map(open_page) {
        Some(Ok(())) => {}
        Some(Err(error)) => terminal::warning(format!("{error:#}")),
        None => terminal::note("problem.toml has no `url`, so no page was opened"),
    }
    let what = match is_copied {
        true => format!("{GOOD}copied{GOOD:#}; paste it"),
        false => format!("upload {}", safe(short(&candidate.path).display())),
    };
    say!(
        "not submitted yet: {what} at {}",
        safe(url.unwrap_or("the judge"))
    );
}

fn open_page(url: &str) -> Result<()> {
    // An opener would start a file or a program as readily as a page.
    ensure!(
        url.starts_with("https://") || url.starts_with("http://"),
        "the `url` of problem.toml was not opened: it does not start with https://"
    );
    match env::var("BROWSER").ok().as_deref().and_then(Call::parse) {
        Some(browser) => browser.open(url),
        None => open::that_detached(url).context("cannot open a browser"),
    }
}
