//! `cpw side` and `cpw stress` in a workspace, where failures are shrunk.

mod support;

use serde_json::Value;
use support::Sandbox;

/// A program that reads `n` and a list `a`, runs `body`, and prints the list's sum.
fn summing(body: &str) -> String {
    format!(
        "fn main() {{ proconio::input! {{ n: usize, mut a: [i64; n] }} {body}; \
         println!(\"{{}}\", a.iter().sum::<i64>()); }}"
    )
}

/// The problem `sum`, with the templates' generator and a finished brute force.
fn sum_problem() -> Sandbox {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "sum"]).exits(0);
    workspace.cpw(&["side", "sum", "gen"]).exits(0);
    workspace.solution("sum--brute", &summing(""));
    workspace
}

fn failure(workspace: &Sandbox, flags: &str) -> Value {
    let mut args = vec!["stress", "sum", "--json", "--no-save", "--shrink-time=600"];
    args.extend(flags.split_whitespace());
    workspace.cpw(&args).exits(1).json()["failure"].take()
}

#[test]
fn each_missing_part_leads_to_the_next_step() {
    let workspace = Sandbox::workspace();
    let stress = || workspace.cpw(&["stress", "sum", "--runs", "20"]);
    workspace
        .cpw(&["side", "sum"])
        .exits(2)
        .complains("just new sum");
    workspace.cpw(&["new", "sum"]).exits(0);
    stress().exits(2).complains("`just side sum` starts one");
    workspace.cpw(&["side", "SUM", "Gen"]).exits(0);
    stress()
        .exits(2)
        .complains("`just side sum brute` starts one");
    let both = workspace.cpw(&["side", "sum"]).exits(0);
    both.prints("sum--gen.rs exists already")
        .prints("sum--brute.rs\n");
    let unfinished = stress()
        .exits(2)
        .complains("the brute force broke on seed 1");
    unfinished.complains("write the brute force");

    workspace.solution("sum--brute", "fn main() { oops }");
    stress().exits(2).complains("`sum--brute` does not compile");
    workspace.solution("sum--brute", &summing(""));
    workspace.cpw(&["side", "sum", "brute", "checker"]).exits(0);
    assert_eq!(
        workspace.read("solutions/src/bin/sum--brute.rs"),
        summing("")
    );
    stress().exits(0).prints("20 rounds passed");

    workspace.solution("sum", "fn main() { oops }");
    stress().exits(1).complains("error[E0425]");
    assert_eq!(failure(&workspace, "")["verdict"], "CE");
}

#[test]
fn the_shrunk_input_becomes_a_case_that_the_mended_solution_passes() {
    let workspace = sum_problem();
    workspace.solution("sum", &summing("a.dedup_by(|x, y| x == y && *x > 6)"));
    let found = workspace.cpw(&["stress", "sum", "--json", "--shrink-time=600"]);
    let found = &found.exits(1).json()["failure"];
    assert_eq!(found["input"], "2\n7 7\n");
    assert_eq!(workspace.read(found["case"].as_str().unwrap()), "2\n7 7\n");

    let again = failure(&workspace, &format!("--seed {} --runs 1", found["seed"]));
    assert_eq!(
        (&again["expected"], &again["actual"]),
        (&"14\n".into(), &"7\n".into())
    );
    let seed = found["seed"].to_string();
    let original = workspace.cpw(&["run", "sum--gen", &seed]).stdout;
    let unshrunk = workspace.cpw(&["stress", "sum", "--json", "--no-save", "--no-shrink"]);
    assert_eq!(unshrunk.json()["failure"]["input"], original);

    workspace.cpw(&["test", "sum"]).exits(1);
    workspace.solution("sum", &summing(""));
    workspace
        .cpw(&["test", "sum"])
        .exits(0)
        .prints("1/1 passed");
}

#[test]
fn a_crash_and_an_endless_loop_are_shrunk_and_keep_their_verdict() {
    let workspace = sum_problem();
    // Single numbers give a wrong answer, which must not be taken for a smaller crash.
    workspace.solution("sum", &summing("assert!(n < 3); a.push(1)"));
    let crash = (1..).map(|seed| failure(&workspace, &format!("--seed {seed}")));
    let crash = crash.take(10).find(|found| found["verdict"] == "RE");
    assert_eq!(crash.unwrap()["input"], "3\n1 1 1\n");

    workspace.solution("sum", &summing("while a.contains(&10) {}"));
    let stuck = failure(&workspace, "--time-limit 0.3");
    assert_eq!(
        (&stuck["verdict"], &stuck["input"]),
        (&"TLE".into(), &"1\n10\n".into())
    );
    let settled = "used more than 0.3 s\nas the judge builds it";
    let message = stuck["message"].as_str().unwrap();
    assert!(message.starts_with(settled), "{message}");
    assert_eq!(message.contains("sum.rs:1: "), cfg!(target_os = "linux"));
}

#[test]
fn a_long_start_up_is_not_taken_for_an_endless_loop() {
    let workspace = sum_problem();
    let generator = workspace.read("solutions/src/bin/sum--gen.rs");
    workspace.solution("sum--gen", &generator.replace("1..=10", "1..=2"));
    let work = "let start = std::time::Instant::now(); \
                while start.elapsed().as_millis() < 250 || a.contains(&2) {}";
    workspace.solution("sum", &summing(work));
    assert_eq!(failure(&workspace, "--time-limit 1")["input"], "1\n2\n");
}

#[test]
fn a_solution_that_is_merely_slow_keeps_the_input_that_takes_too_long() {
    let workspace = sum_problem();
    let generator = workspace.read("solutions/src/bin/sum--gen.rs");
    workspace.solution("sum--gen", &generator.replace("1..=10", "1..=1"));
    let work = "let start = std::time::Instant::now(); \
                while n > 3 || n > 1 && start.elapsed().as_millis() < 700 {}";
    workspace.solution("sum", &summing(work));
    let found = failure(&workspace, "--time-limit 1");
    assert_eq!(found["verdict"], "TLE");
    let length = found["input"].as_str().unwrap().lines().next().unwrap();
    assert!(length.parse::<u32>().unwrap() >= 4, "{found}");
}

#[test]
fn a_generator_may_leave_by_exit_and_refuse_what_is_replayed() {
    let workspace = sum_problem();
    let generator = r#"fn main() {
        let rng = cplib::random::Rng::from_args();
        let a = rng.vec(rng.range(0..=9), || rng.range(-1000..=1000_i64));
        assert!(a.len() != 1 || a[0] != 501);
        println!("{} {}", a.len(), itertools::join(a, " "));
        std::process::exit(0);
    }"#;
    workspace.solution("sum--gen", generator);
    workspace.solution("sum", &summing("a.retain(|&x| x <= 500)"));
    assert_eq!(failure(&workspace, "")["input"], "1 502\n");
}

#[test]
fn a_second_generator_is_chosen_by_its_name_or_its_source() {
    let workspace = sum_problem();
    workspace.solution("sum", &summing("a.truncate(20)"));
    let long = workspace.read("solutions/src/bin/sum--gen.rs");
    workspace.solution("sum--gen-long", &long.replace("1..=8", "1..=80"));
    workspace.cpw(&["stress", "sum", "--runs=30"]).exits(0);
    for generator in ["sum--gen-long", "solutions/src/bin/sum--gen-long.rs"] {
        let found = failure(&workspace, &format!("--gen {generator}"));
        assert_eq!(found["input"], format!("21\n{}\n", ["1"; 21].join(" ")));
    }
    let itself = workspace.cpw(&["stress", "sum--brute", "--runs=1"]);
    itself.exits(0).complains("compared with itself");
}

#[test]
fn a_checker_lets_other_right_answers_pass_and_its_rejection_is_shrunk() {
    let workspace = sum_problem();
    let place_of_largest = |search: &str| {
        format!(
            "use itertools::Itertools; fn main() {{ proconio::input! {{ n: usize, a: [i64; n] }} \
             println!(\"{{}}\", a.iter().{search}.unwrap()); }}"
        )
    };
    let first = "position(|x| Some(x) == a.iter().max())";
    workspace.solution("sum--brute", &place_of_largest(first));
    workspace.solution("sum", &place_of_largest("position_max()"));
    assert_eq!(failure(&workspace, "")["input"], "2\n1 1\n");

    let checker = r#"fn main() {
        cplib::jury::check(|input, output, answer| {
            let n = input.read();
            let a: Vec<i64> = input.read_vec(n);
            let (got, best) = (a[output.read_in(0..n)], a[answer.read_in(0..n)]);
            output.require(got == best, format!("{got} is less than {best}"));
        })
    }"#;
    workspace.solution("sum--checker", checker);
    workspace.cpw(&["stress", "sum", "--runs=50"]).exits(0);
    let alone = workspace.cpw(&["stress", "sum", "--no-brute"]).exits(2);
    alone.complains("it needs a brute force");

    workspace.solution("sum", &place_of_largest("take(2).position_max()"));
    let found = failure(&workspace, "");
    assert_eq!(found["input"], "3\n1 1 2\n");
    assert_eq!(found["message"], "1 is less than 2");
}

#[test]
fn the_brute_force_of_a_problem_with_named_files_uses_them() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "sum", "files"]).exits(0);
    let settings = "input_file = 'input.txt'\noutput_file = 'output.txt'";
    workspace.write("testcases/sum/problem.toml", settings);
    workspace.cpw(&["side", "sum"]).exits(0);
    let brute = workspace.read("solutions/src/bin/sum--brute.rs");
    let brute = brute.replace(
        r#"todo!("write the brute force")"#,
        "outln!(a.iter().sum::<i64>())",
    );
    workspace.solution("sum--brute", &brute);
    workspace.cpw(&["stress", "sum", "--runs=20"]).exits(0);
}

#[test]
fn the_interactive_templates_play_together_and_a_lost_dialogue_is_shrunk() {
    let workspace = Sandbox::workspace();
    workspace.cpw(&["new", "guess", "interactive"]).exits(0);
    workspace.write("testcases/guess/problem.toml", "interactive = true");
    let made = workspace.cpw(&["side", "guess"]).exits(0);
    made.prints("guess--gen.rs").prints("guess--interactor.rs");
    workspace.cpw(&["stress", "guess", "--runs=30"]).exits(0);

    workspace.solution("guess", r#"fn main() { println!("! 1"); }"#);
    let lost = workspace
        .cpw(&["stress", "guess", "--shrink-time=600"])
        .exits(1);
    lost.prints("WA  it was 2")
        .prints("input     2 2\n")
        .prints("> ! 1");
    workspace
        .cpw(&["test", "guess"])
        .exits(1)
        .prints("it was 2");
}

#[test]
fn a_large_generator_shows_whether_it_fits_and_is_bundled_for_a_hack() {
    let workspace = Sandbox::workspace();
    let greedy = "fn main() { std::hint::black_box(vec![1u8; 50 << 20]); }";
    workspace.solution("a", greedy);
    workspace.case("a", "1", "", "never printed");
    workspace.cpw(&["side", "a", "gen-large"]).exits(0);
    let call = [
        "stress",
        "a",
        "--gen=gen-large",
        "--no-brute",
        "--runs=2",
        "--json",
    ];
    let survival = workspace.cpw(&call).exits(0).json();
    assert!(
        survival["peak_memory_kib"].as_u64().unwrap() >= 50 << 10,
        "{survival}"
    );
    assert!(
        survival["slowest_ms"].as_f64().unwrap() >= 1.0,
        "{survival}"
    );

    workspace.cpw(&["bundle", "a--gen-large"]).exits(0);
    let compile = [
        "--edition=2024",
        "bundles/a--gen-large.rs",
        "-o",
        "hack.exe",
    ];
    support::Ran::of(workspace.program("rustc").args(compile)).exits(0);
    let hack = support::Ran::of(&mut workspace.program(workspace.path("hack.exe"))).exits(0);
    assert!(hack.stdout == workspace.cpw(&["run", "a--gen-large", "1"]).stdout);
    assert_eq!(hack.stdout.split_whitespace().count(), 200_001);
}
