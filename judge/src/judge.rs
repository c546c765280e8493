//! Judges one case.

use std::path::Path;

use cpw_compare::Finding;

use crate::clean::cleaned;
use crate::compare::examine;
use crate::jury::CaseFiles;
use crate::runner::{fresh_file, size};
use crate::verdict::Ruling;
use crate::{
    Cancelled, Case, Error, Excerpt, Fault, Judgement, MIB, Program, Result, Rules, Run, Runner,
    Verdict,
};

impl Runner {
    /// Runs `program` on `case` and gives the verdict.
    ///
    /// A checker or an interactor is asked even if the case has no answer, and gets an empty one.
    /// If a checker cannot do with that, and says so by its exit code, the verdict is [`Verdict::Ran`].
    pub fn judge(
        &mut self,
        program: &Program,
        case: &Case,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        let mut judgement = self.judge_passes(program, case, rules, cancelled)?;
        if judgement.verdict != Verdict::Accepted {
            self.check_room()?;
        } else if !rules.keeps_evidence {
            (judgement.stderr, judgement.dialogue) = Default::default();
        }
        Ok(judgement)
    }

    pub(crate) fn judge_once(
        &mut self,
        program: &Program,
        case: &Case,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        let [spare_input, spare_answer] = ["runner-input", "runner-answer"].map(|n| self.file(n));
        let has_jury = rules.checker.is_some() || rules.interactor.is_some();
        let output = self.output();
        let files = CaseFiles {
            input: cleaned(&case.input, &spare_input)?,
            output: &output,
            answer: match &case.answer {
                Some(answer) if has_jury || rules.comparison.exact_end => {
                    cleaned(answer, &spare_answer)?
                }
                Some(answer) => answer,
                None => fresh_file(&spare_answer).map(|_| &spare_answer)?,
            },
            has_answer: case.answer.is_some(),
        };
        if let Some(interactor) = &rules.interactor {
            return self.judge_dialogue(program, interactor, files, rules, cancelled);
        }
        let ample = 2 * size(files.answer);
        let mut rules = rules.clone();
        rules.limits.output = rules.limits.output.max(ample);
        let mut run = self.solve(program, files.input, &output, &rules, cancelled)?;
        // A loop that prints short lines for ever runs out of time long before the output limit.
        let limit = ample + MIB;
        if run.fault.as_ref().map(Fault::verdict) == Some(Verdict::TimeLimit)
            && files.has_answer
            && size(&output) > limit
        {
            run.fault = Some(Fault::Output { limit });
        }
        let mut judgement = self.assess(program, run, files, &rules, cancelled)?;
        if judgement.verdict != Verdict::Accepted && output.exists() {
            judgement.output = Excerpt::of_file(&output).map_err(Error::reading(&output))?;
        }
        Ok(judgement)
    }

    /// The file with all that the solution printed on the last case judged, or that a testlib
    /// interactor wrote. It is missing if the solution did not write the file that its problem names.
    pub fn output(&self) -> std::path::PathBuf {
        self.file("runner-output")
    }

    fn assess(
        &mut self,
        program: &Program,
        run: Run,
        files: CaseFiles,
        rules: &Rules,
        cancelled: Cancelled,
    ) -> Result<Judgement> {
        let unwritten = |_: &&String| !Path::exists(files.output);
        let mut difference = None;
        let ruling = if let Some(fault) = &run.fault {
            Ruling::new(fault.verdict(), fault.explained(program, &rules.limits))
        } else if let Some(name) = rules.output_file.as_ref().filter(unwritten) {
            Ruling::new(Verdict::WrongAnswer, format!("did not write {name}"))
        } else if let Some(checker) = &rules.checker {
            self.check(checker, files, rules, cancelled)?
        } else if !files.has_answer {
            Ruling::new(Verdict::Ran, "no expected output")
        } else if rules.any_answer {
            Ruling::new(Verdict::Ran, "several answers are right")
        } else {
            match examine(&rules.comparison, files.answer, files.output, cancelled)? {
                Finding::Same => Ruling::new(Verdict::Accepted, ""),
                Finding::Doubtful(doubt) => Ruling::new(Verdict::Accepted, doubt),
                Finding::Differs(at) => {
                    let reason = at.to_string();
                    difference = Some(at);
                    Ruling::new(Verdict::WrongAnswer, reason)
                }
            }
        };
        Ok(Judgement {
            difference: difference.map(Box::new),
            ..Judgement::new(ruling, run)
        })
    }
}
