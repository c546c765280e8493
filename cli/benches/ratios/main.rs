//! `just bench [FILTER…]`: each speed target, as a ratio to a baseline measured in the same run.
//! Runs the benchmarks whose name contains a filter, and exits with 1 if a target is missed.

mod bundling;
mod checking;
mod crates;
mod judging;
mod library;
mod scoring;
mod stress;
mod structures;
#[path = "../../tests/support/mod.rs"]
mod support;
mod timing;
mod workflow;

use std::process::ExitCode;

use timing::Report;

type Benchmark = fn(&mut Report) -> anyhow::Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("bundling/unused", bundling::unused_dependencies),
    ("bundling/crates", crates::one_call_each),
    ("bundling/speed", bundling::speed),
    ("bundling/growth", bundling::growth),
    ("checking/edit", checking::after_an_edit),
    ("checking/first", checking::first_in_a_workspace),
    ("judging/cases", judging::tiny_cases),
    ("judging/output", judging::huge_output),
    ("library/io", library::many_aplusb),
    ("library/1091h", library::subtraction_table),
    ("library/convolution", library::convolution),
    ("library/draws", library::random_draws),
    ("library/template", library::template_size),
    ("library/growth", workflow::library_growth),
    ("library/structures", structures::beside_ac_library),
    ("scoring/history", scoring::history),
    ("scoring/searches", scoring::searches),
    ("scoring/seeds", scoring::seeds),
    ("stress", stress::rounds),
    ("workflow/watch", workflow::watch),
    ("workflow/profile", workflow::profile),
    ("workflow/solutions", workflow::many_solutions),
];

fn main() -> ExitCode {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args()
        .skip(1)
        .partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return ExitCode::SUCCESS;
    }
    let chosen: Vec<_> = BENCHMARKS
        .iter()
        .filter(|(name, _)| filters.is_empty() || filters.iter().any(|part| name.contains(part)))
        .collect();
    if chosen.is_empty() {
        let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
        eprintln!("error: no benchmark matches {filters:?}");
        eprintln!("  there are: {}", names.join(", "));
        return ExitCode::from(2);
    }

    let mut report = Report::default();
    let mut broken = false;
    for (name, benchmark) in chosen {
        println!("{name}");
        if let Err(error) = benchmark(&mut report) {
            eprintln!("error: {name}: {error:#}");
            broken = true;
        }
    }
    match (broken, report.missed()) {
        (true, _) => ExitCode::from(2),
        (false, 0) => ExitCode::SUCCESS,
        (false, missed) => {
            eprintln!("targets missed: {missed}");
            ExitCode::FAILURE
        }
    }
}
