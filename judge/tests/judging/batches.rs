//! Many cases at once.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cpw_judge::{Batch, Result};

use super::*;

fn verdicts(steps: &[&str], cases: &[Case], rules: &Rules, jobs: usize) -> Result<Vec<Verdict>> {
    let batch = Batch {
        program: &puppet(steps),
        cases,
        rules: &|_| rules,
        jobs: jobs.try_into().unwrap(),
    };
    let told = AtomicUsize::new(0);
    let judgements = batch.judge(&|| _ = told.fetch_add(1, Relaxed), &|| false)?;
    assert_eq!(told.into_inner(), cases.len());
    Ok(judgements
        .iter()
        .map(|judgement| judgement.verdict)
        .collect())
}

#[test]
fn judgements_come_in_the_order_of_the_cases() {
    let folder = Folder::new();
    let case = |n: usize| folder.case(&n.to_string(), &(n % 3).to_string(), Some("0"));
    let cases: Vec<_> = (0..30).map(case).collect();
    let expected = [
        Verdict::Accepted,
        Verdict::WrongAnswer,
        Verdict::WrongAnswer,
    ]
    .repeat(10);
    assert_eq!(
        verdicts(&["echo"], &cases, &Rules::default(), 4).unwrap(),
        expected
    );
}

#[test]
fn a_case_that_cannot_be_read_is_the_error_and_not_the_cancelling_of_the_rest() {
    let folder = Folder::new();
    let cases = ["a", "b", "c"].map(|name| folder.case(name, "", Some("")));
    fs::write(&cases[2].input, b"\xff\xfe1\0").unwrap();
    let error = verdicts(&["spin"], &cases, &limits(60_000, 256), 3).unwrap_err();
    assert!(
        error.to_string().contains("c.in is saved as UTF-16"),
        "{error}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_case_over_its_limit_is_run_again_alone() {
    let first_run_takes = |millis: u32, jobs| {
        let folder = Folder::new();
        let cases = ["a", "b"].map(|name| folder.case(name, "", Some("")));
        let step = format!("once:burn:{millis}@{}", folder.path("mark").display());
        let verdicts = verdicts(&[&step], &cases, &limits(400, 256), jobs).unwrap();
        verdicts
            .iter()
            .filter(|&&verdict| verdict == Verdict::TimeLimit)
            .count()
    };
    assert_eq!(first_run_takes(450, 2), 0);
    assert_eq!(first_run_takes(450, 1), 1, "it was alone already");
    assert_eq!(first_run_takes(9000, 2), 0);
}

#[test]
fn a_program_that_is_simply_slow_is_run_again_only_once() {
    let folder = Folder::new();
    let cases = ["a", "b", "c"].map(|name| folder.case(name, "", Some("")));
    let step = format!("tally:{}", folder.path("runs").display());
    let verdicts = verdicts(&[&step, "spin"], &cases, &limits(200, 256), 2).unwrap();
    assert_eq!(verdicts, [Verdict::TimeLimit; 3]);
    assert_eq!(fs::read(folder.path("runs")).unwrap().len(), 4);
}
