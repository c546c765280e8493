//! Comparison, against a model that holds both texts whole.

use cpw_judge::{Comparison, Difference};

use super::*;

const TOKENS: Comparison = Comparison {
    exact_lines: false,
    exact_end: false,
    ignore_case: false,
    ignore_ascii_case: false,
    tolerance: None,
    exact_integers: false,
};
const LINES: Comparison = Comparison {
    exact_lines: true,
    ..TOKENS
};

fn compare(comparison: Comparison, answer: &str, output: &str) -> Option<Difference> {
    let folder = Folder::new();
    let (answer, output) = (
        folder.write("answer", answer),
        folder.write("output", output),
    );
    cpw_judge::compare(&comparison, &answer, &output).unwrap()
}

fn model(comparison: Comparison, text: &str) -> String {
    let text = if comparison.ignore_case {
        text.to_lowercase()
    } else {
        text.to_owned()
    };
    if comparison.exact_lines {
        text.replace("\r\n", "\n").trim_end_matches('\n').to_owned()
    } else {
        Vec::from_iter(text.split_whitespace()).join(" ")
    }
}

#[test]
fn random_texts_match_when_the_model_says_so() {
    let long = [
        "a".repeat(4095),
        "a".repeat(4096),
        "A".repeat(4096),
        " ".repeat(65_530),
        "ж".repeat(2048),
        "Ж".repeat(2048),
    ];
    let mut pieces = vec!["a", "A", "b", " ", "\t", "\n", "\r\n", "\n\n", "", "ж", "Ж"];
    pieces.extend(long.iter().map(String::as_str));
    let mut state = 2150_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut matches = 0;
    for round in 0..1500 {
        let answer: Vec<_> = (0..=below(5))
            .map(|_| pieces[below(pieces.len())])
            .collect();
        let mut output = answer.clone();
        output[below(answer.len())] = pieces[below(pieces.len())];
        let (answer, output) = (answer.concat(), output.concat());
        let comparison = Comparison {
            exact_lines: below(2) == 0,
            ignore_case: below(2) == 0,
            ..TOKENS
        };
        let expected = model(comparison, &answer) == model(comparison, &output);
        assert_eq!(
            compare(comparison, &answer, &output).is_none(),
            expected,
            "round {round}"
        );
        matches += usize::from(expected);
    }
    assert!(
        (200..1300).contains(&matches),
        "{matches} matches test only one side"
    );
}

#[test]
fn a_difference_says_where_and_what() {
    for (comparison, answer, output, expected) in [
        (
            TOKENS,
            "4 1 17\n",
            "4 1 16\n",
            "line 1, token 3: expected 17, got 16",
        ),
        (
            TOKENS,
            "1 2 3",
            "1\r\n\r\n2 4",
            "line 3, token 2: expected 3, got 4",
        ),
        (
            TOKENS,
            "1\n2\n",
            "1\n",
            "line 2, token 1: expected 2, got the end of the output",
        ),
        (
            TOKENS,
            "1\n",
            "1 2\n",
            "line 1, token 2: expected the end of the output, got 2",
        ),
        (
            TOKENS,
            "1\u{a0}2",
            "1 2",
            "line 1, token 1: expected 1\\u{a0}2, got 1",
        ),
        (
            TOKENS,
            "1",
            "\u{feff}1",
            "line 1, token 1: expected 1, got \\u{feff}1",
        ),
        (
            LINES,
            "a\nb",
            "a \nb",
            "line 1, token 2: expected the end of the line, got a space",
        ),
        (
            LINES,
            "a b",
            "a\tb",
            "line 1, token 2: expected a space, got a tab",
        ),
    ] {
        assert_eq!(
            compare(comparison, answer, output).unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn only_the_neighbourhood_of_a_difference_is_kept() {
    let short = compare(TOKENS, "\u{feff}4 1 17\r\n5", "4\n1 16 0\n5").unwrap();
    assert_eq!([short.expected_line, short.got_line], ["4 1 17", "1 16 0"]);

    let text = |middle| format!("{0}{middle}{0}", "7".repeat(100_000));
    let long = compare(TOKENS, &text("1"), &text("2")).unwrap();
    assert_eq!(
        long.got_line,
        format!("…{}2{}…", "7".repeat(40), "7".repeat(39))
    );
    assert!(
        long.to_string().len() < 150 && long.to_string().contains("777177"),
        "{long}"
    );
}

#[test]
fn a_tolerance_is_absolute_or_relative() {
    for (tolerance, answer, output, matches) in [
        (1e-6, "0.5", "0.5000009", true),
        (1e-6, "0.5", "0.500002", false),
        (1e-6, "1000000000", "1000000999.5", true),
        (1e-6, "1000000000", "1000001001", false),
        (1e-6, "0", "-0.0000001", true),
        (1e-6, "Case #1: 1e-9", "Case #1: 0", true),
        (1e-6, "Case #1: 1", "case #1: 1", false),
        (1e-6, "1", "NaN", false),
        (1e-6, "inf", "1e999", false),
        (1e-6, "nan", "nan", true),
        (1e-6, "1e999", "2e999", false),
        (1e-6, "1", "1.0x", false),
        (0.1, "0.3", "0.4", true),
        (0.0, "1.50", "1.5", true),
        (0.0, "1200", "+01.20e3", true),
        (0.0, "0", "-0.0", true),
        (0.0, "0.1", "0.10000000000000002", false),
        (0.0, "9007199254740993", "9007199254740992", false),
    ] {
        let comparison = Comparison {
            tolerance: Some(cpw_judge::Tolerance::either(tolerance)),
            ..TOKENS
        };
        assert_eq!(
            compare(comparison, answer, output).is_none(),
            matches,
            "{answer} and {output}"
        );
    }
    assert!(compare(TOKENS, "1.50", "1.5").is_some());
}

#[test]
fn exact_integers_are_spared_by_the_tolerance() {
    let comparison = Comparison {
        tolerance: Some(cpw_judge::Tolerance::either(1e-6)),
        exact_integers: true,
        ..TOKENS
    };
    for (answer, output, matches) in [
        ("40000000", "40000031", false),
        ("40000000", "40000031.0", false),
        ("-9007199254740993", "-9007199254740992", false),
        ("40000000", "40000000.000001", true),
        ("40000000.0", "40000031", true),
        ("0 0.5", "-0 0.5000001", true),
    ] {
        assert_eq!(
            compare(comparison, answer, output).is_none(),
            matches,
            "{answer} and {output}"
        );
    }
}

#[test]
fn kattis_heeds_the_last_line_ends_and_folds_only_ascii() {
    let strict = Comparison {
        exact_end: true,
        ignore_ascii_case: true,
        ..LINES
    };
    for (output, matches) in [
        ("A \u{e5}\n", true),
        ("a \u{c5}\n", false),
        ("a \u{e5}", false),
        ("a \u{e5}\n\n", false),
    ] {
        assert_eq!(
            compare(strict, "a \u{e5}\n", output).is_none(),
            matches,
            "{output:?}"
        );
    }
}
