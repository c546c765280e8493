//! Runs cases on other machines, through GNU parallel over ssh.
//!
//! `cpw` itself and the programs are first copied to each machine. parallel then cuts a stream of
//! orders into batches, starts a worker for each on a free core, and tries a batch elsewhere if its
//! machine is lost. A worker reports each case as it ends. Both streams have JSON on each line.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, fs, io, thread};

use anyhow::{Context, Result, bail, ensure};
use cpw_judge::{Cancelled, Excerpt, Runner};
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempDir};

use super::super::parameters::Values;
use super::super::record;
use super::case::{Finished, Setup};
use crate::{files, interrupt, process, terminal};

/// Makes a process a worker, and holds the path of the setup.
pub const WORKER: &str = "CPW_SCORING_WORKER";
/// Below the folder that ssh starts in.
const FOLDER: &str = ".cache/cpw/remote";
/// Without these, ssh would wait for a password, or for a machine that is gone.
const SSH: &str = "ssh -o BatchMode=yes -o ConnectTimeout=15 -o ServerAliveInterval=10";
/// A batch saves connections, but each machine should get this many, to keep its cores busy.
const BATCHES_FOR_A_HOST: usize = 64;
const LARGEST_BATCH: usize = 16;
const POLL: Duration = Duration::from_millis(20);

#[derive(Deserialize, Serialize)]
pub struct Order {
    pub index: usize,
    pub name: String,
    pub input: String,
    pub variables: Values,
}

#[derive(Deserialize, Serialize)]
pub struct Report {
    pub index: usize,
    pub finished: Finished,
    pub output: Option<String>,
}

/// Machines that have the programs.
pub struct Hosts {
    logins: Vec<String>,
    jobs: Option<usize>,
    /// Holds [`FOLDER`], and is parallel's current folder.
    staging: TempDir,
    /// Starts a worker. Its paths hold only digests, so it needs no quoting.
    command: String,
}

impl Hosts {
    /// A machine that cannot be set up is left out, with a warning.
    pub fn prepare(
        logins: &[String],
        jobs: Option<usize>,
        setup: &Setup,
        cancelled: Cancelled,
    ) -> Result<Self> {
        let version = process::output(Command::new("parallel").arg("--version"), cancelled);
        interrupt::check(cancelled)?;
        ensure!(
            version.is_ok_and(|version| version.stdout.starts_with(b"GNU parallel")),
            "`--on` needs GNU parallel\ninstall the package `parallel`, and `rsync` here and on each machine"
        );
        let staging = tempfile::tempdir().context("cannot make a scratch folder")?;
        let stage = |file: &Path, key: String, name: OsString| {
            let relative = Path::new(FOLDER).join(key).join(name);
            let copy = staging.path().join(&relative);
            fs::create_dir_all(copy.with_file_name(""))?;
            // A link keeps the file's date, by which rsync knows that it has been sent before.
            let staged = fs::hard_link(fs::canonicalize(file)?, &copy);
            if !copy.exists() {
                staged.or_else(|_| fs::copy(file, &copy).map(drop))?;
            }
            io::Result::Ok(relative)
        };
        let mut setup = setup.clone();
        for word in setup.calls().flat_map(|call| &mut call.words) {
            let file = PathBuf::from(&word);
            if let Some(name) = file
                .file_name()
                .filter(|_| file.is_absolute() && file.is_file())
            {
                *word = stage(&file, record::digest(files::read(&file)?), name.into())?.into();
            }
        }
        let cpw = env::current_exe()?;
        let key = files::digest((&cpw, fs::metadata(&cpw)?.modified()?));
        let cpw = stage(&cpw, format!("{key:016x}"), "cpw".into())?
            .display()
            .to_string();
        let setup = serde_json::to_vec(&setup)?;
        let setup_path = format!("{FOLDER}/{}.json", record::digest(&setup));
        files::replace(&staging.path().join(&setup_path), setup)?;
        let mut hosts = Self {
            logins: Vec::new(),
            jobs,
            staging,
            command: format!("env {WORKER}={setup_path} {cpw}"),
        };
        let install = |login: &String| {
            let mut parallel = hosts.parallel(std::slice::from_ref(login));
            parallel.args(["--jobs=1", "--basefile", FOLDER, &cpw, ":::", "--version"]);
            process::output(&mut parallel, cancelled)
        };
        let outputs = thread::scope(|scope| {
            let threads = Vec::from_iter(logins.iter().map(|login| scope.spawn(|| install(login))));
            Vec::from_iter(
                threads
                    .into_iter()
                    .map(|thread| thread.join().expect("it does not panic")),
            )
        });
        for (login, output) in logins.iter().zip(outputs) {
            match output? {
                output if output.status.success() => hosts.logins.push(login.clone()),
                output => terminal::warning(format!(
                    "`{login}` is left out\n{}",
                    last_lines(&String::from_utf8_lossy(&output.stderr))
                )),
            }
        }
        ensure!(
            !hosts.logins.is_empty(),
            "no machine could be set up\neach needs ssh without a password, rsync, perl, and this machine's kind of system"
        );
        Ok(hosts)
    }

    fn parallel(&self, logins: &[String]) -> Command {
        let mut parallel = Command::new("parallel");
        parallel.current_dir(self.staging.path());
        parallel.args(logins.iter().map(|login| format!("--sshlogin={login}")));
        if env::var_os("PARALLEL_SSH").is_none() {
            parallel.env("PARALLEL_SSH", SSH);
        }
        parallel
    }

    /// Calls `on_report` once for each of the orders `0..count`, unless it fails.
    pub fn run(
        &self,
        count: usize,
        mut order: impl FnMut(usize) -> Result<Order> + Send,
        mut on_report: impl FnMut(Report) -> Result<()>,
        cancelled: Cancelled,
    ) -> Result<()> {
        let batch = (count / (BATCHES_FOR_A_HOST * self.logins.len())).clamp(1, LARGEST_BATCH);
        let stderr = NamedTempFile::new().context("cannot make a scratch file")?;
        let mut parallel = self.parallel(&self.logins);
        parallel.args(self.jobs.map(|jobs| format!("--jobs={jobs}")));
        parallel.args(["--pipe", "--line-buffer", &format!("-N{batch}")]);
        parallel.args([
            &format!("--retries={}", self.logins.len() + 2),
            &self.command,
            "\"$PARALLEL_SSHLOGIN\"",
        ]);
        parallel
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(stderr.reopen()?);
        let mut child = parallel.spawn().context("cannot run parallel")?;
        let (mut stdin, stdout) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .expect("they are piped");
        let (sender, lines) = mpsc::sync_channel(0);
        thread::spawn(move || {
            BufReader::new(stdout)
                .split(b'\n')
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        let mut is_done = vec![false; count];
        thread::scope(|scope| {
            let feeder = scope.spawn(move || {
                for index in 0..count {
                    let line = serde_json::to_string(&order(index)?)? + "\n";
                    // If parallel has ended, its own message says why.
                    if stdin.write_all(line.as_bytes()).is_err() {
                        break;
                    }
                }
                anyhow::Ok(())
            });
            let mut collect = || loop {
                interrupt::check(cancelled)?;
                match lines.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return anyhow::Ok(()),
                    // A lost machine leaves half a line, and a batch that is tried again repeats some.
                    Ok(line) => {
                        if let Ok(report) = serde_json::from_slice::<Report>(&line)
                            && let Some(is_done @ false) = is_done.get_mut(report.index)
                        {
                            *is_done = true;
                            on_report(report)?;
                        }
                    }
                }
            };
            let collected = collect();
            drop(lines);
            if collected.is_err() {
                terminate(&child);
            }
            let _ = child.wait();
            collected.and(feeder.join().expect("it does not panic"))
        })?;
        match is_done.iter().filter(|&&is_done| !is_done).count() {
            0 => Ok(()),
            missing => bail!(
                "no machine finished {}\n{}",
                terminal::counted(missing, "case"),
                last_lines(&Excerpt::of_file(stderr.path())?.text())
            ),
        }
    }
}

/// On SIGTERM parallel ends its jobs, which it could not do after `Child::kill`.
fn terminate(parallel: &Child) {
    let _ = Command::new("sh")
        .args(["-c", "kill $0", &parallel.id().to_string()])
        .status();
}

fn last_lines(text: &str) -> String {
    let lines = Vec::from_iter(text.trim().lines());
    lines[lines.len().saturating_sub(4)..].join("\n")
}

/// Runs the orders on stdin, one at a time, and gives each line of the reply to `send`.
pub fn work(
    setup: &Path,
    host: &str,
    send: impl Fn(String) -> Result<()>,
    cancelled: Cancelled,
) -> Result<()> {
    let mut setup: Setup = serde_json::from_slice(&files::read(setup)?)?;
    for word in setup.calls().flat_map(|call| &mut call.words) {
        if Path::new(word).starts_with(FOLDER) {
            *word = path::absolute(&word)?.into();
        }
    }
    let mut runner = Runner::new()?;
    let (input, output) = (runner.file("input"), runner.file("output"));
    for line in io::read_to_string(io::stdin())?.lines() {
        let order: Order = serde_json::from_str(line)?;
        files::replace(&input, &order.input)?;
        let mut finished = setup.run(
            &mut runner,
            &order.name,
            [&input, &output],
            &order.variables,
            cancelled,
        )?;
        finished.entry.host = Some(host.to_owned());
        let report = Report {
            index: order.index,
            finished,
            output: fs::read(&output)
                .ok()
                .map(|bytes| String::from_utf8_lossy(&bytes).into()),
        };
        // The first line break ends the half line of a machine that was lost.
        send(format!("\n{}\n", serde_json::to_string(&report)?))?;
    }
    Ok(())
}
