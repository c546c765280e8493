//! The README and the docs tell the truth: their commands run, and what they name exists.

#[cfg(unix)]
mod output;
mod page;
#[cfg(unix)]
mod reader;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;

use page::Page;
use support::{Sandbox, checkout};

/// Each command, with its help.
fn commands() -> BTreeMap<String, String> {
    let outside = Sandbox::empty();
    let help = outside.cpw(&["--help"]).exits(0).stdout;
    let (_, listed) = help.split_once("Commands:\n").unwrap();
    let names = listed
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let with_help = |name: &str| (name.into(), outside.cpw(&["help", name]).exits(0).stdout);
    names
        .filter(|&name| name != "help")
        .map(with_help)
        .collect()
}

#[cfg(unix)]
#[test]
fn each_command_prints_what_its_page_shows() {
    let has_commands = |page: &Page| page.blocks().any(|block| block.kind == "console");
    // `PAGE=contest cargo test --test docs` follows one page.
    let wanted = std::env::var("PAGE").unwrap_or_default();
    let mut pages = Page::all();
    pages.retain(|page| {
        page.path
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .contains(&wanted)
    });
    pages.retain(has_commands);
    assert!(!pages.is_empty());
    for page in pages {
        println!("{}", page.path.display());
        reader::follow(&page);
    }
}

#[test]
fn each_command_and_flag_that_is_named_exists() {
    let commands = commands();
    for page in Page::all() {
        for code in page.code() {
            let call = code.trim_start_matches("$ ").trim_start_matches("cargo ");
            let mut words = call
                .split(['#', '|', ';', '`'])
                .next()
                .unwrap()
                .split_whitespace();
            let (Some("just" | "cpw"), Some(command)) = (words.next(), words.next()) else {
                continue;
            };
            if command == "bench" || !command.starts_with(|c: char| c.is_ascii_lowercase()) {
                continue;
            }
            let place = format!("{}: {code}", page.path.display());
            let help = commands.get(command).expect(&place);
            let words = words.map(|word| word.trim_matches(['[', ']']));
            for flag in words.filter(|word| word.starts_with("--")) {
                let flag = flag.split('=').next().unwrap();
                assert!(help.split_whitespace().any(|word| word == flag), "{place}");
            }
        }
    }
}

#[test]
fn the_reference_has_every_command_and_every_key() {
    let reference = Page::at(checkout().join("docs/commands.md"));
    for command in commands().keys() {
        assert!(
            reference.text.contains(&format!("| `cpw {command}")),
            "{command}"
        );
    }

    let workspace = Sandbox::workspace();
    workspace.solution("a", "");
    workspace.write("testcases/a/problem.toml", "zzzzzz = 1");
    let refusal = workspace.cpw(&["run", "a"]).exits(2).stderr;
    let (_, keys) = refusal.split_once("expected one of").unwrap();
    for key in keys.split('`').skip(1).step_by(2) {
        let is_its_row = |row: &str| {
            row.starts_with('|') && row.split('|').nth(1).unwrap().contains(&format!("`{key}`"))
        };
        assert!(reference.text.lines().any(is_its_row), "{key}");
    }
}

#[test]
fn each_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let mut heading = heading.trim_start_matches('#').trim().to_lowercase();
        heading.retain(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
        heading.replace(' ', "-")
    };
    for page in Page::all() {
        let links = page.prose().flat_map(|text| text.split("](").skip(1));
        let links = links.map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let place = format!("{}: {link}", page.path.display());
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => page.path.clone(),
                file => page.path.with_file_name(file),
            };
            assert!(target.exists(), "{place}");
            if !section.is_empty() {
                let target = Page::at(target);
                let mut headings = target.text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|line| anchor(line) == section), "{place}");
            }
        }
    }
}

#[test]
fn the_picture_shows_only_lines_that_the_round_prints() {
    let round = Page::at(checkout().join("docs/contest.md"));
    let picture = std::fs::read_to_string(checkout().join("docs/round.svg")).unwrap();
    let texts = Vec::from_iter(picture.lines().filter(|line| line.starts_with("<text")));
    assert!(!texts.is_empty());
    for text in texts {
        let pieces = text.split('<').filter_map(|piece| piece.split_once('>'));
        let line = String::from_iter(pieces.map(|(_, piece)| piece));
        assert!(round.code().any(|shown| shown == line), "{line}");
    }
}
