//! Hands a bundle to the user's browser: through an extension, or else through the clipboard.

mod extension;

use std::env;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpw_judge::Cancelled;

use extension::Handover;
pub use extension::PORT;

use crate::bundling::{Admitted, clipboard};
use crate::files::short;
use crate::interrupt;
use crate::preferences::Call;
use crate::terminal::{self, FAINT, GOOD, safe};
use crate::workspace::Name;

pub struct Submission<'s> {
    pub bundle: Admitted<'s>,
    /// The file that holds it.
    pub path: &'s Path,
    pub name: &'s Name,
    pub url: Option<&'s str>,
}

impl Submission<'_> {
    /// Waits for the extension on `port`, if it knows the judge.
    pub fn deliver(&self, port: u16, wait: Duration, cancelled: Cancelled) -> Result<()> {
        interrupt::check(cancelled)?;
        let reply = (self.url).and_then(|url| extension::reply(url, self.name, &self.bundle));
        if let Some(reply) = reply.filter(|_| !wait.is_zero()) {
            let seconds = wait.as_secs();
            say_err!("{FAINT}waiting up to {seconds} s for the cph-submit extension{FAINT:#}");
            let obstacle = match extension::hand_over(&reply, port, wait, cancelled)? {
                Handover::Delivered => {
                    say!(
                        "{GOOD}handed to cph-submit{GOOD:#}, which submits it; the verdict is in your browser"
                    );
                    return Ok(());
                }
                Handover::Interrupted => {
                    "the extension asked for it, but did not read the reply\n\
                     look at your submissions before you send it again"
                }
                Handover::PortIsHeld => {
                    &format!("nothing asked for it on port {port}, which another program holds")
                }
                Handover::NobodyAsked => {
                    "no extension asked for it\n`submit_wait = 0` in cpw.toml skips this wait"
                }
            };
            interrupt::check(cancelled)?;
            terminal::note(obstacle);
        }
        self.by_hand();
        Ok(())
    }

    /// Either step may fail on a machine with no desktop, and the user can then take it.
    fn by_hand(&self) {
        let copied = clipboard::copy(self.bundle.text()).map_err(terminal::warning);
        match self.url.map(open_page) {
            Some(Ok(())) => {}
            Some(Err(error)) => terminal::warning(format!("{error:#}")),
            None => terminal::note("problem.toml has no `url`, so no page was opened"),
        }
        let what = match copied {
            Ok(()) => format!("{GOOD}copied{GOOD:#}; paste it"),
            Err(()) => format!("upload {}", safe(short(self.path).display())),
        };
        say!(
            "not submitted yet: {what} at {}",
            safe(self.url.unwrap_or("the judge"))
        );
    }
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
