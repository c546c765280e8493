//! `cpw bundle --manifest-path`, on packages of every shape and on bad ones.

mod support;

use support::{Ran, Sandbox};

fn manifest(name: &str, rest: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n{rest}")
}

/// A program with one library, `aid`.
fn package(main: &str, library: &str) -> Sandbox {
    let package = Sandbox::empty();
    package.write(
        "Cargo.toml",
        manifest(
            "app",
            "[workspace]\n[dependencies]\naid = { path = 'aid' }\n",
        ),
    );
    package.write("src/main.rs", main);
    package.write("aid/Cargo.toml", manifest("aid", ""));
    package.write("aid/src/lib.rs", library);
    package
}

fn bundle(package: &Sandbox, flags: &[&str]) -> Ran {
    let mut command = package.command(
        &[
            &["bundle", "--manifest-path", "Cargo.toml", "-o", "out.rs"],
            flags,
        ]
        .concat(),
    );
    Ran::of(command.env_remove("CARGO_TARGET_DIR"))
}

fn output_of_bundle(package: &Sandbox) -> String {
    Ran::of(
        package
            .program("rustc")
            .args(["--edition=2021", "out.rs", "-o", "out.exe"]),
    )
    .exits(0);
    Ran::of(&mut package.program(package.path("out.exe")))
        .exits(0)
        .stdout
}

#[track_caller]
fn refused(package: &Sandbox) -> Ran {
    let ran = bundle(package, &["--no-check"]).exits(2);
    assert!(!package.path("out.rs").exists());
    ran
}

const CALLS_AID: &str = "fn main() { println!(\"{:?}\", aid::value()); }\n";

#[test]
fn binaries_examples_and_the_packages_own_library() {
    let package = package(CALLS_AID, "pub fn value() -> u8 { 1 }");
    package.write("src/lib.rs", "pub fn twice() -> u8 { aid::value() * 2 }");
    package.write(
        "src/bin/other.rs",
        "fn main() { println!(\"{}\", app::twice()); }",
    );
    package.write(
        "examples/shown.rs",
        "fn main() { println!(\"{}\", app::twice() + aid::value()); }",
    );
    refused(&package)
        .complains("several binaries")
        .complains("app, other");
    for (flag, name, expected) in [
        ("--bin", "app", "1\n"),
        ("--bin", "other", "2\n"),
        ("--example", "shown", "3\n"),
    ] {
        bundle(&package, &[flag, name, "--no-check"]).exits(0);
        assert_eq!(output_of_bundle(&package), expected);
    }
    bundle(&package, &["--bin", "missing"])
        .exits(2)
        .complains("no binary named `missing`");
    assert!(!package.path("out.rs").exists());
}

#[test]
fn a_git_dependency_is_credited_and_cut_to_the_judges_systems() {
    let package = package(CALLS_AID, "");
    let remote = Sandbox::empty();
    remote.write("Cargo.toml", manifest("aid", "license = 'BSD-2-Clause'\n"));
    remote.write(
        "LICENSE",
        "Copyright (c) 2020 The aid project\r\nKeep this notice.\rfn broken(\n",
    );
    remote.write(
        "src/lib.rs",
        "#[cfg(target_os = \"haiku\")] pub fn value() -> u8 { 7777 }
        #[cfg(windows)] pub fn value() -> u8 { 3 * 3 }
        #[cfg(not(any(windows, target_os = \"haiku\")))] pub fn value() -> u8 { 9 }",
    );
    for arguments in [
        "init -q",
        "add .",
        "-c user.name=test -c user.email=test@example.invalid commit -qm first",
    ] {
        Ran::of(remote.program("git").args(arguments.split(' '))).exits(0);
    }
    let dependency = format!(
        "[workspace]\n[dependencies]\naid = {{ git = 'file://{}' }}\n",
        remote.root().display()
    );
    package.write("Cargo.toml", manifest("app", &dependency));
    let mut command = package.command(&[
        "bundle",
        "--manifest-path",
        "Cargo.toml",
        "-o",
        "out.rs",
        "--no-check",
    ]);
    Ran::of(command.env("CARGO_HOME", package.path("cargo-home"))).exits(0);
    assert_eq!(output_of_bundle(&package), "9\n");
    let text = package.read("out.rs");
    assert!(
        text.contains("// aid 0.1.0 (BSD-2-Clause), Copyright (c) 2020 The aid project\n"),
        "{text}"
    );
    assert!(text.contains("// Keep this notice."));
    assert!(text.contains("3 * 3"), "a judge may run Windows");
    assert!(!text.contains("7777"), "no judge runs Haiku");
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_or_on_how_files_were_saved() {
    let (main, library) = (
        CALLS_AID,
        "//! Aid.\npub fn value() -> &'static str {\n    \"two\nlines\"\n}\n",
    );
    let as_saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let [clean, windows] = [
        package(main, library),
        package(&as_saved(main), &as_saved(library)),
    ]
    .map(|package| {
        bundle(&package, &["--no-check"]).exits(0);
        assert_eq!(output_of_bundle(&package), "\"two\\nlines\"\n");
        package.read("out.rs")
    });
    assert_eq!(clean, windows);
}

#[test]
fn a_change_to_a_manifest_is_noticed() {
    let package = package(
        CALLS_AID,
        "pub fn value() -> bool { cfg!(feature = \"on\") }",
    );
    for (features, expected) in [
        ("on = []", "false\n"),
        ("on = []\ndefault = ['on']", "true\n"),
    ] {
        package.write(
            "aid/Cargo.toml",
            manifest("aid", &format!("[features]\n{features}\n")),
        );
        bundle(&package, &["--no-check"]).exits(0);
        assert_eq!(output_of_bundle(&package), expected);
    }
}

#[test]
fn broken_sources_are_refused_with_file_and_line() {
    let deep = format!(
        "\npub fn value() -> u8 {{ {}1{} }}",
        "(".repeat(100_000),
        ")".repeat(100_000)
    );
    let long = format!("\npub fn value() -> i8 {{ {}1 }}", "- ".repeat(100_000));
    let generic = format!(
        "\ntype Deep = {}u8{};",
        "Vec<".repeat(100_000),
        ">".repeat(100_000)
    );
    for (library, cause) in [
        ("\npub fn value( -> u8 { 1 }", "syntax error"),
        ("\npub fn value() -> { 1 }", "syntax error"),
        ("\nmod gone;", "the file of module `gone` is missing"),
        ("\n#[path = \"lib.rs\"] mod again;", "circular modules"),
        ("\ninclude!(\"lib.rs\");", "circular modules"),
        (
            "\npub fn value() -> &'static str { include_str!(\"gone.txt\") }",
            "cannot read",
        ),
        (
            "\npub fn value() -> &'static str { env!(\"HOME\") }",
            "`env!` reads `HOME`",
        ),
        (
            "\n#[link(name = \"z\")] extern \"C\" { pub fn value(); }",
            "this links the native library `z`",
        ),
        (&deep, "brackets nest deeper than the limit"),
        (
            &long,
            "an expression or type nests or runs on past the limit",
        ),
        (
            &generic,
            "an expression or type nests or runs on past the limit",
        ),
    ] {
        refused(&package(CALLS_AID, library)).complains(&format!("lib.rs:2: {cause}"));
    }
    let package = package(CALLS_AID, "");
    package.write("aid/src/lib.rs", b"\n// caf\xe9\n");
    refused(&package).complains("lib.rs:2: the file is not UTF-8");
    package.write("aid/src/lib.rs", " ".repeat(17 << 20));
    refused(&package).complains("over the limit of 16 MiB");
}

#[test]
fn what_a_build_script_links_is_refused_and_what_it_probes_is_warned_of() {
    let package = package(CALLS_AID, "pub fn value() -> bool { cfg!(wide) }");
    let probe = "fn main() { if std::env::var(\"CARGO_CFG_TARGET_OS\").is_ok() { println!(\"cargo:rustc-cfg=wide\"); } }";
    package.write("aid/build.rs", probe);
    bundle(&package, &["--no-check"])
        .exits(0)
        .complains("build script found for this machine's target");
    assert_eq!(output_of_bundle(&package), "true\n");
    package.write("aid/Cargo.toml", manifest("aid", "links = 'z'\n"));
    package.write(
        "aid/build.rs",
        "fn main() { println!(\"cargo:rustc-link-lib=z\"); }",
    );
    refused(&package).complains("Cargo.toml:5: aid links the native library `z`");
}

#[test]
fn a_dependency_of_this_target_alone_is_warned_of() {
    let package = package(CALLS_AID, "pub fn value() {}");
    let dependency =
        "[workspace]\n[target.'cfg(any(unix, windows))'.dependencies]\naid = { path = 'aid' }\n";
    package.write("Cargo.toml", manifest("app", dependency));
    bundle(&package, &["--no-check"])
        .exits(0)
        .complains("aid 0.1.0 is a dependency for this machine's target");
}

#[test]
fn a_cut_that_does_not_compile_is_widened() {
    // Only inference names `Unit`, and the impl that the call needs has a rival, so it is cut.
    let library = "#[derive(Default)] pub struct Unit;\npub struct Holder<T>(T);\n\
        impl std::ops::Index<Unit> for Holder<u8> { type Output = u8; fn index(&self, _: Unit) -> &u8 { &0 } }\n\
        impl std::ops::Index<u8> for Holder<u16> { type Output = u8; fn index(&self, _: u8) -> &u8 { &1 } }\n\
        pub fn value() -> u8 { Holder(0u8)[Default::default()] }";
    let package = package(CALLS_AID, library);
    bundle(&package, &[])
        .exits(0)
        .complains("the smallest bundle did not compile");
    assert_eq!(output_of_bundle(&package), "0\n");
}

#[test]
fn judges_are_read_from_the_package_and_not_from_a_folder_above() {
    let home = Sandbox::empty();
    home.write("app/Cargo.toml", manifest("app", "[workspace]\n"));
    home.write("app/src/main.rs", "fn main() {}");
    let flags = "bundle --manifest-path app/Cargo.toml --no-check -o - --judge school";
    let flags = Vec::from_iter(flags.split(' '));
    home.write("judges.toml", "[school]");
    home.cpw(&flags)
        .exits(2)
        .complains("no judge named `school`");
    home.write("app/judges.toml", "[school]");
    home.cpw(&flags).exits(0).prints("fn main() {}");
}

#[test]
fn a_bundle_that_fails_for_its_edition_names_the_librarys_own_line() {
    let chain =
        "\n\npub fn value() -> bool { if let Some(n) = Some(2) && n > 1 { true } else { false } }";
    let package = package(CALLS_AID, chain);
    package.write(
        "aid/Cargo.toml",
        manifest("aid", "").replace("2021", "2024"),
    );
    let ran = bundle(&package, &[]).exits(1);
    ran.complains("lib.rs:3: let chains")
        .complains("uses what edition 2021 lacks");
}
