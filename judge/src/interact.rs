//! Runs a solution against an interactor, and decides which of the two is to blame.
//!
//! When one fails, the other often fails in turn, and which of them ends first is a race. So the
//! interactor is never told that a failed solution has gone: what it rules without knowing stands.

use std::io::PipeWriter;
use std::time::{Duration, Instant};

use crate::guard::{Guard, TICK};
use crate::jury::{CaseFiles, Reply};
use crate::relay::{Line, Traffic};
use crate::runner::fresh_file;
use crate::system::Launch;
use crate::verdict::Ruling;
use crate::{
    Cancelled, Error, Fault, Judgement, Jury, Limits, Program, Protocol, Result, Rules, Run,
    Runner, Speaker, Verdict,
};

/// Silence on both sides is a deadlock after the time limit, but never sooner than this.
const LEAST_SILENCE: Duration = Duration::from_secs(1);
/// An interactor that has been idle this long is waiting for more, and has no ruling to give.
const SETTLED: Duration = Duration::from_millis(100);

/// Both programs, running.
struct Interaction<'a> {
    solution: Guard<'a>,
    interactor: Guard<'a>,
    /// Keeps the interactor's input from ending.
    hold: PipeWriter,
    line: &'a Line,
    cancelled: Cancelled<'a>,
}

struct Ending {
    solution: Run,
    /// `None` when the solution failed and the interactor had not ruled.
    interactor: Option<Run>,
    /// What to do about a deadlock, if it came to one.
    advice: Option<&'static str>,
}

impl Runner {
    pub(crate) fn judge_dialogue(
        &mut self,
        program: &Program,
        jury: &Jury,
        files: CaseFiles,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        fresh_file(files.output)?;
        let mut line = Line::new();
        let (solution, interactor) = (
            rules.command_for(program),
            jury.command_for(files, rules, self),
        );
        let interaction = self.start_both(&solution, &interactor, rules, &mut line, cancelled)?;
        let ending = interaction.watch(jury, &rules.limits)?;
        let dialogue = line.hang_up();

        let ruling = ending.interactor.as_ref();
        let mut ruling = ruling.map(|run| jury.ruling("interactor", run, None, rules, self));
        // Partial credit holds only if the solution then ends well.
        let is_objection =
            |ruling: &mut Ruling| ruling.verdict != Verdict::Accepted && ruling.score.is_none();
        let checker = rules.checker.as_ref();
        let checker = checker.filter(|_| jury.protocol == Protocol::Testlib);
        let ruling = if let Some(advice) = ending.advice {
            Ruling::new(
                Verdict::TimeLimit,
                format!("both sides are waiting: {advice}"),
            )
        } else if let Some(ruling) = ruling.take_if(is_objection) {
            ruling
        } else if let Some(fault) = &ending.solution.fault {
            Ruling::new(fault.verdict(), fault.explained(program, &rules.limits))
        } else if let Some(checker) = checker {
            let checked = self.check(checker, files, rules, cancelled)?;
            let partial = ruling.filter(|ruling| ruling.verdict != Verdict::Accepted);
            (partial.filter(|_| checked.verdict == Verdict::Accepted)).unwrap_or(checked)
        } else {
            ruling.unwrap_or_else(|| Ruling::new(Verdict::Accepted, ""))
        };
        let mut judgement = Judgement::new(ruling, ending.solution);
        judgement.dialogue = dialogue;
        Ok(judgement)
    }

    fn start_both<'a>(
        &'a mut self,
        solution: &'a Program,
        interactor: &'a Program,
        rules: &Rules,
        line: &'a mut Line,
        cancelled: Cancelled<'a>,
    ) -> Result<Interaction<'a>> {
        let questions = line.connect(Speaker::Solution).map_err(Error::System)?;
        let replies = line.connect(Speaker::Interactor).map_err(Error::System)?;
        let (limits, roomy) = (rules.limits, rules.jury_limits());
        let folder = rules
            .working_files
            .as_ref()
            .map(|_| self.fill_working_folder(rules));
        let folder = folder.transpose()?;
        let interactor = Launch {
            program: interactor,
            folder: None,
            stdin: questions.listener_stdin,
            stdout: replies.speaker_stdout,
            limits: roomy,
        };
        let solution = Launch {
            program: solution,
            folder: folder.as_deref(),
            stdin: replies.listener_stdin,
            stdout: questions.speaker_stdout,
            limits,
        };
        Ok(Interaction {
            interactor: Guard::start(&mut self.interactor_slot, interactor, roomy.time)?,
            solution: Guard::start(&mut self.slot, solution, limits.time.mul_f64(self.overrun))?,
            hold: questions.hold,
            line,
            cancelled,
        })
    }
}

impl Interaction<'_> {
    /// Watches both programs until the case is settled.
    fn watch(self, jury: &Jury, limits: &Limits) -> Result<Ending> {
        let Self {
            mut solution,
            mut interactor,
            hold,
            line,
            cancelled,
        } = self;
        let go_on = || (!cancelled()).then_some(()).ok_or(Error::Cancelled);
        let printed = || line.traffic().solution_bytes;
        let mut advice = None;
        while !solution.has_ended() && !interactor.has_ended() {
            go_on()?;
            solution.watch(TICK)?;
            interactor.watch(Duration::ZERO)?;
            solution.watch_speech(printed());
            let silence = line.traffic().last_heard.elapsed();
            let wall = silence.min(solution.idle_streak().min(interactor.idle_streak()));
            if wall > limits.time.max(LEAST_SILENCE) {
                advice.get_or_insert(deadlock_advice(&line.traffic()));
                solution.stop(Fault::Waiting { wall });
            }
            // Time that the interactor spends thinking, or relaying takes, is not the solution's.
            solution.watch_clock(4 * interactor.cpu() + limits.time);
        }

        let first_end = Instant::now();
        if interactor.has_ended() {
            drop(hold);
            let interactor = interactor.finish(0)?;
            if !matches!(jury.reply(&interactor), Reply::Accepts | Reply::Points(_)) {
                let wall = Duration::ZERO;
                solution.stop(Fault::Waiting { wall });
            }
            while !solution.has_ended() {
                go_on()?;
                solution.watch(TICK)?;
                solution.watch_output(printed());
                solution.watch_clock(solution.age_at(first_end));
            }
            return Ok(Ending {
                solution: solution.finish(printed())?,
                interactor: Some(interactor),
                advice,
            });
        }

        let solution = solution.finish(printed())?;
        let hold = solution.fault.is_some().then_some(hold);
        let is_settled = |interactor: &Guard| {
            let silence = line.traffic().last_heard.elapsed();
            hold.is_some() && silence.min(interactor.idle_streak()) > SETTLED
        };
        while !interactor.has_ended() && !is_settled(&interactor) {
            go_on()?;
            interactor.watch(TICK)?;
            interactor.watch_clock(interactor.age_at(first_end));
        }
        let interactor = interactor.has_ended().then(|| interactor.finish(0));
        Ok(Ending {
            solution,
            interactor: interactor.transpose()?,
            advice,
        })
    }
}

fn deadlock_advice(traffic: &Traffic) -> &'static str {
    if traffic.undelivered > 0 {
        "the pipe between them is full; read the replies before asking more"
    } else if traffic.dialogue.solution_left_line_open() {
        "end the line with a newline, then flush"
    } else {
        "is a flush missing after the solution prints?"
    }
}
