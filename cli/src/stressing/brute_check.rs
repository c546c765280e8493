//! Tries the brute force on the problem's own cases, since it is as new as the solution and as
//! likely to be the one that is wrong.

use std::fs;
use std::path::Path;
use std::time::Duration;

use cpw_judge::stress::Stress;
use cpw_judge::{Cancelled, Case, CaseFolder, Runner, Verdict};

/// A brute force is made for small inputs only.
const CASES: usize = 5;
const BYTES: u64 = 1000;
const TIME: Duration = Duration::from_millis(200);

/// A small case that the solution passes and the brute force answers wrongly.
pub fn case_against_brute(stress: &Stress, folder: &Path, cancelled: Cancelled) -> Option<Case> {
    let brute = stress.brute.as_ref()?;
    let size = |case: &Case| fs::metadata(&case.input).map_or(u64::MAX, |file| file.len());
    let mut cases = CaseFolder::read(folder).ok()?.cases;
    cases.retain(|case| case.answer.is_some() && size(case) <= BYTES);
    cases.sort_by_cached_key(size);

    let (mut runner, mut rules) = (Runner::new().ok()?, stress.rules.clone());
    rules.limits.time = TIME;
    let mut verdict = |program, case: &Case| {
        let judgement = runner.judge(program, case, &rules, cancelled);
        judgement.ok().map(|judgement| judgement.verdict)
    };
    for case in cases.into_iter().take(CASES) {
        match verdict(brute, &case)? {
            Verdict::WrongAnswer if verdict(&stress.solution, &case)? == Verdict::Accepted => {
                return Some(case);
            }
            Verdict::TimeLimit => break,
            _ => {}
        }
    }
    None
}
