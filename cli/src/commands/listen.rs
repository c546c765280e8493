//! `cpw listen`: problems from the Competitive Companion browser extension.

use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use crate::importing::{self, Imported, Post};
use crate::judging::Options;
use crate::outcome::Outcome;
use crate::preferences::Preferences;
use crate::server::{Handler, Refusal, Server};
use crate::terminal::{self, FAINT, GOOD, STRONG, counted, safe};
use crate::testing::Subject;
use crate::watching::{self, Sensing};
use crate::workspace::{Name, Workspace};
use crate::{bundling, cargo, interrupt};

/// The extension posts to each of these without being told to.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];
/// A slow disk must not hold a reply past the extension's 500 ms.
const LONGEST_WAIT_FOR_IMPORT: Duration = Duration::from_millis(200);
const MAX_WAITING_POSTS: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// Listen here, not on the first free one of the extension's ports; 0 takes any
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also judge each save, as `cpw watch` does
    #[arg(long)]
    watch: bool,
}

type Reply = Result<String, Refusal>;

pub fn run(args: Args) -> Result<Outcome> {
    let workspace = Workspace::find()?;
    let preferences = Preferences::load(&workspace)?;
    let server = match args.port {
        Some(port) => Server::bind(port).map_err(|error| {
            anyhow!("cannot listen on port {port}: {error}\nwithout --port, a free one is found")
        })?,
        None => bind_first_free(&PORTS)?,
    };
    let port = server.port();
    if !PORTS.contains(&port) {
        terminal::note(format!("add {port} to the extension's custom ports"));
    }
    say_err!(
        "listening on {STRONG}127.0.0.1:{port}{STRONG:#}; click Competitive Companion's + on a \
         problem or a contest {FAINT}(Ctrl-C ends){FAINT:#}"
    );
    let (sender, posts) = mpsc::sync_channel(MAX_WAITING_POSTS);
    server.start(Inbox(sender));
    let (builder, to_build) = mpsc::channel();
    let importer = workspace.clone();
    thread::spawn(move || import_all(&importer, &preferences, posts, &builder));

    interrupt::catch();
    thread::scope(|scope| {
        scope.spawn(|| build_ahead(&workspace, to_build));
        if args.watch {
            let subject = Subject::Programs(workspace.clone(), Vec::new());
            if let Err(error) = watching::watch(subject, &Options::default(), Sensing::default()) {
                terminal::error(&error.context("still listening, but no longer watching"));
            }
        }
    });
    Ok(Outcome::Success)
}

fn bind_first_free(ports: &[u16]) -> Result<Server> {
    for &port in ports {
        match Server::bind(port) {
            Ok(server) => return Ok(server),
            // Windows denies access to the ports that it has reserved.
            Err(e) if matches!(e.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied) => {
                terminal::note(format!("port {port} is taken"));
            }
            Err(error) => return Err(error).context(format!("cannot listen on port {port}")),
        }
    }
    bail!(
        "all of the extension's ports are taken\n\
         close a program that holds one, or pass --port N and add N to the extension's custom ports"
    )
}

/// Hands posts to the one thread that imports, so that they keep their order.
struct Inbox(SyncSender<(Post, Sender<Reply>)>);

impl Handler for Inbox {
    fn post(&self, body: &[u8]) -> Reply {
        let post = Post::parse(body).map_err(|error| Refusal::bad_request(error.to_string()))?;
        let (sender, reply) = mpsc::channel();
        self.0.try_send((post, sender)).map_err(|_| {
            let reason = format!("{MAX_WAITING_POSTS} posts are waiting already");
            Refusal::new("503 Service Unavailable", reason)
        })?;
        let reply = reply.recv_timeout(LONGEST_WAIT_FOR_IMPORT);
        reply.unwrap_or_else(|_| Ok("importing".into()))
    }

    fn refused(&self, refusal: &Refusal) {
        terminal::warning(format!("refused a request: {}", safe(&refusal.reason)));
    }
}

fn import_all(
    workspace: &Workspace,
    preferences: &Preferences,
    posts: Receiver<(Post, Sender<Reply>)>,
    builder: &Sender<Name>,
) {
    for (post, sender) in posts {
        let reply = match importing::import(workspace, &post, preferences.drafts()) {
            Ok(imported) => {
                announce(workspace, &imported);
                if let Some(editor) = preferences.editor.as_ref().filter(|_| imported.is_new)
                    && let Err(error) = editor.open(workspace.source(&imported.name))
                {
                    terminal::warning(format!("{error:#}\nit is the `editor` of cpw.toml"));
                }
                let _ = builder.send(imported.name.clone());
                Ok(imported.name.to_string())
            }
            Err(error) => {
                let title = safe(&post.title);
                terminal::error(&error.context(format!("cannot import `{title}`")));
                Err(Refusal::new(
                    "500 Internal Server Error",
                    "its import failed",
                ))
            }
        };
        // The reply has gone without us if we were slow.
        let _ = sender.send(reply);
    }
}

/// Builds the crates while the contest is awaited, and each solution while its statement is being
/// read, so that the first save is as quick as any. `test` reports what fails. Runs until Ctrl-C.
fn build_ahead(workspace: &Workspace, names: Receiver<Name>) {
    let _ = cargo::build_crates(workspace, &interrupt::requested);
    while !interrupt::requested() {
        match names.recv_timeout(Duration::from_millis(50)) {
            Ok(name) => {
                let _ = cargo::build_one(workspace, &name, &interrupt::requested);
                bundling::prepare(workspace, &name, &interrupt::requested);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

fn announce(workspace: &Workspace, imported: &Imported) {
    let Imported { name, settings, .. } = imported;
    let mut facts = Vec::new();
    if imported.is_new {
        facts.push(match settings.interactive {
            true => "interactive".to_owned(),
            false => counted(imported.added_samples, "sample"),
        });
        facts.extend(settings.time_limit.map(|seconds| format!("{seconds} s")));
        facts.extend(settings.memory_limit.map(|mib| format!("{mib} MiB")));
        facts.extend(settings.input_file.iter().map(|f| format!("reads {f}")));
        facts.extend(settings.output_file.iter().map(|f| format!("writes {f}")));
    } else {
        facts.push("already here; the solution is untouched".to_owned());
        let added = Some(imported.added_samples).filter(|&added| added > 0);
        facts.extend(added.map(|added| format!("{} added", counted(added, "sample"))));
    }
    say!(
        "{GOOD}{name}{GOOD:#}  {:.80}  {FAINT}{}{FAINT:#}",
        safe(settings.title.as_deref().unwrap_or_default()),
        safe(facts.join(", "))
    );
    say!("  {}", workspace.show(&workspace.source(name)));
    for remark in &imported.remarks {
        say!("  {}", safe(remark));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_port_is_passed_over() {
        let holder = Server::bind(0).unwrap();
        let taken = holder.port();
        assert_ne!(bind_first_free(&[taken, 0]).unwrap().port(), taken);
        let error = bind_first_free(&[taken]).err().unwrap();
        assert!(error.to_string().contains("--port N"), "{error}");
    }
}
