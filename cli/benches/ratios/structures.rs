//! cplib's structures and graphs beside ac-library-rs's, each through its public interface.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::library::{bundled, from_file, reading};
use crate::support::{Sandbox, checkout};
use crate::timing::{Report, Target, race, run};

/// The jobs of `baselines/structures.rs`, which makes their data itself.
const JOBS: [&str; 7] = [
    "union-find",
    "fenwick",
    "segment-tree",
    "components",
    "two-sat",
    "max-flow",
    "min-cost-flow",
];

pub fn beside_ac_library(report: &mut Report) -> Result<()> {
    let sandbox = Sandbox::workspace();
    let [example, both] = [
        ("example", "lib/examples/range_affine_range_sum.rs"),
        ("both", "cli/benches/ratios/baselines/structures.rs"),
    ]
    .map(|(name, path)| {
        sandbox.solution(name, &std::fs::read_to_string(checkout().join(path))?);
        // Both libraries together are too long for Codeforces.
        bundled(&sandbox, &["--judge", "library-checker", name])
    });
    let (example, both) = (example?, both?);
    let mut compare = |job: &str, ours: &Path, inputs: [String; 2], target| -> Result<()> {
        let [for_them, for_us] = inputs;
        let (for_them, for_us) = (
            sandbox.write("a.in", for_them),
            sandbox.write("b.in", for_us),
        );
        ensure!(
            run(&mut reading(&both, &for_them)?)? == run(&mut reading(ours, &for_us)?)?,
            "the answers to {job} differ"
        );
        let [theirs, ours] = race(
            7,
            [&mut || from_file(&both, &for_them), &mut || {
                from_file(ours, &for_us)
            }],
        )?;
        report.ratio(
            &format!("{job}: ac-library-rs / cplib"),
            theirs,
            ours,
            Target::AtLeast(target),
        );
        Ok(())
    };

    let queries = affine_queries();
    compare(
        "range-affine",
        &example,
        [format!("range-affine acl {queries}"), queries],
        1.5,
    )?;
    for job in JOBS {
        compare(
            job,
            &both,
            ["acl", "cplib"].map(|library| format!("{job} {library}")),
            1.0,
        )?;
    }
    Ok(())
}

/// A random input of Library Checker's `range_affine_range_sum`, at its full size.
fn affine_queries() -> String {
    const SIZE: usize = 500_000;
    const RESIDUES: std::ops::Range<u32> = 1..998_244_353;
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), format!("{SIZE} {SIZE}\n"));
    text.extend((0..SIZE).map(|_| format!("{} ", random.u32(RESIDUES))));
    for _ in 0..SIZE {
        let (a, b) = (random.usize(..SIZE), random.usize(..SIZE));
        let range = format!("{} {}", a.min(b), a.max(b) + 1);
        text += &match random.bool() {
            true => format!(
                "0 {range} {} {}\n",
                random.u32(RESIDUES),
                random.u32(RESIDUES)
            ),
            false => format!("1 {range}\n"),
        };
    }
    text
}
