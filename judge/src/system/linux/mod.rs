//! Linux: programs are started by a launcher process, and measured through `/proc`.

mod launcher;
mod spawn;
mod threads;
mod tree;
mod wire;

use std::io::{self, PipeReader};
use std::os::fd::{AsFd, OwnedFd};
use std::process::Child;
use std::time::Duration;

use super::{Exit, Launch, Sample, Trouble, unix};
use crate::Excerpt;
use tree::Tree;

#[derive(Default)]
pub struct Slot {
    /// Started on first use, and again if it is lost.
    link: Option<Link>,
}

struct Link {
    launcher: Child,
    socket: OwnedFd,
    tree: Tree,
    /// Serves run after run, since nothing of a run is left to write to it.
    stderr: PipeReader,
    stderr_inlet: OwnedFd,
}

impl Slot {
    pub fn start(&mut self, launch: Launch) -> Result<(), Trouble> {
        let link = match self.link.take() {
            Some(link) => link,
            None => Link::new()?,
        };
        wire::send_order(&link.socket, &launch, link.stderr_inlet.as_fd())?;
        self.link = Some(link);
        Ok(())
    }

    pub fn wait(
        &mut self,
        timeout: Duration,
        stderr: &mut Excerpt,
    ) -> Result<Option<Exit>, Trouble> {
        let link = self.link.take().ok_or_else(Trouble::idle)?;
        let has_ended = unix::collect_until(link.socket.as_fd(), timeout, &link.stderr, stderr)?;
        let exit = has_ended.then(|| wire::receive_report(&link.socket));
        let exit = exit.transpose()?;
        self.link = Some(link);
        Ok(exit)
    }

    pub fn sample(&mut self) -> Sample {
        let link = self.link.as_mut();
        link.map(|link| link.tree.sample()).unwrap_or_default()
    }

    pub fn kill(&mut self) {
        if let Some(link) = &self.link {
            // If the launcher is gone, so is its program, and `wait` reports it.
            let _ = wire::send_stop(&link.socket);
        }
    }
}

impl Link {
    fn new() -> io::Result<Self> {
        let (socket, far_end) = wire::pair()?;
        let (stderr, stderr_inlet) = io::pipe()?;
        let launcher = launcher::start(far_end)?;
        Ok(Self {
            tree: Tree::below(wire::receive_greeting(&socket)?),
            launcher,
            socket,
            stderr,
            stderr_inlet: stderr_inlet.into(),
        })
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        // The launcher ends its program, and then itself, when the socket closes.
        let _ = rustix::net::shutdown(&self.socket, rustix::net::Shutdown::Both);
        let _ = self.launcher.wait();
    }
}
