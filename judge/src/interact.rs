//! Runs a solution against an interactor, and decides which of the two is to blame.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::guard::{Guard, TICK};
use crate::jury::Papers;
use crate::runner::fresh_file;
use crate::system::{self, Launch, Stream};
use crate::{
    Cancelled, Dialogue, Error, Fault, Judgement, Jury, Limits, Program, Protocol, Result, Rules,
    Run, Runner, Speaker, Verdict,
};

/// Silence on both sides is a deadlock after the time limit, but never sooner than this.
const LEAST_SILENCE: Duration = Duration::from_secs(1);
/// How long to wait for the last words of programs that have ended.
const LAST_WORDS: Duration = Duration::from_millis(500);

/// What the two relays have seen.
struct Traffic {
    dialogue: Dialogue,
    last_heard: Instant,
    solution_bytes: u64,
    /// Noted before the other side can learn of it, so that a cause comes before its effect.
    first_to_leave: Option<Speaker>,
}

#[derive(Clone)]
struct Line(Arc<Mutex<Traffic>>);

struct Meeting {
    solution: Run,
    /// `None` when the solution failed first, which settles the case.
    interactor: Option<Run>,
    is_deadlocked: bool,
}

impl Runner {
    pub(crate) fn judge_dialogue(
        &mut self,
        program: &Program,
        interactor: &Jury,
        papers: Papers,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        fresh_file(papers.output)?;
        let line = Line::new();
        let meeting = self.meet(program, interactor, papers, &rules.limits, &line, cancelled)?;
        let dialogue = std::mem::take(&mut line.traffic().dialogue);
        let ruling = meeting.interactor.as_ref();
        let ruling = ruling.map(|run| interactor.ruling("interactor", run, None, self));
        let checker = rules.checker.as_ref();
        let checker = checker.filter(|_| interactor.protocol == Protocol::Testlib);
        let (verdict, reason) = match (ruling, &meeting.solution.fault, checker) {
            _ if meeting.is_deadlocked => (Verdict::TimeLimit, deadlock_advice(&dialogue)),
            (Some(ruling), ..) if ruling.0 != Verdict::Accepted => ruling,
            (_, Some(fault), _) => (fault.verdict(), fault.to_string()),
            (_, None, Some(checker)) => self.check(checker, papers, &rules.limits, cancelled)?,
            (_, None, None) => (Verdict::Accepted, String::new()),
        };
        let mut judgement = Judgement::new(verdict, reason, meeting.solution);
        if verdict != Verdict::Accepted {
            judgement.dialogue = dialogue;
        }
        Ok(judgement)
    }

    fn meet(
        &mut self,
        program: &Program,
        jury: &Jury,
        papers: Papers,
        limits: &Limits,
        line: &Line,
        cancelled: Cancelled,
    ) -> Result<Meeting> {
        let interactor = jury.summon(papers, self)?;
        let (solution_out, interactor_in, asking) = line.relay(Speaker::Solution)?;
        let (interactor_out, solution_in, replying) = line.relay(Speaker::Interactor)?;
        let launch = |program, stdin, stdout, limits| Launch {
            program,
            folder: None,
            stdin,
            stdout,
            limits,
        };
        let roomy = limits.for_helper();
        let interactor = launch(&interactor, interactor_in, interactor_out, roomy);
        let solution = launch(program, solution_in, solution_out, *limits);
        let interactor = Guard::start(&mut self.interactor_slot, interactor, roomy.time)?;
        let solution = Guard::start(&mut self.slot, solution, limits.time.mul_f64(self.overrun))?;
        let meeting = chair(solution, interactor, jury, limits, line, cancelled)?;
        // Not joined: a process that slipped out of its tree could hold a pipe open for ever.
        let deadline = Instant::now() + LAST_WORDS;
        while !(asking.is_finished() && replying.is_finished()) && Instant::now() < deadline {
            thread::sleep(Duration::from_micros(50));
        }
        Ok(meeting)
    }
}

/// Watches both programs until the case is settled.
fn chair(
    mut solution: Guard,
    mut interactor: Guard,
    jury: &Jury,
    limits: &Limits,
    line: &Line,
    cancelled: Cancelled,
) -> Result<Meeting> {
    let go_on = || (!cancelled()).then_some(()).ok_or(Error::Cancelled);
    let printed = || line.traffic().solution_bytes;
    let mut is_deadlocked = false;
    while !solution.has_ended() && !interactor.has_ended() {
        go_on()?;
        solution.watch(TICK)?;
        interactor.watch(Duration::ZERO)?;
        solution.watch_output(printed());
        let silence = line.traffic().last_heard.elapsed();
        let wall = silence.min(solution.idle_streak().min(interactor.idle_streak()));
        if wall > limits.time.max(LEAST_SILENCE) {
            is_deadlocked = true;
            solution.stop(Fault::Waiting { wall });
        }
        // Time that the interactor spends thinking, or relaying takes, is not the solution's.
        solution.watch_clock(4 * interactor.cpu() + limits.time);
    }
    let interactor_left_first = || line.traffic().first_to_leave == Some(Speaker::Interactor);
    let see_out = |guard: &mut Guard| {
        while !guard.has_ended() {
            go_on()?;
            guard.watch(TICK)?;
            guard.watch_clock(guard.age_at(line.traffic().last_heard));
        }
        Ok(())
    };
    if interactor_left_first() && !is_deadlocked {
        see_out(&mut interactor)?;
        let interactor = interactor.finish(0)?;
        if jury.accepts(&interactor) != Some(true) {
            let wall = Duration::ZERO;
            solution.stop(Fault::Waiting { wall });
        }
        while !solution.has_ended() {
            go_on()?;
            solution.watch(TICK)?;
            solution.watch_output(printed());
            solution.watch_clock(4 * interactor.usage.time);
        }
        return Ok(Meeting {
            solution: solution.finish(printed())?,
            interactor: Some(interactor),
            is_deadlocked,
        });
    }
    see_out(&mut solution)?;
    let solution = solution.finish(printed())?;
    let interactor = match solution.fault {
        Some(_) => None,
        None => Some(see_out(&mut interactor).and_then(|()| interactor.finish(0))?),
    };
    Ok(Meeting {
        solution,
        interactor,
        is_deadlocked,
    })
}

fn deadlock_advice(dialogue: &Dialogue) -> String {
    let advice = if dialogue.solution_left_line_open() {
        "end the line with a newline, then flush"
    } else {
        "is a flush missing after the solution prints?"
    };
    format!("both sides are waiting: {advice}")
}

impl Line {
    fn new() -> Self {
        Self(Arc::new(Mutex::new(Traffic {
            dialogue: Dialogue::default(),
            last_heard: Instant::now(),
            solution_bytes: 0,
            first_to_leave: None,
        })))
    }

    fn traffic(&self) -> MutexGuard<'_, Traffic> {
        self.0.lock().expect("relays do not panic")
    }

    /// Starts passing on what `speaker` says. Gives its stdout and the listener's stdin.
    fn relay(&self, speaker: Speaker) -> Result<(Stream, Stream, JoinHandle<()>)> {
        let (source, stdout) = system::pipe().map_err(Error::System)?;
        let (stdin, sink) = system::pipe().map_err(Error::System)?;
        let line = self.clone();
        let relay = thread::Builder::new().spawn(move || line.pass_on(speaker, source, sink));
        Ok((stdout.into(), stdin.into(), relay.map_err(Error::System)?))
    }

    fn pass_on(&self, speaker: Speaker, mut source: PipeReader, mut sink: PipeWriter) {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let bytes = match source.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => break,
                Ok(length) => &buffer[..length],
            };
            let mut traffic = self.traffic();
            traffic.dialogue.record(speaker, bytes);
            traffic.last_heard = Instant::now();
            if speaker == Speaker::Solution {
                traffic.solution_bytes += bytes.len() as u64;
            }
            drop(traffic);
            // A listener that has left is no fault of the speaker, who is still heard out.
            let _ = sink.write_all(bytes);
        }
        self.traffic().first_to_leave.get_or_insert(speaker);
    }
}
