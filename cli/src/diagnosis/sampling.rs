//! A running program's stacks, with no debugger. `sampler.rs` writes them down from inside it, and
//! `addr2line` names their lines. That tool comes with the linker that Rust needs on Linux.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use cpw_judge::{Cancelled, Program};

use crate::{files, process};

pub const IS_SUPPORTED: bool = cfg!(target_os = "linux");

const SAMPLER: &str = include_str!("sampler.rs");
/// Some kernels count CPU time no finer.
const CPU_TICK: Duration = Duration::from_millis(10);

/// When stacks are taken, besides at a crash. The program is ended after the last one.
#[derive(Clone, Copy)]
pub enum Clock {
    Off,
    /// Often, until it has used this much CPU time.
    Cpu(Duration),
    /// Once, after this long.
    Wall(Duration),
}

pub struct Stack {
    pub is_crash: bool,
    /// The innermost is first. Inlined calls have frames too.
    pub frames: Vec<Frame>,
}

#[derive(Clone)]
pub struct Frame {
    pub function: String,
    pub file: String,
    /// 0 if there is none, as in code that the optimiser has merged.
    pub line: usize,
}

/// The stacks of `program` during one call of `run`, in order.
pub fn stacks(
    program: &Program,
    clock: Clock,
    run: &dyn Fn(&Program) -> Result<()>,
    cancelled: Cancelled,
) -> Result<Vec<Stack>> {
    let (kind, tick, ticks) = match clock {
        Clock::Off => ("cpu", Duration::ZERO, 0),
        Clock::Cpu(time) => ("cpu", CPU_TICK, time.as_millis() / CPU_TICK.as_millis()),
        Clock::Wall(time) => ("wall", time, 1),
    };
    let scratch = tempfile::tempdir()?;
    // The loader would split a path at its spaces, which a cache folder may have.
    let [library, log] = ["sampler.so", "stacks"].map(|name| scratch.path().join(name));
    std::fs::copy(sampler(cancelled)?, &library)?;
    run(&(program.clone())
        .env("LD_PRELOAD", library)
        .env("CPW_STACKS", &log)
        .env("CPW_CLOCK", kind)
        .env("CPW_TICK_MICROS", tick.as_micros().to_string())
        .env("CPW_TICKS", ticks.to_string()))?;

    let log = files::read_text(&log)?;
    let stacks = || log.lines().filter_map(|line| line.split_once(' '));
    let addresses = stacks().flat_map(|(_, addresses)| addresses.split(' '));
    let frames = frames_at(program.path(), addresses.collect(), cancelled)?;
    let stack = |(kind, addresses): (&str, &str)| {
        let known = addresses
            .split(' ')
            .filter_map(|address| frames.get(address));
        Stack {
            is_crash: kind == "crash",
            frames: known.flatten().cloned().collect(),
        }
    };
    Ok(stacks().map(stack).collect())
}

/// The compiled sampler. It has its own std, so any version of rustc serves.
fn sampler(cancelled: Cancelled) -> Result<PathBuf> {
    let folder = files::cache_folder("sampler", SAMPLER)?;
    let _turn = files::lock(&folder, cancelled)?;
    let library = folder.join("sampler.so");
    if !library.exists() {
        files::replace(&folder.join("sampler.rs"), SAMPLER)?;
        let mut rustc = Command::new("rustc");
        rustc.args([
            "-O",
            "--edition=2021",
            "--crate-type=cdylib",
            "-Cstrip=symbols",
        ]);
        let built = folder.join("new.so");
        rustc.arg(folder.join("sampler.rs")).arg("-o").arg(&built);
        let status = process::output(&mut rustc, cancelled)?.status;
        ensure!(status.success(), "the sampler does not compile");
        std::fs::rename(built, &library)?;
    }
    Ok(library)
}

/// The frames that each address stands for, by the address in hexadecimal.
fn frames_at(
    exe: &Path,
    addresses: BTreeSet<&str>,
    cancelled: Cancelled,
) -> Result<HashMap<String, Vec<Frame>>> {
    let mut addr2line = Command::new("addr2line");
    addr2line.args([
        "--addresses",
        "--functions",
        "--inlines",
        "--demangle",
        "-e",
    ]);
    let output = process::output(addr2line.arg(exe).args(addresses), cancelled)?;
    let text = String::from_utf8_lossy(&output.stdout);
    // Each address is followed by pairs of lines: a function, and `FILE:LINE (remark)`.
    let (mut frames, mut address) = (HashMap::<_, Vec<_>>::new(), "");
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        if let Some(digits) = line.strip_prefix("0x") {
            address = digits.trim_start_matches('0');
        } else if let Some((file, number)) = lines.next().and_then(|place| place.rsplit_once(':')) {
            let number = number.split(' ').next().and_then(|text| text.parse().ok());
            frames.entry(address.to_owned()).or_default().push(Frame {
                function: line.to_owned(),
                file: file.to_owned(),
                line: number.unwrap_or(0),
            });
        }
    }
    Ok(frames)
}
