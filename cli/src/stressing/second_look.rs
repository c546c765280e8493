//! A counter-example that another build of the solution explains, or overturns.

use anyhow::Result;
use cpw_judge::stress::{CounterExample, Stress};
use cpw_judge::{Cancelled, Case, Judgement, Program, Rules, Runner, Verdict};

use crate::workspace::{Name, Workspace};
use crate::{files, rebuilds};

/// Adds to the reason of `example`, on which the usual build of `name` fails. If only that build is
/// too slow, gives the judge's build instead.
pub fn take(
    workspace: &Workspace,
    name: &Name,
    stress: &Stress,
    example: &mut CounterExample,
    cancelled: Cancelled,
) -> Result<Option<Program>> {
    let (mut rules, mut remark) = (stress.rules.clone(), None);
    if rebuilds::was_busy(&example.judgement) {
        remark = Some("with overflow checks, which the judge's build lacks".to_owned());
        if let Some(program) = rebuilds::without_checks(workspace, name, cancelled)? {
            if judge(&program, example, &rules, cancelled)?.verdict != Verdict::TimeLimit {
                return Ok(Some(program));
            }
            remark = Some("as the judge builds it".to_owned());
        }
    } else if rebuilds::panicked_elsewhere(workspace, name, &example.judgement) {
        rules.limits = rules.limits.for_helper();
        let stderr_of = |program: &_| Ok(judge(program, example, &rules, cancelled)?.stderr.text());
        remark = rebuilds::caller(workspace, name, stderr_of, cancelled)?;
    }
    let reason = &mut example.judgement.reason;
    reason.extend(remark.map(|remark| format!("\n{remark}")));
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
