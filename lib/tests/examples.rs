//! Each example on a small case that was worked out on paper.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// A name, an input, and each right output with `|` between them. `;` ends a line.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("aho_corasick", "2 ab bab", "6;0 0;1 3;0 0;3 1;4 2;2 5"),
    ("assignment", "2  1 2  1 5", "3;1 0"),
    ("biconnected_components", "3 1  0 1", "2;2 0 1;1 2"),
    ("bipartitematching", "2 2 3  0 0  0 1  1 0", "2;0 1;1 0"),
    ("closest_pair", "1 3  0 0  9 9  2 1", "0 2"),
    ("convolution_mod", "2 2  1 998244352  1 1", "1 0 998244352"),
    ("convolution_mod_1000000007", "2 2  1 1000000006  1 1", "1 0 1000000006"),
    ("cycle_detection", "3 3  0 1  1 2  2 1", "2;1;2|2;2;1"),
    ("discrete_logarithm_mod", "2  2 8 24  2 3 7", "3;-1"),
    ("enumerate_palindromes", "abaa", "1 0 3 0 1 2 1"),
    ("eulerian_trail_undirected", "2  3 2  0 1  1 2  4 2  0 1  2 3", "Yes;0 1 2;0 1;No|Yes;2 1 0;1 0;No"),
    ("find_linear_recurrence", "5  1 1 3 5 11", "2;1 2"),
    ("frequency_table_of_tree_distance", "5  0 1  0 2  0 3  3 4", "4 4 2 0"),
    ("jump_on_tree", "4 2  0 1  0 2  2 3  1 3 2  1 3 4", "2;-1"),
    ("kth_term_of_linearly_recurrent_sequence", "2 10  0 1  1 1", "55"),
    ("lca", "4 2  0 1 1  2 3  0 3", "1;0"),
    ("line_add_get_min", "1 3  2 0  1 4  0 -1 3  1 4", "8;-1"),
    ("many_aplusb", "2  1 2  1000000000000000000 5", "3;1000000000000000005"),
    ("matrix_det", "2  1 2  3 4", "998244351"),
    ("minimum_spanning_tree", "3 3  0 1 7  1 2 9  0 2 3", "10;2 0|10;0 2"),
    ("ordered_set", "2 8  10 30  0 30  0 20  1 10  2 2  2 3  3 30  4 19  5 19", "30;-1;2;-1;20"),
    ("persistent_unionfind", "3 4  0 -1 0 1  0 -1 1 2  1 0 0 1  1 1 0 1", "1;0"),
    ("range_kth_smallest", "4 2  5 1 4 1  0 3 1  1 4 1", "4;1"),
    ("shortest_path", "3 3 0 2  0 2 9  0 1 3  1 2 4", "7 2;0 1;1 2"),
    ("sort_points_by_argument", "3  -1 0  1 1  0 -1", "0 -1;1 1;-1 0"),
    ("sqrt_mod", "2  2 7  3 7", "3;-1|4;-1"),
    ("static_convex_hull", "1 4  0 2  1 1  2 0  0 0", "3;0 0;2 0;0 2"),
    ("static_range_inversions_query", "5 3  4 1 4 0 2  0 5  1 3  2 5", "6;0;2"),
    ("staticrmq", "4 2  5 2 7 4  0 4  2 4", "2;4"),
    ("system_of_linear_equations", "2 2  2 1  7 4  4 15", "0;1 2"),
    ("tree_diameter", "4  0 1 5  0 2 1  0 3 4", "9 3;1 0 3|9 3;3 0 1"),
    ("tree_path_composite_sum", "2  1 10  0 1 2 3", "24 15"),
    ("two_edge_connected_components", "3 3  0 1  1 0  1 2", "2;2 0 1;1 2"),
    ("unionfind_with_potential", "3 4  0 0 1 5  0 1 0 5  1 0 1  1 0 2", "1;0;5;-1"),
    ("vertex_set_path_composite", "2 4  2 1  3 0  0 1  1 0 1 1  1 1 0 1  0 1 1 5  1 0 1 1", "9;7;8"),
];

/// Builds the examples, unless `cargo test` just has, and gives their folder.
fn built() -> PathBuf {
    let features = [
        ("ac-library-rs", cfg!(feature = "ac-library-rs")),
        ("local", cfg!(feature = "local")),
        ("sources", cfg!(feature = "sources")),
    ];
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--examples", "--target-dir"])
        .arg(target);
    for (feature, _) in features.iter().filter(|feature| feature.1) {
        cargo.args(["--features", feature]);
    }
    assert!(cargo.status().unwrap().success());
    target.join("debug/examples")
}

#[test]
fn each_example_answers_its_case() {
    let folder = built();
    assert_eq!(std::fs::read_dir("examples").unwrap().count(), CASES.len());
    for (name, input, right) in CASES {
        let mut example = Command::new(folder.join(name));
        let mut child = example
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let ran = child.wait_with_output().unwrap();
        let output = String::from_utf8(ran.stdout)
            .unwrap()
            .trim_end()
            .replace('\n', ";");
        assert!(
            ran.status.success() && right.split('|').any(|one| one == output),
            "{name}: {output}"
        );
    }
}
