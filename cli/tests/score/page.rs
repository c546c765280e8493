//! The report, in a real browser.

use std::fs;

use crate::support::Ran;
use crate::{desk, score, tools};

#[test]
fn the_page_shows_groups_parameters_pictures_and_the_diff() {
    let Some([chromium]) = tools(["chromium"]) else {
        return;
    };
    let desk = desk();
    desk.script(
        "vis",
        r#"echo "<svg>$(cat "$2")</svg>" > out.svg; echo "Score = $(cat "$2")""#,
    );
    let solution = r#"read n; echo "odd = $((n % 2))" >&2; echo $((n * X))"#;
    score(
        &desk,
        solution,
        &["--seeds=0..4", "--param=X=1", "--label=<b>one"],
    )
    .exits(0);
    score(&desk, solution, &["--seeds=0..4", "--param=X=4"]).exits(0);
    desk.write("scores/runs/1/solution.rs", "a\nb\n<old>\nc\nd\n");
    desk.write("scores/runs/2/solution.rs", "a\nnew\nb\nc\nd\n");
    let tune = [
        "tune",
        "--exe=./solution",
        "--gen=./gen",
        "--scorer=./vis",
        "--range=X=1..=9",
        "--runs=30",
    ];
    desk.cpw(&tune).exits(0);
    assert_eq!(desk.read("scores/runs/2/vis/3.svg"), "<svg>16</svg>\n");
    assert!(!desk.path("out.svg").exists());

    let mut browser = desk.program(chromium);
    browser.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    browser.args([
        "--disable-background-networking",
        "--disable-component-update",
        "--dump-dom",
    ]);
    // Chromium refuses to start as root with its sandbox.
    let is_root = std::os::unix::fs::MetadataExt::uid(&fs::metadata(desk.root()).unwrap()) == 0;
    browser.args(is_root.then_some("--no-sandbox"));
    browser.arg(format!(
        "--user-data-dir={}",
        desk.path("profile").display()
    ));
    let page = Ran::of(browser.arg(desk.path("scores/report.html")))
        .exits(0)
        .stdout;
    let (shown, _) = page.split_once("<script").unwrap();
    for expected in [
        "<td>&lt;b&gt;one</td>",
        "<td>best, X=4</td>",
        "<td>0</td><td>2</td><td>12</td><td>100.00%</td><td>3</td><td>25.00%</td>",
        r#"<iframe sandbox="allow-scripts" src="runs/2/vis/0.svg""#,
        r#"<div class="added">+new</div><div class=""> b</div><div class="bad">-&lt;old&gt;</div><div class=""> c</div>"#,
        "<title>run 2: X=4</title>",
        "<figcaption>X, best at 9</figcaption>",
    ] {
        assert!(shown.contains(expected), "{expected}\n{shown}");
    }
    assert!(
        !shown.contains(" hidden=") && !shown.contains("NaN"),
        "{shown}"
    );
}
