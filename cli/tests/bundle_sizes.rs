//! The sizes of ordinary programs' bundles. They depend only on the sources, so they are asserted.

mod support;

use support::{Sandbox, checkout};

const MANIFEST: &str = "
[package]
name = 'programs'
edition = '2021'
[workspace]
[dependencies]
ac-library-rs = '=0.2.0'
itertools = '=0.16.0'
proconio = { version = '=0.6.0', features = ['derive'] }
";

/// In bytes, readable and minified. Each leaves about 3% to grow.
const LIMITS: [(&str, [usize; 2]); 4] = [
    ("read", [12_850, 10_750]),
    ("fastout", [10_300, 8_700]),
    ("iterate", [17_000, 13_850]),
    ("acl", [19_850, 15_600]),
];

#[test]
fn ordinary_programs_stay_small() {
    let package = Sandbox::building();
    package.write("Cargo.toml", MANIFEST);
    package.copy("Cargo.lock");
    let mut too_large = Vec::new();
    for (name, limits) in LIMITS {
        let source = checkout().join(format!("cli/benches/ratios/programs/{name}.rs"));
        package.write(format!("src/bin/{name}.rs"), std::fs::read(source).unwrap());
        for (limit, flags) in limits.into_iter().zip([&[][..], &["--minify"]]) {
            let fixed = [
                "bundle",
                "--manifest-path=.",
                "--no-check",
                "-o-",
                "--bin",
                name,
            ];
            let bytes = package.cpw(&[&fixed, flags].concat()).exits(0).stdout.len();
            println!("{name} {flags:?}: {bytes} bytes, at most {limit}");
            too_large.extend((bytes > limit).then_some(name));
        }
    }
    assert!(too_large.is_empty(), "{too_large:?}");
}
