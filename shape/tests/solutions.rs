//! Formats from a solution's reading, and what a generator assumes. `cli/tests/drafts.rs` runs some.

use cpw_shape::{Origin, Sample, Scale, Shape};

fn samples(inputs: &[&str]) -> Vec<Sample> {
    let sample = |input: &&str| Sample {
        input: input.replace('|', "\n"),
        answer: None,
    };
    inputs.iter().map(sample).collect()
}

fn in_main(body: &str) -> String {
    format!("fn main() {{ {body} }}")
}

#[test]
fn the_reading_is_followed_through_functions_loops_and_branches() {
    let source = r##"
        // input! { commented: u8 }
        fn unused() { input! { never: u8 } }
        fn solve<'a>() {
            let _ = (r#"input! { "quoted": u8 }"#, '{', "}"); /* /* read!(u8) */ */
            proconio::input! { n: usize, (h, mut w): (u32, u32), mut a: [[marker::Usize1; w as usize]; (n + 1) / 2] }
            let q = read!(usize);
            for _ in 1..=q {
                input! { kind: char }
                if kind == '+' { add(read!(i64)); } else if kind == '?' { input! { s: Bytes } } else { break; }
            }
        }
        fn main() { input! { t: usize } for _ in 0..t { solve(); } }"##;
    let shape = Shape::of_solution(source, &[]).unwrap();
    let reading = Vec::from_iter(shape.reading().split_whitespace()).join(" ");
    assert!(shape.has_cases());
    assert_eq!(
        reading,
        "input! { n: usize, h: u32, w: usize, a: [[Usize1; w]; (n + 1) / 2], q: usize } \
         for _ in 0..q { input! { kind: char } match kind { \
         '+' => { input! { x: i64 } } '?' => { input! { s: Bytes } } _ => {} } }"
    );
}

#[test]
fn the_solution_settles_what_the_samples_leave_open_unless_they_contradict_it() {
    for (body, input, origin) in [
        (
            "input! { k: i64, m: usize, b: [u8; m] }",
            "k: i64, m: usize, b: [u8; m]",
            Origin::Solution,
        ),
        (
            "input! { n: usize, p: Point } (1..n).for_each(|_| add(read!(u8)));",
            "n: usize, x: i64, y: i64",
            Origin::Solution,
        ),
        (
            "input! { size: usize } while more() { read!(u8); }",
            "size: usize, k: i64, a: [i64; size]",
            Origin::Samples,
        ),
        (
            "input! { n: usize, a: [i64; 2 * n] }",
            "n: usize, k: i64, a: [i64; n]",
            Origin::SamplesAgainstSolution,
        ),
    ] {
        let shape = Shape::of_solution(&in_main(body), &samples(&["3 3|5 6 7"])).unwrap();
        assert_eq!((shape.input().as_str(), shape.origin()), (input, origin));
    }
}

#[test]
fn code_that_cannot_be_followed_gives_no_format() {
    let deep = format!(
        "{}input! {{ n: usize }}{}",
        "(".repeat(50_000),
        ")".repeat(50_000)
    );
    for body in [
        "",
        "input! { n: usize } main();",
        "input! { n: usize, a: [i64; N] }",
        "input! { n: usize } let a: Vec<_> = rows.map(|_| read!(i64)).collect();",
        "input! { n: usize } if n > 1 { input! { k: u8 } }",
        "let next = || read!(i64); next(); next();",
        "input! { n: usize",
        &deep,
    ] {
        assert!(
            Shape::of_solution(&in_main(body), &[]).is_none(),
            "{body:.80}"
        );
    }
}

#[test]
fn the_header_lists_what_the_samples_show_and_not_what_is_chance() {
    let mut wrong = Vec::new();
    for (reading, inputs, assumption) in [
        ("n: usize, a: [i64; n]", &["3|4 1 7"][..], "a: in 1..=10"),
        ("n: usize, a: [i64; n]", &["6|1 2 3 4 5 6"], "a: in 1..=10"),
        ("n: usize, a: [i64; n]", &["3|4 -1 7"], "a: in -10..=10"),
        ("n: usize, a: [i64; n]", &["7|0 1 1 0 1 0 0"], "a: in 0..=1"),
        (
            "n: usize, a: [i64; n]",
            &["5|3 1 5 2 4"],
            "a: a permutation, in 1..=n",
        ),
        (
            "n: usize, a: [i64; n]",
            &["6|2 2 5 9 14 30"],
            "a: sorted, in 1..=10",
        ),
        (
            "n: usize, a: [i64; n]",
            &["5|2 5 9 14 30"],
            "a: sorted and distinct, in 1..=20",
        ),
        (
            "n: usize, a: [i64; n]",
            &["9|9 2 7 4 10 3 6 1 8"],
            "a: distinct, in 1..=20",
        ),
        (
            "n: usize, p: [usize; n - 1]",
            &["5|0 0 2 1"],
            "p: a tree from root 0, with each parent before its child",
        ),
        (
            "n: usize, s: Bytes",
            &["4|()()"],
            "s: n of the letters \"()\"",
        ),
        (
            "h: usize, w: usize, maze: [Bytes; h]",
            &["3 4|S..#|.#..|..#G"],
            "maze: rows of w of the letters \"#.\", with each of \"GS\" once",
        ),
        (
            "s: Bytes",
            &["question"],
            "s: up to 8 of the letters \"abc\"",
        ),
        (
            "n: usize, e: [(Usize1, Usize1); n - 1]",
            &[],
            "e: a tree on 1..=n",
        ),
        (
            "n: usize, edges: [(usize, usize)]",
            &["4 2|0 1|3 2"],
            "edges: a graph with no loops or repeated edges on 0..n",
        ),
        (
            "n: usize, edges: [(usize, usize)]",
            &["3 3|1 2|3 2|3 3"],
            "edges: a connected graph on 1..=n",
        ),
        (
            "n: usize, ask: [(usize, usize)]",
            &["4 3|0 4|1 2|2 4"],
            "r of ask: in l + 1..=n",
        ),
        (
            "n: usize, ask: [(Usize1, Usize1)]",
            &["4 2|1 4|2 2"],
            "r of ask: in l..=n",
        ),
        (
            "h: usize, w: usize, walls: [(Usize1, Usize1)]",
            &["2 5 2|2 1|1 5"],
            "walls: distinct pairs, in 1..=h and 1..=w",
        ),
    ] {
        let samples = samples(inputs);
        let shape =
            Shape::of_solution(&in_main(&format!("input! {{ {reading} }}")), &samples).unwrap();
        let generator = shape.generator(&samples, Scale::Small);
        if !generator.contains(&format!("//! - {assumption}\n")) {
            wrong.push(format!("no `{assumption}` in\n{generator}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.concat());
}
