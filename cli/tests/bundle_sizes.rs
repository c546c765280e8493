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

/// In bytes, readable and minified.
const LIMITS: [(&str, [usize; 2]); 4] = [
    ("read", [15_595, 13_050]),
    ("fastout", [15_406, 12_969]),
    ("iterate", [21_375, 17_502]),
    ("acl", [21_132, 16_131]),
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
