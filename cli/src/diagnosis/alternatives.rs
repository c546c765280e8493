//! Whether wrong answers look like other right ones, as those of a constructive problem do.

use cpw_judge::{Case, Excerpt, Judgement};

/// Every right output agrees on where these stand.
const VERDICTS: [&str; 5] = ["yes", "no", "possible", "impossible", "-1"];

pub fn are_likely(judged: &[(Case, Judgement)]) -> bool {
    let failures = (judged.iter()).filter(|(_, judgement)| judgement.verdict.blames_program());
    let mut is_likely = false;
    for (case, judgement) in failures {
        let answer = case
            .answer
            .as_ref()
            .filter(|_| judgement.difference.is_some());
        let answer = answer.and_then(|path| Excerpt::of_file(path).ok());
        // Statements' samples are small, and settle the matter first.
        let Some(answer) = answer.filter(|answer| answer.is_whole() && judgement.output.is_whole())
        else {
            return false;
        };
        let (answer, output) = (answer.text(), judgement.output.text());
        if output.trim().is_empty() || !verdicts(&answer).eq(verdicts(&output)) {
            return false;
        }
        is_likely |= is_another_construction(&answer, &output);
    }
    is_likely
}

fn verdicts(text: &str) -> impl Iterator<Item = String> {
    let lines = text.lines().map(|line| line.trim().to_lowercase());
    lines.filter(|line| VERDICTS.contains(&line.as_str()))
}

/// A slip changes a number or two. Another construction changes much of a list, or of a string.
fn is_another_construction(answer: &str, output: &str) -> bool {
    let mut lines = answer
        .trim_start_matches('\u{feff}')
        .lines()
        .zip(output.lines());
    lines.any(|(expected, got)| {
        let [expected, got] = [expected, got].map(|line| Vec::from_iter(line.split_whitespace()));
        let is_fraction = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
        let pairs = expected.iter().zip(&got);
        let differing = pairs.filter(|(a, b)| !a.eq_ignore_ascii_case(b) && !is_fraction(a));
        match (&expected[..], &got[..]) {
            ([a], [b]) => {
                let is_number = a.parse::<f64>().is_ok() && a.contains(|c| !"01".contains(c));
                differing.count() == 1 && a.len() == b.len() && a.len() > 2 && !is_number
            }
            _ => differing.count() >= expected.len().div_ceil(3).max(2),
        }
    })
}

#[test]
fn a_reordered_list_or_string_is_another_construction_and_a_slip_is_not() {
    for (answer, output, is_another) in [
        ("1 6", "2 5", true),
        ("YES\n3 1 2 4", "YES\n1 3 2 4", true),
        ("abba", "baab", true),
        ("0110", "1001", true),
        ("4 1 17", "4 1 16", false),
        ("1234", "1243", false),
        ("0.50 1.25", "0.5 1.2", false),
        ("Alice", "alice", false),
        ("Alice", "Bob", false),
    ] {
        assert_eq!(
            is_another_construction(answer, output),
            is_another,
            "{answer}"
        );
    }
}
