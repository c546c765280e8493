//! A counter-example that another build of the solution explains, or overturns.

use anyhow::Result;
use cpw_judge::stress::{CounterExample, Stress};
use cpw_judge::{Cancelled, Case, Judgement, Limits, Program, Rules, Runner, Verdict};

use crate::diagnosis::{self, Source};
use crate::files;

/// Adds to the reason of `example`, on which the usual build of `source` fails. If only that build
/// is too slow, gives the judge's build instead.
pub fn explain(
    source: Source,
    stress: &Stress,
    example: &mut CounterExample,
    cancelled: Cancelled,
) -> Result<Option<Program>> {
    let rerun = |program: &Program, limits: Limits| {
        let rules = Rules {
            limits,
            ..stress.rules.clone()
        };
        judge(program, example, &rules, cancelled)
    };
    let (limits, mut remarks) = (stress.rules.limits, Vec::new());
    if diagnosis::may_be_overflow_checks(&example.judgement) {
        remarks.push(
            match diagnosis::without_overflow_checks(source, cancelled)? {
                Some(program) if rerun(&program, limits)?.verdict != Verdict::TimeLimit => {
                    return Ok(Some(program));
                }
                Some(_) => "as the judge builds it".to_owned(),
                None => "with overflow checks, which the judge's build lacks".to_owned(),
            },
        );
    }
    if let Some(fault) = &example.judgement.fault {
        let stderr_of = |program: &Program, limits| Ok(rerun(program, limits)?.stderr.text());
        remarks.extend(source.place(fault, limits, &stderr_of, cancelled));
    }
    let reason = &mut example.judgement.reason;
    reason.extend(remarks.iter().map(|remark| format!("\n{remark}")));
    Ok(None)
}

fn judge(
    program: &Program,
    example: &CounterExample,
    rules: &Rules,
    cancelled: Cancelled,
) -> Result<Judgement> {
    let mut runner = Runner::new()?;
    let saved = |name, text: &Vec<u8>| {
        let file = runner.file(name);
        files::replace(&file, text).map(|()| file)
    };
    let answer = example.expected.as_ref().map(|text| saved("answer", text));
    let case = Case {
        name: String::new(),
        input: saved("input", &example.input)?,
        answer: answer.transpose()?,
    };
    Ok(runner.judge(program, &case, rules, cancelled)?)
}
