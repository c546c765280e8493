//! Formats from samples alone. In a sample here, `|` ends a line.

use cpw_shape::{Origin, Sample, Scale, Shape};

fn samples(texts: &[(&str, &str)]) -> Vec<Sample> {
    let sample = |(input, answer): &(&str, &str)| Sample {
        input: input.replace('|', "\n"),
        answer: Some(answer.replace('|', "\n")),
    };
    texts.iter().map(sample).collect()
}

fn shape(texts: &[(&str, &str)]) -> Shape {
    Shape::of_samples(&samples(texts)).unwrap_or_else(|| panic!("no format for {texts:?}"))
}

#[test]
fn the_usual_formats_get_the_usual_names_and_no_doubt() {
    let mut wrong = Vec::new();
    for (texts, has_cases, input) in [
        (
            &[("4 70|5 16 7 9", "2")][..],
            false,
            "n: usize, k: i64, a: [i64; n]",
        ),
        (
            &[("3|1|7|2|4 9|4|1 5 5 2", "1|2|3")],
            true,
            "n: usize, a: [i64; n]",
        ),
        (
            &[("4|10 20|7 7|1 900|5 4", "1|2|3|4")],
            true,
            "n: i64, m: i64",
        ),
        (
            &[("2|1|4|1 2|4 2|3 2", "0|1")],
            true,
            "n: usize, edges: [(Usize1, Usize1); n - 1]",
        ),
        (
            &[("4 5|0 1 30|1 2 9|2 3 11|3 0 7|2 0 8", "1")],
            false,
            "n: usize, m: usize, edges: [(usize, usize, i64); m]",
        ),
        (
            &[("5 3|9 18 7 60 5|1 4|2 2|3 5", "1|2|3")],
            false,
            "n: usize, q: usize, a: [i64; n], queries: [(Usize1, Usize1); q]",
        ),
        (
            &[("2 5|#..#.|..#..", "1")],
            false,
            "n: usize, m: usize, grid: [Bytes; n]",
        ),
        (
            &[("2 4|9 8 7 6|5 14 3 2", "1"), ("1 2|7 7", "1")],
            false,
            "n: usize, m: usize, grid: [[i64; m]; n]",
        ),
        (
            &[("3|4|1101|2|10|6|111001", "1|2|3")],
            true,
            "n: usize, s: Bytes",
        ),
        (
            &[("2|1|7 9|3|4 4 1 8 2 6", "1|2")],
            true,
            "n: usize, a: [i64; 2 * n]",
        ),
        (
            &[("6|1 1 2 2 5", "1"), ("3|1 2", "1")],
            false,
            "n: usize, parents: [Usize1; n - 1]",
        ),
        (
            &[("4|2 7 9|0|3 1 2 3|2 5 5", "1")],
            false,
            "n: usize, lists: [[i64]; n]",
        ),
        (
            &[("4|0.5 2|-1 7.25|3 3|1 1", "1")],
            false,
            "n: usize, pairs: [(f64, f64); n]",
        ),
        (&[("1000000000 10", "1")], false, "n: i64, m: i64"),
        (
            &[("123456789012345678901234567890", "1")],
            false,
            "s: Bytes",
        ),
    ] {
        let shape = shape(texts);
        if (shape.has_cases(), shape.input().as_str(), shape.doubt()) != (has_cases, input, None) {
            wrong.push(format!("{texts:?} gives {}", shape.reading()));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
}

#[test]
fn a_length_that_two_numbers_could_give_is_doubted_on_its_line() {
    let reading = shape(&[("3 3|5 6 7", "1")]).reading();
    let line = reading
        .lines()
        .find(|line| line.contains("[i64; n]"))
        .unwrap();
    assert!(
        line.contains("// Unsure") && line.contains("[i64; k]"),
        "{reading}"
    );
    assert_eq!(
        shape(&[("3 3|5 6 7", "1"), ("3 2|5 6", "1")]).input(),
        "k: i64, n: usize, a: [i64; n]"
    );
}

#[test]
fn queries_of_several_kinds_get_a_match() {
    let uneven = shape(&[("4 5|9 8 7 6|1 2 50|2 3|1 4 60|2 1|2 4", "7|9|60")]);
    let expected = "\
input! { n: usize, q: usize, a: [i64; n] }
for _ in 0..q {
    input! { kind: u8 }
    match kind {
        1 => {
            input! { i: Usize1, x: i64 }
        }
        2 => {
            input! { i: Usize1 }
        }
        _ => unreachable!(),
    }
}
";
    assert_eq!(uneven.reading(), expected);

    let even = shape(&[("4 5|9 8 7 6|1 2 50|2 1 3|1 4 60|2 2 2|2 2 4", "7|9|60")]);
    assert!(even.reading().contains("input! { l: Usize1, r: Usize1 }"));
    assert!(even.input().ends_with("queries: [(u8, i64, i64); q]"));

    let words = shape(&[("5|push 3|p\"op|push 8|push 1|p\"op", "3|1")]).reading();
    assert!(
        words.contains("match kind.as_str()") && words.contains(r#""p\"op" => {}"#),
        "{words}"
    );
}

#[test]
fn input_that_ends_with_the_file_or_a_mark_gets_no_format() {
    for texts in [
        &[("10 12|71 14|90 1", "1|2|3"), ("50 6", "1")][..],
        &[("3|7 8 9|2|40 50|1|60|0", "1|2|3")],
        &[("the quick brown fox", "1"), ("jumps over", "2")],
        &[("", "1")],
        &[],
    ] {
        assert_eq!(
            Shape::of_samples(&samples(texts)).map(|shape| shape.input()),
            None,
            "{texts:?}"
        );
    }
}

#[test]
fn line_ends_blank_lines_and_a_byte_order_mark_change_nothing() {
    let saved = shape(&[(
        "\u{feff}2\r|\r|2 \r|4 9\r|\r|3\r|\t1 5 5",
        "\u{feff}1\r|\r|2",
    )]);
    assert_eq!(
        (saved.has_cases(), saved.input().as_str()),
        (true, "n: usize, a: [i64; n]")
    );
}

/// Tiny numbers fit the most formats, and huge ones strain the arithmetic.
#[test]
fn whatever_is_drafted_from_hostile_samples_reads_them() {
    let extremes = [u64::MAX.to_string(), i128::MIN.to_string()];
    let tokens = [
        "0",
        "1",
        "1",
        "2",
        "3",
        "-1",
        "x",
        "0.5",
        "64",
        &extremes[0],
        &extremes[1],
    ];
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut inputs = vec![
        "1 ".repeat(30_000),
        "1|".repeat(30_000),
        "0 0 0 0 0 0 0 0 0 0|".repeat(40),
    ];
    for round in 0..60 {
        let lines = Vec::from_iter((0..=below(5)).map(|_| below(3)));
        let line =
            |width| Vec::from_iter((0..=width).map(|_| tokens[below(3 + round % 9)])).join(" ");
        inputs.push(Vec::from_iter(lines.into_iter().map(line)).join("|"));
    }
    let mut drafted = 0;
    for input in inputs {
        let samples = samples(&[(&input, "1")]);
        let Some(shape) = Shape::of_samples(&samples) else {
            continue;
        };
        let body = match shape.has_cases() {
            true => format!("for _ in 0..read!(usize) {{ {} }}", shape.reading()),
            false => shape.reading(),
        };
        let again = Shape::of_solution(&format!("fn main() {{ {body} }}"), &samples).unwrap();
        assert_eq!(again.origin(), Origin::Solution, "{input}\n{body}");
        assert!(again.generator(&samples, Scale::Large).contains("outln!"));
        drafted += 1;
    }
    assert!(drafted > 20, "{drafted}");
}
