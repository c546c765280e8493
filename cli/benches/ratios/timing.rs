//! Timing rivals side by side, and holding the ratios to their targets.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cpw_judge::{Limits, Program, Runner, Usage};

use crate::support::Sandbox;

/// Does the work once and says how long it took, so that its set-up need not count.
pub type Rival<'a> = &'a mut dyn FnMut() -> Result<Duration>;

/// Each rival's best time in `rounds`. They take turns, so that all meet the same noise, and noise
/// only ever adds time.
pub fn race<const N: usize>(rounds: usize, mut rivals: [Rival; N]) -> Result<[Duration; N]> {
    let mut best = [Duration::MAX; N];
    for _ in 0..rounds {
        for (best, rival) in best.iter_mut().zip(&mut rivals) {
            *best = rival()?.min(*best);
        }
    }
    Ok(best)
}

/// The wall time of a command that must succeed, with its output discarded.
pub fn time(command: &mut Command) -> Result<Duration> {
    let start = Instant::now();
    run(command.stdout(Stdio::null()))?;
    Ok(start.elapsed())
}

/// The output of a command that must succeed.
pub fn run(command: &mut Command) -> Result<Vec<u8>> {
    let output = command
        .output()
        .with_context(|| format!("cannot run {:?}; is it installed?", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} ended with {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

/// What cpw uses when it is given `args` and then a sandbox's folder. It must succeed.
pub fn usage_of_cpw(args: &[&str], sandbox: &Sandbox) -> Result<Usage> {
    let cpw = Program::new(env!("CARGO_BIN_EXE_cpw"));
    let cpw = args.iter().fold(cpw, Program::arg).arg(sandbox.root());
    let limits = Limits {
        time: Duration::from_secs(600),
        memory: 4 << 30,
        output: 4 << 30,
    };
    let ran = Runner::new()?.run(&cpw, None, &sandbox.path("report"), &limits, &|| false)?;
    ensure!(
        ran.fault.is_none(),
        "cpw {args:?} failed\n{}",
        sandbox.read("report")
    );
    Ok(ran.usage)
}

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    /// A figure that is only reported.
    None,
}

/// Prints figures as they come, and counts those that miss their target.
#[derive(Default)]
pub struct Report {
    missed: usize,
}

impl Report {
    /// `numerator / denominator`, with both times.
    pub fn ratio(
        &mut self,
        label: &str,
        numerator: Duration,
        denominator: Duration,
        target: Target,
    ) {
        let unit = format!("×  ({numerator:.1?} / {denominator:.1?})");
        self.figure(
            label,
            numerator.div_duration_f64(denominator),
            &unit,
            target,
        );
    }

    /// Any other number. `unit` follows it directly, as in `" MB"`.
    pub fn figure(&mut self, label: &str, value: f64, unit: &str, target: Target) {
        let decimals = if value < 1000.0 { 2 } else { 0 };
        let (met, bound) = match target {
            Target::AtLeast(bound) => (value >= bound, format!("at least {bound}")),
            Target::AtMost(bound) => (value <= bound, format!("at most {bound}")),
            Target::None => return println!("  {label:<44} {value:>7.decimals$}{unit}"),
        };
        self.missed += usize::from(!met);
        let verdict = if met { "met" } else { "MISSED" };
        println!("  {label:<44} {value:>7.decimals$}{unit:<26} {bound}: {verdict}");
    }

    pub fn missed(&self) -> usize {
        self.missed
    }
}
