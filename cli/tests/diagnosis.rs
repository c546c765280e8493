//! What `cpw test` adds to a solution's verdict, by looking at its build or at another one.

mod support;

use support::Sandbox;

const GENERATOR: &str = "fn main() { println!(\"1\") }";

fn solving(source: &str, answer: &str) -> Sandbox {
    let workspace = Sandbox::small_workspace();
    workspace.solution("p", source);
    workspace.case("p", "1", "", answer);
    workspace
}

#[test]
fn a_panic_in_a_library_names_the_solutions_line() {
    let source = "fn main() {\n let mut seats = vec![1];\n cplib::take(&mut seats, 3);\n}";
    let workspace = solving(source, "");
    let library = "pub fn take(seats: &mut [u8], at: usize) { seats[at] = 0 }";
    workspace.write("lib/src/lib.rs", library);
    let ran = workspace.cpw(&["test", "p"]).exits(1).prints("lib.rs:1:");
    ran.prints("called from solutions").prints("p.rs:3:");
    let ran = workspace.cpw(&["run", "p", "--case=1"]).exits(1);
    ran.complains("called from solutions").complains("p.rs:3:");
    let ran = workspace.cpw(&["test", "p", "--bundled"]).exits(1);
    ran.prints("called from solutions").prints("p.rs:3:");
    workspace.solution("p--gen", GENERATOR);
    let ran = workspace.cpw(&["stress", "p", "--no-brute"]).exits(1);
    ran.prints("called from solutions").prints("p.rs:3:");
}

#[test]
fn so_does_one_that_is_deeper_than_a_short_backtrace() {
    let workspace = solving("fn main() {\n println!(\"{}\", cplib::dive(300));\n}", "");
    let library = "pub fn dive(depth: u32) -> u32 { std::hint::black_box(dive(depth - 1)) ^ 1 }";
    workspace.write("lib/src/lib.rs", library);
    workspace.cpw(&["test", "p"]).exits(1).prints("p.rs:2:");
}

#[test]
fn only_warnings_that_mean_a_bug_are_shown() {
    let source = "use std::{fmt, io::Write};
fn main() {
    let unused = 1;
    writeln!(std::io::stdout());
    (0..3).map(|n| n + 1);
}";
    let workspace = solving(source, "");
    for _whether_built_or_reused in 0..2 {
        let ran = workspace.cpw(&["test", "p"]).exits(0);
        let ran = ran.complains("p.rs:5:5: unused `Map` that must be used");
        assert_eq!(ran.stderr.matches("warning").count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn a_solution_in_utf16_is_refused_by_name() {
    let workspace = solving("", "");
    workspace.write("solutions/src/bin/p.rs", b"\xff\xfef\0n\0");
    workspace
        .cpw(&["test", "p"])
        .exits(1)
        .prints("p.rs is saved as UTF-16");
}

#[test]
fn a_time_limit_is_settled_by_the_judges_build() {
    let spinning =
        |condition| format!("fn main() {{ while std::hint::black_box({condition}) {{}} }}");
    let workspace = solving(&spinning("cfg!(debug_assertions)"), "");
    let test = || workspace.cpw(&["test", "p", "--time-limit=0.2"]);
    test()
        .exits(0)
        .prints("in time only as the judge builds it");
    workspace.solution("p--gen", GENERATOR);
    let stress = || workspace.cpw(&["stress", "p", "--no-brute", "--runs=1", "--time-limit=0.2"]);
    stress().exits(0).prints("1 round passed");
    workspace.solution("p", &spinning("true"));
    stress().exits(1).prints("as the judge builds it");
    test()
        .exits(1)
        .prints("TLE")
        .prints("as the judge builds it");
}

#[cfg(unix)]
#[test]
fn a_judges_stack_applies_where_it_is_known() {
    let source = "fn dive(depth: u32) -> u8 {
        let frame = std::hint::black_box([1; 1024]);
        if depth == 0 { 0 } else { dive(depth - 1) & std::hint::black_box(&frame)[0] }
    }
    fn main() { println!(\"{}\", dive(5000)) }";
    let workspace = solving(source, "0");
    workspace.cpw(&["test", "p"]).exits(0);
    workspace.write("judges.toml", "[cses]\nstack_mib = 1");
    workspace.write("testcases/p/problem.toml", "judge = 'cses'");
    for flag in ["--jobs=1", "--bundled"] {
        let ran = workspace.cpw(&["test", "p", flag]).exits(1);
        ran.prints("stack overflow; its judge gives a stack of 1 MiB");
    }
    workspace.cpw(&["run", "p"]).exits(1);
}

/// It takes in all its input at once, and prints each number of each list modulo 700.
const LISTS: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut read = || numbers.next().unwrap();
    let mut _sum = 0;
    for _ in 0..read() {
        let n = read(); // LENGTH
        let list = Vec::from_iter((0..n).map(|_| read()));
        eprintln!("list {list:?}");
        for x in list {
            println!("{}", x % 700);
        }
    }
}"#;

fn part_of(workspace: &Sandbox) -> serde_json::Value {
    let mut document = workspace.cpw(&["test", "p", "--json"]).exits(1).json();
    document["problems"][0]["cases"][0]["part"].take()
}

#[test]
fn a_failing_sub_case_is_shown_with_its_own_stderr_and_saved_by_one_command() {
    let workspace = solving(LISTS, "");
    let (input, answer) = ("3\n1\n4\n2\n5 777\n3\n1 2 3", "4\n5\n777\n1\n2\n3");
    let as_notepad_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    workspace.case(
        "p",
        "1",
        &as_notepad_saves(input),
        &as_notepad_saves(answer),
    );
    let part = part_of(&workspace);
    assert!(part["number"] == 2 && part["fails_alone"] == true, "{part}");
    assert_eq!(part["input"], "1\n2\n5 777\n");
    assert!(part["expected"] == "5\n777\n" && part["actual"] == "5\n77\n");

    let ran = workspace
        .cpw(&["test", "p"])
        .prints("2 of 3, which fails alone");
    let ran = ran.prints("list [5, 777]").prints("just case p --part 1");
    assert!(!ran.stdout.contains("list [4]"), "{}", ran.stdout);
    workspace.cpw(&["case", "p", "--part=1"]).exits(0);
    assert_eq!(workspace.read("testcases/p/sub-case-2.in"), "1\n2\n5 777\n");
    assert_eq!(workspace.read("testcases/p/sub-case-2.out"), "5\n777\n");
    workspace
        .cpw(&["case", "p", "--part=1"])
        .prints("there already");
    workspace.cpw(&["case", "p", "--part=2"]).exits(2);

    workspace.solution("p", &LISTS.replace("x % 700", "vec![0; 700][x] + x"));
    let part = part_of(&workspace);
    assert!(
        part["input"] == "1\n2\n5 777\n" && part["expected"] == "5\n777\n",
        "{part}"
    );
    workspace.solution(
        "p",
        &LISTS.replace("x % 700", "{ _sum += n / 2; x + _sum / 4 }"),
    );
    workspace
        .cpw(&["test", "p"])
        .prints("3 of 3, which passes alone");
}

#[test]
fn unread_input_is_pointed_out_even_if_the_case_passes() {
    let workspace = solving(LISTS, "");
    workspace.case("p", "1", "2\n1\n1\n1\n3\n", "1\n3\n");
    let ran = workspace.cpw(&["test", "p"]).exits(0);
    assert!(!ran.stdout.contains("unread"), "{}", ran.stdout);
    let hasty = LISTS.replace("// LENGTH", r#"if n == 1 { println!("1"); continue; }"#);
    workspace.solution("p", &hasty);
    workspace.case("p", "1", "2\n1\n1\n1\n1\n", "1\n1\n");
    let ran = workspace.cpw(&["test", "p"]).exits(0);
    ran.prints("unread    2 tokens of the input, from line 4 on");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_names_its_line_and_a_stack_overflow_its_function() {
    let source = r#"use std::hint::black_box;
fn climb(n: u64) -> u64 { black_box(climb(n + 1)) + 1 }
#[inline(never)] fn table() { black_box(&mut [0_u8; 1 << 26]); }
fn main() {
    match std::io::read_to_string(std::io::stdin()).unwrap().trim() {
        "deep" => _ = climb(0),
        "thread" => _ = std::thread::spawn(|| climb(0)).join(),
        "large" => table(),
        "asleep" => std::thread::sleep(std::time::Duration::from_secs(99)),
        _ => loop { black_box(cplib::spin(black_box(9))); },
    }
    println!();
}"#;
    let workspace = solving(source, "");
    workspace.write(
        "lib/src/lib.rs",
        "pub fn spin(n: u64) -> u64 { (1..n).product() }",
    );
    workspace.write(
        "testcases/p/problem.toml",
        "time_limit = 0.3\nmemory_limit = 16",
    );
    for (input, place) in [
        (
            "thread",
            "in `climb`, which recurses at solutions/src/bin/p.rs:2:",
        ),
        ("large", "`table`"),
        ("asleep", "waiting at solutions/src/bin/p.rs:9:"),
        ("busy", "of the time at solutions/src/bin/p.rs:10:"),
        ("deep", "in `climb`"),
    ] {
        workspace.case("p", "1", input, "");
        workspace.cpw(&["test", "p"]).exits(1).prints(place);
    }
    workspace
        .cpw(&["run", "p", "--case=1"])
        .complains("in `climb`");
}

#[test]
fn an_answer_that_may_be_another_right_one_says_how_to_allow_it() {
    let workspace = solving(r#"fn main() { println!("2 5") }"#, "2 6");
    let ran = workspace.cpw(&["test", "p"]).exits(1);
    assert!(!ran.stdout.contains("several"), "{}", ran.stdout);
    workspace.case("p", "1", "", "1 6");
    workspace.write("testcases/p/problem.toml", "title = 'P' # mine");
    let ran = workspace.cpw(&["test", "p"]).exits(1);
    ran.prints("`just test p --compare any --remember`");
    workspace
        .cpw(&["test", "p", "--compare", "any", "--remember"])
        .exits(0);
    let settings = workspace.read("testcases/p/problem.toml");
    assert_eq!(settings, "title = 'P' # mine\ncompare = \"any\"\n");
    workspace
        .cpw(&["test", "p"])
        .exits(0)
        .prints("1 6     │ 2 5");
}
