//! A Kattis validator may have the solution run again, on an input that it writes.

use std::fs;

use crate::jury::FEEDBACK_FOLDER;
use crate::{
    Cancelled, Case, Error, Judgement, Program, Protocol, Result, Rules, Runner, Usage, Verdict,
};

/// Stops a validator that would never be satisfied.
const USUAL_PASSES: u32 = 100;

impl Runner {
    /// The judgement of the last pass, with the most that any pass used.
    pub(crate) fn judge_passes(
        &mut self,
        program: &Program,
        case: &Case,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        let mut juries = rules.checker.iter().chain(&rules.interactor);
        if juries.all(|jury| jury.protocol != Protocol::Kattis) {
            return self.judge_once(program, case, rules, cancelled);
        }
        // The folder lasts for all the passes, so that the validator can keep notes in it.
        let request = self.fresh_folder(FEEDBACK_FOLDER)?.join("nextpass.in");
        let allowed = rules.passes.unwrap_or(USUAL_PASSES);
        let (mut case, mut most, mut pass) = (case.clone(), Usage::default(), 1);
        loop {
            let mut judgement = self.judge_once(program, &case, rules, cancelled)?;
            most = Usage {
                time: most.time.max(judgement.usage.time),
                wall: most.wall.max(judgement.usage.wall),
                memory: most.memory.max(judgement.usage.memory),
            };
            judgement.usage = most;
            let objection = match (judgement.verdict, request.is_file()) {
                (Verdict::Accepted, true) if pass < allowed => {
                    case.input = self.file("runner-next-input");
                    fs::rename(&request, &case.input).map_err(Error::reading(&request))?;
                    pass += 1;
                    continue;
                }
                (Verdict::Accepted, true) => Some(format!("asks for more than {allowed} passes")),
                (Verdict::WrongAnswer, true) => Some("rejects, yet wrote nextpass.in".to_owned()),
                _ => None,
            };
            if let Some(objection) = objection {
                judgement.verdict = Verdict::JuryFailed;
                judgement.reason = format!("the validator broke: it {objection}");
            } else if pass > 1 && judgement.verdict != Verdict::Accepted {
                judgement.reason.insert_str(0, &format!("pass {pass}: "));
            }
            return Ok(judgement);
        }
    }
}
