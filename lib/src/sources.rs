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
    "annealing.rs",
    "atcoder.rs",
    "debug.rs",
    "games/cyclic.rs",
    "games/dense_steps.rs",
    "games/grundy.rs",
    "games/hackenbush.rs",
    "games/mod.rs",
    "games/nim.rs",
    "games/nimber.rs",
    "games/octal.rs",
    "games/periodic.rs",
    "games/subtraction.rs",
    "games/wythoff.rs",
    "geometry/closest.rs",
    "geometry/hull.rs",
    "geometry/mod.rs",
    "geometry/point.rs",
    "geometry/polygons.rs",
    "geometry/segments.rs",
    "graph/adjacency.rs",
    "graph/assignment.rs",
    "graph/cuts.rs",
    "graph/cycles.rs",
    "graph/euler.rs",
    "graph/heap.rs",
    "graph/matching.rs",
    "graph/mod.rs",
    "graph/negative.rs",
    "graph/paths.rs",
    "graph/spanning.rs",
    "grid.rs",
    "hashing.rs",
    "improve.rs",
    "io/bulk/digits.rs",
    "io/bulk/mod.rs",
    "io/bulk/narrow.rs",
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
    "modular/any.rs",
    "modular/combination.rs",
    "modular/convolution/lanes.rs",
    "modular/convolution/mod.rs",
    "modular/convolution/transform.rs",
    "modular/elimination.rs",
    "modular/factorials.rs",
    "modular/integer.rs",
    "modular/inverses.rs",
    "modular/matrix.rs",
    "modular/mod.rs",
    "modular/modulus.rs",
    "modular/recurrences.rs",
    "modular/roots.rs",
    "numbers/divisors.rs",
    "numbers/euclid.rs",
    "numbers/mod.rs",
    "numbers/xor_basis.rs",
    "pages.rs",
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
    "ranges.rs",
    "sequences.rs",
    "sources.rs",
    "stack.rs",
    "strings/aho_corasick.rs",
    "strings/borders.rs",
    "strings/hashes.rs",
    "strings/mod.rs",
    "strings/palindromes.rs",
    "structures/bit_set.rs",
    "structures/li_chao.rs",
    "structures/mo.rs",
    "structures/mod.rs",
    "structures/multiset.rs",
    "structures/potentials.rs",
    "structures/rollback.rs",
    "structures/sparse_table.rs",
    "structures/wavelet.rs",
    "tree/centroids.rs",
    "tree/folds.rs",
    "tree/mod.rs",
    "tree/paths.rs",
    "tree/rooted.rs",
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
