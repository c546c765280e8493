//! This crate's own text, from which `cpw init` makes a workspace's editable `lib`.

macro_rules! files {
    ($($path:literal,)*) => {
        &[("Cargo.toml", MANIFEST), $((concat!("src/", $path), include_str!($path))),*]
    };
}

/// Every file of a copy that builds on its own: its path, with `/`, and its text.
///
/// ```
/// assert!(cplib::sources::FILES.iter().any(|&(path, _)| path == "src/lib.rs"));
/// ```
pub const FILES: &[(&str, &str)] = files![
    "atcoder.rs",
    "debug.rs",
    "games/cyclic.rs",
    "games/dense_steps.rs",
    "games/grundy.rs",
    "games/hackenbush.rs",
    "games/hashing.rs",
    "games/mod.rs",
    "games/nim.rs",
    "games/nimber.rs",
    "games/octal.rs",
    "games/periodic.rs",
    "games/subtraction.rs",
    "games/wythoff.rs",
    "improve.rs",
    "io/bulk/digits.rs",
    "io/bulk/mod.rs",
    "io/bulk/numerals.rs",
    "io/files.rs",
    "io/layout.rs",
    "io/mod.rs",
    "io/readable.rs",
    "io/reader.rs",
    "io/reader/tests.rs",
    "io/writable.rs",
    "io/writer.rs",
    "jury.rs",
    "lib.rs",
    "modular/factorials.rs",
    "modular/integer.rs",
    "modular/inverses.rs",
    "modular/mod.rs",
    "modular/modulus.rs",
    "prelude.rs",
    "primes/large.rs",
    "primes/mod.rs",
    "primes/montgomery.rs",
    "primes/sieve.rs",
    "random/graph.rs",
    "random/mod.rs",
    "random/noise.rs",
    "random/span.rs",
    "random/tape.rs",
    "random/tests.rs",
    "sources.rs",
    "stack.rs",
];

/// Not the crate's own manifest, which inherits from a workspace and is rewritten by packaging.
const MANIFEST: &str = concat!(
    "[package]\nname = \"cplib\"\nversion = \"",
    env!("CARGO_PKG_VERSION"),
    "\"\nlicense = \"",
    env!("CARGO_PKG_LICENSE"),
    "\"\nedition = \"2021\"\nrust-version = \"",
    env!("CARGO_PKG_RUST_VERSION"),
    "\"\npublish = false

[dependencies]
ac-library-rs = { version = \"0.2\", optional = true }

[features]
# Lets cplib read, write and compute with that crate's modular integers.
ac-library-rs = [\"dep:ac-library-rs\"]
# Set by `cpw test`, `run` and `stress`, and never in a bundle.
local = []
# Hands out this crate's own sources, for `cpw init`.
sources = []
"
);
