//! Standard input and output, through real processes built as a judge builds them.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{mpsc, OnceLock};
use std::thread;
use std::time::Duration;

use cplib::random::Rng;

fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("io").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Builds `program.rs`. Set `RUSTC` to try another compiler.
fn build(name: &str, flags: &[&str]) -> PathBuf {
    // Wine has no rustc, so `.ci/windows` builds the programs ahead.
    if let Some(folder) = std::env::var_os("CPLIB_IO_PROGRAMS") {
        return Path::new(&folder).join(name).join("program.exe");
    }
    // Another test process may be building or running the same program.
    let folder = scratch(&std::process::id().to_string());
    let rustc = |arguments: &[&str]| {
        let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        command
            .current_dir(env!("CARGO_MANIFEST_DIR"))
            .args(flags)
            .args(arguments);
        command
            .arg("--edition=2021")
            .arg("-L")
            .arg(&folder)
            .arg("--out-dir")
            .arg(&folder);
        assert!(command.status().unwrap().success());
    };
    rustc(&["--crate-type=lib", "--crate-name=cplib", "src/lib.rs"]);
    rustc(&["--extern=cplib", "tests/io/program.rs"]);
    let file = format!("program{}", std::env::consts::EXE_SUFFIX);
    let program = scratch(name).join(&file);
    fs::rename(folder.join(file), &program).unwrap();
    fs::remove_dir_all(folder).unwrap();
    program
}

/// As on a judge, and as under `cpw test`.
fn programs() -> &'static [PathBuf; 2] {
    static BUILT: OnceLock<[PathBuf; 2]> = OnceLock::new();
    BUILT.get_or_init(|| {
        [
            build("judge", &["-O"]),
            build("local", &["--cfg=feature=\"local\""]),
        ]
    })
}

fn start(program: &Path, arguments: &[&str]) -> Child {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(scratch("files"));
    let piped = Stdio::piped;
    command.stdin(piped()).stdout(piped()).stderr(piped());
    command.spawn().unwrap()
}

struct Ran {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> [Ran; 2] {
    let input = input.as_ref();
    [0, 1].map(|build| {
        let mut child = start(&programs()[build], arguments);
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Ran {
            succeeded: output.status.success(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    })
}

#[track_caller]
fn assert_prints(arguments: &[&str], input: &str, expected: &str) {
    for ran in run(arguments, input) {
        assert!(ran.succeeded, "{}", ran.stderr);
        for (line, expected) in ran.stdout.split('\n').zip(expected.split('\n')) {
            assert_eq!(line, expected);
        }
        assert_eq!(ran.stdout.len(), expected.len());
    }
}

#[test]
fn integers_of_every_type_and_length_come_back_as_they_were() {
    let rng = Rng::seeded(1);
    let (mut input, mut expected) = (String::new(), String::new());
    macro_rules! add {
        ($($kind:ty)*) => {$(
            let any = || u128::from(rng.range(0..=u64::MAX)) << 64 | u128::from(rng.range(0..=u64::MAX));
            let mut values = rng.vec(3000, || any() as $kind >> rng.range(0..<$kind>::BITS));
            let powers = (0..).map_while(|exponent| <$kind>::checked_pow(10, exponent));
            values.extend(powers.flat_map(|n| [n - 1, n, n.wrapping_neg()]));
            values.extend([<$kind>::MIN, <$kind>::MAX]);
            // Long runs of numbers below 2^32 are written in another way.
            let narrow = |n: &$kind| u32::try_from(*n).is_ok();
            values.extend(Vec::from_iter(values.iter().copied().filter(narrow).cycle().take(7000)));
            let line = values.iter().map(<$kind>::to_string).collect::<Vec<_>>().join(" ");
            input += &format!("{}\n{line}\n", values.len());
            expected += &format!("{line}\n");
        )*};
    }
    add!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    input += &format!("5 -1 +7 0012 123456789012345678901 {}042", "9".repeat(60));
    expected += "999 7 12 901 42\n";
    for way in ["integers", "bulk"] {
        assert_prints(&[way], &input, &expected);
        assert_prints(&[way], &input.replace(' ', "\r\n"), &expected);
    }

    let path = scratch("files").join("integers.in");
    fs::write(&path, input).unwrap();
    let mut from_file = Command::new(&programs()[0]);
    from_file.arg("integers").stdin(File::open(path).unwrap());
    assert!(from_file.output().unwrap().stdout == expected.as_bytes());
}

#[test]
fn fixed_decimals_are_stds_but_for_the_sign_of_zero() {
    let rng = Rng::seeded(2);
    let mut values = vec![
        0.0,
        -0.0,
        f64::MAX,
        f64::NEG_INFINITY,
        f64::NAN,
        5e-324,
        2_f64.powi(52),
    ];
    values.extend(rng.vec(5000, || {
        rng.float(-1.0..1.0) * 10_f64.powi(rng.range(-22..=22))
    }));
    // These are often exactly between two roundings.
    values.extend(rng.vec(5000, || {
        f64::from(rng.range(-999..=999)) / 2_f64.powi(rng.range(1..=20))
    }));
    let (mut input, mut expected) = (String::new(), String::new());
    for value in values {
        let decimals = rng.range(0..=21_usize);
        input += &format!("{value:e} {decimals}\n");
        let is_zero = format!("{value:.decimals$}").parse() == Ok(0.0);
        expected += &format!("{:.decimals$}\n", if is_zero { 0.0 } else { value });
    }
    assert_prints(&["floats"], &input, &expected);
}

#[test]
fn grids_tuples_lists_and_lines() {
    let input = "2\n..\n..\n2 1\n1 -2\n3 4\n0\n2 5 6\né 0 0.5 1e3\ne4\naß\nto be,  or not\n";
    let expected =
        "..\n#.\n1 -2\n3 4\n\n5 6\né -1 0.5 1000\n101 4 2 1 a-ß to be,  or not\n\n(None, None)\n";
    let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
    for input in [input, input.trim_end(), &windows] {
        assert_prints(&["shapes"], input, expected);
    }
}

#[test]
fn bad_input_panics_at_the_solutions_line_and_says_what_it_found() {
    let long = "9".repeat(100);
    for (kind, input, message) in [
        ("u8", &b"256\n"[..], "expected u8, found \"256\""),
        ("u8", b"-1\n", "expected u8, found \"-1\""),
        ("u8", b"1x\n", "expected u8, found \"1x\""),
        ("u8", b"", "is proconio reading too?"),
        (
            "i64",
            b"1 9223372036854775808\n",
            "expected i64, found \"9223372036854775808\"",
        ),
        (
            "i64",
            b"1 18446744073709551617\n",
            "found \"18446744073709551617\"",
        ),
        ("i64", b"1 -\n", "expected i64, found \"-\""),
        ("i64", b"1\n", "expected i64, found the end of the input"),
        ("u128", long.as_bytes(), "999\"..."),
        ("f64", b"1,5", "expected f64, found \"1,5\""),
        ("char", b"ab", "expected char, found \"ab\""),
        ("index", b"0", "expected an index from 1, found \"0\""),
        ("residue", b"1.5\n", "expected an integer, found \"1.5\""),
        ("bytes", b"4000000000 a", "expected a word, found the end"),
        ("chars", b"\xff", "found \"\u{fffd}\""),
        ("line", b"\xff", "expected a line of UTF-8"),
        ("line", b"", "expected a line, found the end"),
    ] {
        for ran in run(&["bad", kind], input) {
            let place = format!("program.rs:{}:", ran.stdout.trim());
            assert!(
                !ran.succeeded && ran.stderr.contains(&place) && ran.stderr.contains(message),
                "expected {message} at {place} in {}",
                ran.stderr
            );
        }
    }
}

#[test]
fn buffered_text_keeps_its_order_and_survives_every_ending() {
    let line = |i: usize| format!("{i} {i} {}\n", "x".repeat(i % 100));
    let expected = (0..30_000).map(line).collect::<String>() + "unfinished";
    for ending in ["return", "process", "cplib", "stack", "thread", "panic"] {
        for ran in run(&["mixed", ending], "") {
            assert_eq!(ran.succeeded, ending != "panic");
            assert!(ran.stdout == expected, "text is lost on {ending}");
        }
    }
}

#[cfg(unix)]
#[test]
fn a_local_build_stops_when_text_overtakes_the_buffer() {
    for way in ["line", "unfinished"] {
        let [_, local] = run(&["overtaking", way], "");
        assert!(
            !local.succeeded && local.stderr.contains("overtook"),
            "{way}"
        );
    }
    assert_prints(&["overtaking", "flushed"], "", "1\n2\n3\n");
}

#[test]
fn a_recursive_closure_outgrows_the_stack_and_may_end_there() {
    assert_prints(&["closure", "return"], "", "start\n50000 50000 100002\n");
    assert_prints(&["closure", "exit"], "", "start\n");
    for ran in run(&["closure", "panic"], "") {
        assert!(ran.stderr.contains("at the bottom") && ran.stdout == "start\n");
    }
}

/// DMOJ has no limit on the stack, and counts all other memory that is reserved. The second limits
/// refuse the large stack too, but leave enough for segments.
#[cfg(target_os = "linux")]
#[test]
fn deep_recursion_runs_where_reserved_memory_counts() {
    for (limits, arguments, input, expected) in [
        (
            "ulimit -s hard",
            "stack",
            "1 2 3000000 4",
            "1\n2\n3000000 4\n",
        ),
        ("ulimit -s 8192", "stack", "1 2 30000 4", "1\n2\n30000 4\n"),
        (
            "ulimit -s 8192",
            "closure",
            "",
            "start\n50000 50000 100002\n",
        ),
    ] {
        let script = format!("{limits}; ulimit -d 150000; echo {input} | \"$0\" {arguments}");
        let mut shell = Command::new("bash");
        let ran = shell
            .args(["-c", &script])
            .arg(&programs()[0])
            .output()
            .unwrap();
        assert_eq!(String::from_utf8_lossy(&ran.stdout), expected, "{script}");
    }
}

#[test]
fn unbuffered_text_mixes_with_stds() {
    assert_prints(&["unbuffered"], "1\n2\n", "123\n4");
}

#[test]
fn a_buffered_question_is_sent_before_the_answer_is_awaited() {
    let mut child = start(&programs()[0], &["dialogue"]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, replies) = mpsc::channel();
    thread::spawn(move || {
        let mut reply = [0; 3];
        while stdout.read_exact(&mut reply).is_ok() && sender.send(reply).is_ok() {}
    });
    for number in 5..50 {
        writeln!(stdin, "{number}").unwrap();
        let reply = replies.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(reply, format!("{} ", 2 * number).as_bytes());
    }
    writeln!(stdin, "0").unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn input_and_output_carry_on_through_a_large_stack() {
    assert_prints(&["stack"], "1 2 3000000 4", "1\n2\n3000000 4\n");
}

#[test]
fn threads_share_the_input_and_keep_their_lines_whole_and_in_order() {
    let expected = format!("1\n2\n3\n4\n{}\n", "one whole line\n".repeat(2000));
    for ending in ["return", "exit"] {
        assert_prints(&["threads", ending], "1 2 3 4", &expected);
    }
}

#[test]
fn std_reads_on_where_cplib_stopped() {
    assert_prints(&["with-std"], "1\nto be\n2 3\nrest", "1 to be 2 3 rest\n");
}

#[test]
fn a_long_read_in_batches_leaves_the_rest_to_std() {
    let rng = Rng::seeded(3);
    for range in [0..=9, -999_999..=999_999_i64] {
        let rows = rng.vec(40_000, || [(); 3].map(|()| rng.range(range.clone())));
        let text = String::from_iter(rows.iter().map(|[a, b, c]| format!("{a} {b} {c}\n")));
        let total: i64 = rows.iter().map(|[a, b, c]| a * b - c).sum();
        assert_prints(
            &["long"],
            &format!("40000\n{text}rest"),
            &format!("{total} rest\n"),
        );
    }
}

#[test]
fn the_input_that_parses_ahead_keeps_the_order_and_shuts_others_out() {
    let numbers =
        |factor| String::from_iter((1..9000).map(|number| format!("{} ", factor * number)));
    let input = format!("1 -2\r\n1 3 -4\n2 5 6 +7 8\n{} 0 9 10", numbers(1));
    assert_prints(
        &["ahead"],
        &input,
        &format!("0 -2 5 6\n7 8\n3 -4\n{}Yes 9\n", numbers(2)),
    );
}

#[test]
fn collections_iterators_bools_and_letters_are_written() {
    let expected =
        "1 2 4 3 only\nYes No Yes\na ß aß ß as is\n1 4 9 ß a 1 -1\na 0\nß 1\n2\nYES NO\n\
        0/1 1/1\n1/2 3/2 0.5\n1 2 3 4 5 6 7 8 9 10 11 12 13 14 15\n";
    assert_prints(&["habits"], "aß", expected);
}

#[test]
fn named_files_replace_either_stream() {
    let (input, output) = (
        scratch("files").join("a.in"),
        scratch("files").join("a.out"),
    );
    fs::write(input, "41").unwrap();
    fs::write(&output, "stale and longer").unwrap();
    assert_prints(&["files", "a.in,a.out"], "1", "");
    assert_eq!(fs::read_to_string(&output).unwrap(), "42\n");
    assert_prints(&["files", ",a.out"], "1", "");
    assert_eq!(fs::read_to_string(&output).unwrap(), "2\n");
    assert_prints(&["files", "a.in,"], "1", "42\n");
    for ran in run(&["files", "missing.in,"], "1") {
        assert!(ran.stderr.contains("cannot open missing.in"));
    }
}

#[test]
fn debug_speaks_only_in_a_local_build() {
    let [judged, local] = run(&["debug"], "");
    assert_eq!((&*judged.stdout, &*judged.stderr), ("false\n", ""));
    assert_eq!(local.stdout, "true\n");
    assert!(local.stderr.starts_with("[line ") && local.stderr.contains("] 1 + 1 = 2, std::"));
}
