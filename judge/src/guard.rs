//! Holds one running program to its limits.
//!
//! Time and memory are looked at every 10 ms. A solution is stopped only somewhat past its limits,
//! so a figure just above a limit is what it really needs.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::system::{self, Exit, Launch, Sample, Slot};
use crate::{Error, Excerpt, Fault, Limits, MIB, Result, Run, Usage};

/// How often a running program is looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// Endless recursion fills the memory limit just before it fills the stack. This much room past
/// the limit lets it end as the stack overflow that it is.
const OVERFLOW_ROOM: u64 = 32 * MIB;

/// A busy machine may starve a program; only this many times the wall-clock limit stops it then.
const STARVED_WALLS: u32 = 5;

/// Dropping it ends the program and all its children.
pub struct Guard<'a> {
    slot: &'a mut Slot,
    path: PathBuf,
    limits: Limits,
    stack: u64,
    /// The CPU time at which the program is stopped: its limit, or somewhat more.
    cutoff: Duration,
    started: Instant,
    looked: Instant,
    last: Sample,
    peak: u64,
    /// Time spent asleep or waiting, in all and since it last ran.
    idle: Duration,
    idle_streak: Duration,
    /// Bytes said to an interactor, and whether any came since the last look.
    spoken: u64,
    has_spoken: bool,
    stderr: Excerpt,
    stopped_for: Option<Fault>,
    exit: Option<(Exit, Duration)>,
}

impl<'a> Guard<'a> {
    pub fn start(slot: &'a mut Slot, launch: Launch, cutoff: Duration) -> Result<Self> {
        let (path, limits) = (launch.program.path.clone(), launch.limits);
        let stack = launch
            .program
            .stack_under(&limits)
            .min(system::allowed_stack());
        slot.start(launch).map_err(|error| error.about(&path))?;
        let started = Instant::now();
        Ok(Self {
            slot,
            path,
            limits,
            stack,
            cutoff,
            started,
            looked: started,
            last: Sample::default(),
            peak: 0,
            idle: Duration::ZERO,
            idle_streak: Duration::ZERO,
            spoken: 0,
            has_spoken: false,
            stderr: Excerpt::default(),
            stopped_for: None,
            exit: None,
        })
    }

    pub fn has_ended(&self) -> bool {
        self.exit.is_some()
    }

    /// Waits up to `timeout` for the end, and stops the program if it is over its time or memory.
    pub fn watch(&mut self, timeout: Duration) -> Result<()> {
        if self.has_ended() {
            return Ok(());
        }
        let exit = self.slot.wait(timeout, &mut self.stderr);
        if let Some(exit) = exit.map_err(|error| error.about(&self.path))? {
            self.exit = Some((exit, self.started.elapsed()));
        } else if self.looked.elapsed() >= TICK {
            self.look();
        }
        Ok(())
    }

    fn look(&mut self) {
        let sample = self.slot.sample();
        let passed = std::mem::replace(&mut self.looked, Instant::now()).elapsed();
        // A program that has ended has no memory. On a busy machine, its exit may be reported late.
        let is_busy = sample.runnable || sample.cpu > self.last.cpu || sample.resident == 0;
        if std::mem::take(&mut self.has_spoken) || is_busy {
            self.idle_streak = Duration::ZERO;
        } else {
            self.idle += passed;
            self.idle_streak += passed;
        }
        self.peak = self.peak.max(sample.resident);
        if sample.resident > 0 {
            self.last = sample;
        }
        let Limits { time, memory, .. } = self.limits;
        if sample.resident > memory + OVERFLOW_ROOM {
            self.stop(Fault::Memory { limit: memory });
        } else if sample.cpu > self.cutoff {
            self.stop(Fault::Time { limit: time });
        }
    }

    /// Stops a program that has been on the clock too long, not counting `excused`.
    pub fn watch_clock(&mut self, excused: Duration) {
        let wall = self.started.elapsed();
        let (counted, limit) = (wall.saturating_sub(excused), self.limits.wall());
        let waits = self.idle.saturating_sub(excused) > counted / 4;
        if counted > limit * if waits { 1 } else { STARVED_WALLS } {
            self.stop(Fault::Waiting { wall });
        }
    }

    /// A program in a brisk dialogue is nearly always found waiting for a reply, yet is not idle.
    pub fn watch_speech(&mut self, bytes: u64) {
        self.has_spoken |= std::mem::replace(&mut self.spoken, bytes) < bytes;
        self.watch_output(bytes);
    }

    pub fn watch_output(&mut self, bytes: u64) {
        let limit = self.limits.output;
        if bytes > limit {
            self.stop(Fault::Output { limit });
        }
    }

    /// How long the program has been asleep or waiting without a break.
    pub fn idle_streak(&self) -> Duration {
        self.idle_streak
    }

    /// How long the program had been running at `moment`.
    pub fn age_at(&self, moment: Instant) -> Duration {
        moment.saturating_duration_since(self.started)
    }

    pub fn cpu(&self) -> Duration {
        self.last.cpu
    }

    /// Ends the program. The first reason given stands.
    pub fn stop(&mut self, fault: Fault) {
        if self.stopped_for.is_none() && !self.has_ended() {
            self.stopped_for = Some(fault);
            self.slot.kill();
        }
    }

    /// Sums up a program that has ended after printing `output` bytes.
    pub fn finish(mut self, output: u64) -> Result<Run> {
        let still_running = || Error::System(std::io::Error::other("it is still running"));
        let (exit, wall) = self.exit.ok_or_else(still_running)?;
        let usage = Usage {
            time: exit.cpu.max(self.last.cpu),
            wall,
            memory: exit.peak.max(self.peak),
        };
        let stderr = std::mem::take(&mut self.stderr);
        let said = stderr.text();
        let ending = Fault::of_ending(exit.status, &said, self.stack_was_full(&usage));
        // Printing a backtrace takes tens of MiB and some time, after the program has failed.
        let was_traced = matches!(ending, Some(Fault::Panic { .. }))
            && said.contains("\nstack backtrace:")
            && matches!(self.stopped_for, None | Some(Fault::Memory { .. }));
        let limits = self.limits;
        let fault = if ending == Some(Fault::StackOverflow) || was_traced {
            ending
        } else if usage.memory > limits.memory {
            let limit = limits.memory;
            Some(Fault::Memory { limit })
        } else if output > limits.output {
            let limit = limits.output;
            Some(Fault::Output { limit })
        } else if usage.time > limits.time {
            Some(Fault::Time { limit: limits.time })
        } else {
            self.stopped_for.take().or(ending)
        };
        Ok(Run {
            usage,
            fault,
            exit_code: exit.status.code(),
            stderr,
            idle: self.idle,
        })
    }

    /// A deep stack was seen, or the memory filled up and was not seen to be anything else.
    fn stack_was_full(&self, usage: &Usage) -> bool {
        let (
            size,
            Sample {
                stack, resident, ..
            },
        ) = (self.stack, self.last);
        stack > size / 2 || (usage.memory > size / 10 * 9 && resident < stack + size / 2)
    }
}

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        if !self.has_ended() {
            self.slot.kill();
            while let Ok(None) = self.slot.wait(TICK, &mut self.stderr) {}
        }
    }
}
