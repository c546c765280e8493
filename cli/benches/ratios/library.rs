//! cplib against rivals: each bundle is built with plain `rustc -O`, and checked before it is timed.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::support::{Sandbox, checkout};
use crate::timing::{Report, Target, race, run, time};

const BASELINES: &str = "cli/benches/ratios/baselines";
const PAIRS: usize = 1_000_000;
const LARGEST: u64 = 10_u64.pow(18);

pub fn many_aplusb(report: &mut Report) -> Result<()> {
    let sandbox = Sandbox::workspace();
    let manifest = checkout().join("lib/Cargo.toml");
    let example = [
        "--manifest-path",
        &manifest.to_string_lossy(),
        "--example",
        "many_aplusb",
    ];
    let ours = bundled(&sandbox, &example)?;
    let [proconio, floor] = ["proconio", "floor"].map(|name| -> Result<PathBuf> {
        let source = checkout().join(BASELINES).join(format!("{name}.rs"));
        let name = format!("with-{name}");
        sandbox.solution(&name, &std::fs::read_to_string(source)?);
        bundled(&sandbox, &[&name])
    });
    let (proconio, floor) = (proconio?, floor?);
    let baseline = cpp(&sandbox, "many_aplusb")?;

    let long: fn(&mut fastrand::Rng) -> u64 = |random| random.u64(..=LARGEST);
    let mixed = |random: &mut fastrand::Rng| {
        let digits = random.u32(1..=18);
        random.u64(10_u64.pow(digits - 1)..10_u64.pow(digits))
    };
    for (lengths, draw, target) in [("long", long, 3.0), ("mixed", mixed, 2.0)] {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut text, mut sums) = (format!("{PAIRS}\n"), String::new());
        for _ in 0..PAIRS {
            let (a, b) = (draw(&mut random), draw(&mut random));
            text += &format!("{a} {b}\n");
            sums += &format!("{}\n", a + b);
        }
        let input = sandbox.write("input", text);
        for program in [&ours, &proconio, &baseline] {
            let answer = run(&mut reading(program, &input)?)?;
            ensure!(answer == sums.as_bytes(), "{program:?} adds wrongly");
        }

        let file: fn(&Path, &Path) -> Result<Duration> = from_file;
        for (way, timed, target) in [
            ("file", file, Target::AtLeast(target)),
            ("pipes", through_pipes, Target::None),
        ] {
            let [ours, baseline, proconio, floor] = race(
                31,
                [
                    &mut || timed(&ours, &input),
                    &mut || timed(&baseline, &input),
                    &mut || timed(&proconio, &input),
                    &mut || timed(&floor, &input),
                ],
            )?;
            let label = |ratio| format!("{lengths}, {way}: {ratio}");
            report.ratio(&label("C++ / cplib"), baseline, ours, target);
            report.ratio(&label("proconio / cplib"), proconio, ours, Target::None);
            report.ratio(&label("cplib / only reading"), ours, floor, Target::None);
        }
    }
    Ok(())
}

pub fn subtraction_table(report: &mut Report) -> Result<()> {
    let sandbox = Sandbox::workspace().with_problem("1091h");
    let ours = bundled(&sandbox, &["1091h"])?;
    let baseline = cpp(&sandbox, "1091h")?;

    let mut random = fastrand::Rng::with_seed(1);
    let mut rows = "-100000 -99999 100000\n".to_owned();
    for _ in 1..100_000 {
        let white = random.i32(-99_999..100_000);
        let (blue, red) = (random.i32(-100_000..white), random.i32(white + 1..=100_000));
        rows += &format!("{blue} {white} {red}\n");
    }
    for forbidden in [2, 3, 4, 5, 6, 97, 200_000] {
        let input = sandbox.write("input", format!("100000 {forbidden}\n{rows}"));
        ensure!(
            run(&mut reading(&ours, &input)?)? == run(&mut reading(&baseline, &input)?)?,
            "the answers differ for f = {forbidden}"
        );
        let [baseline, ours] = race(
            5,
            [&mut || from_file(&baseline, &input), &mut || {
                from_file(&ours, &input)
            }],
        )?;
        let label = format!("f = {forbidden}: C++ / cplib");
        report.ratio(&label, baseline, ours, Target::AtLeast(8.0));
        sandbox.write(format!("cases/f{forbidden}.in"), std::fs::read(input)?);
    }

    let mut judge = sandbox.command(&["test", "--json", "--cases", "cases", "--exe"]);
    let judged: serde_json::Value = serde_json::from_slice(&judge.arg(ours).output()?.stdout)?;
    let cases = judged["problems"][0]["cases"]
        .as_array()
        .into_iter()
        .flatten();
    let peak = cases.filter_map(|case| case["memory_kib"].as_u64()).max();
    let megabytes = peak.context("cpw test reported no memory")? as f64 * 1024e-6;
    report.figure("peak memory", megabytes, " MB", Target::AtMost(32.0));
    Ok(())
}

pub fn convolution(report: &mut Report) -> Result<()> {
    const IMPORT: &str = "use cplib::modular::";
    let sandbox = Sandbox::workspace();
    let source = std::fs::read_to_string(checkout().join("lib/examples/convolution_mod.rs"))?;
    ensure!(source.contains(IMPORT), "the example has no {IMPORT}");
    sandbox.solution("ours", &source);
    sandbox.solution("theirs", &source.replace(IMPORT, "use ac_library::"));
    let (ours, theirs) = (
        bundled(&sandbox, &["ours"])?,
        bundled(&sandbox, &["theirs"])?,
    );

    let (mut random, length) = (fastrand::Rng::with_seed(1), 1 << 19);
    let terms = (0..2 * length).map(|_| random.u32(..998_244_353).to_string());
    let terms = terms.collect::<Vec<_>>().join(" ");
    let input = sandbox.write("input", format!("{length} {length}\n{terms}\n"));
    ensure!(
        run(&mut reading(&ours, &input)?)? == run(&mut reading(&theirs, &input)?)?,
        "the products differ"
    );
    let [theirs, ours] = race(
        31,
        [&mut || from_file(&theirs, &input), &mut || {
            from_file(&ours, &input)
        }],
    )?;
    report.ratio("ac-library-rs / cplib", theirs, ours, Target::AtLeast(5.0));
    Ok(())
}

pub fn template_size(report: &mut Report) -> Result<()> {
    let sandbox = Sandbox::workspace();
    run(&mut sandbox.command(&["new", "p"]))?;
    let flags = ["--judge", "codeforces", "--no-check", "-o", "bundle.rs"];
    run(sandbox.command(&["bundle", "p"]).args(flags))?;
    let bytes = sandbox.read("bundle.rs").len() as f64;
    report.figure(
        "the untouched template",
        bytes,
        " bytes",
        Target::AtMost(12_000.0),
    );
    Ok(())
}

pub fn random_draws(report: &mut Report) -> Result<()> {
    let sandbox = Sandbox::workspace();
    let source = checkout().join(BASELINES).join("draws.rs");
    sandbox.solution("draws", &std::fs::read_to_string(source)?);
    let program = bundled(&sandbox, &["draws"])?;
    let [theirs, ours] = ["xorshift", "cplib"].map(|name| sandbox.write(name, name));
    let [theirs, ours] = race(
        5,
        [&mut || from_file(&program, &theirs), &mut || {
            from_file(&program, &ours)
        }],
    )?;
    report.ratio("xorshift / FastRng", theirs, ours, Target::AtLeast(1.0));
    Ok(())
}

/// What `cpw bundle` makes of `arguments`, which end in a name, built as on a judge.
pub fn bundled(sandbox: &Sandbox, arguments: &[&str]) -> Result<PathBuf> {
    let name = arguments.last().context("a name")?;
    run(sandbox
        .command(&["bundle", "--no-check", "-o", "bundle.rs"])
        .args(arguments))?;
    let program = sandbox.path(format!("{name}-rust.exe"));
    let flags = ["--edition=2021", "-O", "bundle.rs", "-o"];
    run(sandbox.program("rustc").args(flags).arg(&program))?;
    Ok(program)
}

fn cpp(sandbox: &Sandbox, name: &str) -> Result<PathBuf> {
    let source = checkout().join(BASELINES).join(format!("{name}.cpp"));
    let program = sandbox.path(format!("{name}-cpp.exe"));
    let flags = ["-O3", "-march=native", "-std=c++17", "-o"];
    run(Command::new("g++").args(flags).arg(&program).arg(source))?;
    Ok(program)
}

pub fn reading(program: &Path, input: &Path) -> Result<Command> {
    let mut command = Command::new(program);
    command.stdin(File::open(input)?);
    Ok(command)
}

pub fn from_file(program: &Path, input: &Path) -> Result<Duration> {
    time(&mut reading(program, input)?)
}

/// `cat input | program | cat >/dev/null`
fn through_pipes(program: &Path, input: &Path) -> Result<Duration> {
    let start = Instant::now();
    let mut feeder = Command::new("cat")
        .arg(input)
        .stdout(Stdio::piped())
        .spawn()?;
    let fed = feeder.stdout.take().context("a pipe")?;
    let mut solver = Command::new(program)
        .stdin(fed)
        .stdout(Stdio::piped())
        .spawn()?;
    time(Command::new("cat").stdin(solver.stdout.take().context("a pipe")?))?;
    ensure!(
        solver.wait()?.success() & feeder.wait()?.success(),
        "{program:?} failed"
    );
    Ok(start.elapsed())
}
