//! Checkers and interactors.

use cpw_judge::Verdict::*;
use cpw_judge::{Jury, Protocol, Speaker};

use super::*;

fn jury(protocol: Protocol, steps: &[&str]) -> Option<Jury> {
    let program = puppet(steps).arg("--");
    Some(Jury { program, protocol })
}

fn checked_by(protocol: Protocol, steps: &[&str]) -> Rules {
    Rules {
        checker: jury(protocol, steps),
        ..Rules::default()
    }
}

fn talking_to(steps: &[&str]) -> Rules {
    Rules {
        interactor: jury(Protocol::Testlib, steps),
        ..limits(500, 64)
    }
}

#[test]
fn exit_codes_follow_the_protocol() {
    for (protocol, codes, verdict) in [
        (Protocol::Testlib, &[0][..], Accepted),
        (Protocol::Testlib, &[1, 2, 4, 7, 8], WrongAnswer),
        (Protocol::Testlib, &[3, 5, 42, 43, 101], JuryFailed),
        (Protocol::Kattis, &[42], Accepted),
        (Protocol::Kattis, &[43], WrongAnswer),
        (Protocol::Kattis, &[0, 1, 3], JuryFailed),
    ] {
        for code in codes {
            let step = format!("exit:{code}");
            let checked = judge(&["say:anything"], &checked_by(protocol, &[&step]));
            let rules = Rules {
                interactor: jury(protocol, &[&step]),
                ..Rules::default()
            };
            let verdicts = [checked.verdict, judge(&[], &rules).verdict];
            assert_eq!(verdicts, [verdict; 2], "{protocol:?} {code}");
        }
    }
}

#[test]
fn a_checker_gets_clean_files_in_its_protocols_order() {
    let said = |protocol, steps: &[&str]| {
        judge_on(
            &["say:output"],
            "input\r\n",
            Some("\u{feff}answer"),
            &checked_by(protocol, steps),
        )
        .reason
    };
    let testlib = ["show-file:0", "show-file:1", "show-file:2", "exit:1"];
    assert_eq!(said(Protocol::Testlib, &testlib), "input\noutput\nanswer");
    let kattis = ["show-file:0", "show-file:1", "show-stdin", "exit:43"];
    assert_eq!(said(Protocol::Kattis, &kattis), "input\nanswer\noutput");
    assert_eq!(
        said(
            Protocol::Kattis,
            &["warn:noise", "feedback:too long", "exit:43"]
        ),
        "too long"
    );
}

#[test]
fn a_checker_that_breaks_takes_the_blame() {
    for (steps, reason) in [
        (&["panic:oops"][..], "the checker broke: panicked at"),
        (&["stray"], "access"),
        (
            &["warn:Traceback (most recent call last):", "exit:1"],
            "Traceback",
        ),
        (&["exit:42"], "`kattis`"),
    ] {
        assert_is(
            &judge(&["say:ok"], &checked_by(Protocol::Testlib, steps)),
            JuryFailed,
            reason,
        );
    }
    let content = checked_by(Protocol::Testlib, &[]);
    assert_is(&judge(&["panic:mine"], &content), RuntimeError, "mine");
}

#[test]
fn a_checker_decides_a_case_with_no_answer_if_it_can() {
    let verdict = |steps| judge_on(&[], "", None, &checked_by(Protocol::Testlib, steps)).verdict;
    assert_eq!(verdict(&[]), Accepted);
    assert_eq!(verdict(&["exit:1"]), WrongAnswer);
    assert_eq!(verdict(&["need-answer"]), Ran);
    assert_eq!(verdict(&["stray"]), JuryFailed);
    assert_eq!(verdict(&["exit:139"]), JuryFailed);
}

#[test]
fn a_failed_interaction_shows_its_dialogue() {
    let rules = talking_to(&["say:10", "hear:? 5", "say:<", "hear:! 3"]);
    assert_is(
        &judge(&["hear:10", "say:? 5", "hear:<", "say:! 3"], &rules),
        Accepted,
        "",
    );
    let wrong = judge(&["hear:10", "say:? 5", "hear:<", "say:! 4"], &rules);
    assert_is(&wrong, WrongAnswer, "wanted ! 3");
    let remarks = wrong.dialogue.remarks();
    let remarks: Vec<_> = remarks
        .map(|r| (r.speaker == Speaker::Solution, r.text()))
        .collect();
    let expected = [(false, "10"), (true, "? 5"), (false, "<"), (true, "! 4")];
    assert_eq!(
        remarks,
        expected.map(|(asks, text)| (asks, text.to_owned()))
    );
}

#[test]
fn a_long_dialogue_keeps_its_two_ends() {
    let rules = Rules {
        limits: Limits::default(),
        ..talking_to(&["parrot", "exit:1"])
    };
    let wrong = judge(&["ask:500"], &rules);
    let numbers: Vec<_> = wrong
        .dialogue
        .remarks()
        .map(|remark| remark.number)
        .collect();
    assert_eq!(numbers, Vec::from_iter((1..=6).chain(987..=1000)));
    assert_eq!(wrong.dialogue.remarks().last().unwrap().text(), "499");
}

#[test]
fn the_clock_spares_a_dialogue_that_goes_on() {
    let slow = Rules {
        limits: limits(100, 64).limits,
        ..talking_to(&["parrot:2"])
    };
    assert_is(&judge(&["ask:700"], &slow), Accepted, "");
}

#[test]
fn whoever_fails_first_is_blamed() {
    for _ in 0..10 {
        // Each solution fails, and so does each interactor, once the other has left.
        let rejected = judge(&["say:bad", "hear:more"], &talking_to(&["hear:good"]));
        assert_is(&rejected, WrongAnswer, "wanted good");
        assert_is(
            &judge(&["panic:early"], &talking_to(&["hear:good"])),
            RuntimeError,
            "early",
        );
        assert_is(
            &judge(&["hear:10"], &talking_to(&["panic:oops"])),
            JuryFailed,
            "oops",
        );
    }
}

#[test]
fn a_rejection_stands_though_the_solution_dies_of_it_first() {
    let lingering = talking_to(&["hear:bad", "say:-1", "fill:60", "warn:no", "exit:1"]);
    let judgement = judge(&["say:bad", "hear:yes"], &lingering);
    assert_is(&judgement, WrongAnswer, "no");
}

#[test]
fn a_solution_must_still_end_well_after_it_is_accepted() {
    let rules = talking_to(&["hear:done"]);
    assert_is(
        &judge(&["say:done", "echo", "exit:9"], &rules),
        RuntimeError,
        "code 9",
    );
    assert_is(
        &judge(&["say:done", "spin"], &rules),
        TimeLimit,
        "used more",
    );
    assert_is(&judge(&["say:done", "flood"], &rules), OutputLimit, "");
}

#[test]
fn a_rejected_solution_is_not_waited_for() {
    assert_is(
        &judge(&["say:bad", "spin"], &talking_to(&["hear:good"])),
        WrongAnswer,
        "",
    );
}

#[test]
fn limits_hold_in_a_dialogue() {
    let rules = talking_to(&["parrot"]);
    assert_is(&judge(&["spin"], &rules), TimeLimit, "used more");
    assert_is(
        &judge(
            &["hoard"],
            &Rules {
                limits: limits(9000, 32).limits,
                ..rules
            },
        ),
        MemoryLimit,
        "",
    );
}

#[test]
fn two_that_wait_for_each_other_suggest_a_flush() {
    let rules = talking_to(&["hear:? 5", "say:<"]);
    assert_is(
        &judge(&["mumble:? 5", "hear:<"], &rules),
        TimeLimit,
        "is a flush missing",
    );
    assert_is(
        &judge(&["mumble:? 5", "flush", "hear:<"], &rules),
        TimeLimit,
        "newline",
    );
    let deaf = judge(&["flood"], &talking_to(&["parrot"]));
    assert_is(&deaf, TimeLimit, "the pipe between them is full");
}

#[test]
fn a_checker_reads_what_the_interactor_wrote() {
    let rules = Rules {
        checker: jury(Protocol::Testlib, &["show-file:1", "exit:1"]),
        ..talking_to(&["report:17 queries"])
    };
    assert_is(&judge(&[], &rules), WrongAnswer, "17 queries");
}
