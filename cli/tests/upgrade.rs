//! `cpw upgrade`, on a workspace of the first release and on one with a record.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use flate2::read::{GzDecoder, GzEncoder};
use flate2::{Compression, Crc};
use serde_json::{Value, json};
use support::{Ran, Sandbox, checkout};

/// Of the Rust files that commit 2b3089a shipped, as `git show` gives them, in the order of their
/// paths in a workspace.
const FIRST_RELEASE_CRC: u32 = 0x93da4ca1;
const RECORD: &str = ".cpw/shipped.json.gz";

fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read(entry.path()) {
            Ok(bytes) => drop(files.insert(name, bytes)),
            Err(_) => {
                let below = contents(&entry.path()).into_iter();
                files.extend(below.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
            }
        }
    }
    files
}

fn edit(home: &Sandbox, path: &str, from: &str, to: &str) {
    let text = home.read(path);
    assert!(text.contains(from), "{text}");
    home.write(path, text.replacen(from, to, 1));
}

fn append(home: &Sandbox, path: &str, text: &str) {
    home.write(path, home.read(path) + text);
}

fn unpacked(record: &Path) -> Value {
    serde_json::from_reader(GzDecoder::new(&fs::read(record).unwrap()[..])).unwrap()
}

/// What that release's `init` wrote, by path.
fn first_release() -> BTreeMap<String, String> {
    let record = unpacked(&checkout().join("cli/templates/workspace/first-release.json.gz"));
    serde_json::from_value(record["shipped"].clone()).unwrap()
}

fn as_first_release(home: Sandbox) -> Sandbox {
    for (path, text) in first_release() {
        home.write(path, text);
    }
    home
}

#[test]
fn the_record_of_the_first_release_has_the_sources_of_its_commit() {
    let mut checksum = Crc::new();
    for (path, text) in first_release() {
        if path.ends_with(".rs") {
            checksum.update(text.as_bytes());
        }
    }
    assert_eq!(checksum.sum(), FIRST_RELEASE_CRC);
}

#[cfg(unix)]
#[test]
fn a_changed_file_keeps_its_mode_and_a_copy_of_it_is_kept() {
    use std::os::unix::fs::PermissionsExt;

    let (changed, gone) = ("lib/src/debug.rs", "lib/src/gone.rs");
    let home = older(&[(changed, Some("old\n")), (gone, Some("gone\n"))]);
    append(&home, changed, "mine\r\n");
    fs::set_permissions(home.path(changed), PermissionsExt::from_mode(0o750)).unwrap();
    home.cpw(&["upgrade"])
        .exits(0)
        .prints(".cpw/before-upgrade/1");
    assert_eq!(
        home.path(changed).metadata().unwrap().permissions().mode() & 0o777,
        0o750
    );
    let copy = |path| home.read(format!(".cpw/before-upgrade/1/{path}"));
    assert_eq!([copy(changed), copy(gone)], ["old\nmine\r\n", "gone\n"]);
}

#[test]
fn one_edit_in_a_file_that_has_changed_much_is_at_most_one_conflict() {
    let home = as_first_release(Sandbox::empty());
    let file = "lib/src/io/reader.rs";
    home.write(file, format!("// mine\n{}", home.read(file)));
    home.cpw(&["upgrade"]).prints("upgraded");
    let merged = home.read(file);
    assert!(merged.contains("// mine") && merged.matches("<<<<<<<").count() <= 1);
}

#[test]
fn the_first_releases_workspace_gets_todays_files_and_keeps_the_users() {
    let home = as_first_release(Sandbox::building());
    home.write("lib/src/mine.rs", "pub const A: u8 = 1;\n");
    edit(
        &home,
        "lib/src/lib.rs",
        "pub mod modular;",
        "pub mod mine;\npub mod modular;",
    );
    append(&home, "lib/src/prelude.rs", "pub use crate::mine::A;\n");
    append(&home, "lib/src/io/mod.rs", "\npub const B: u8 = 2;\n");
    append(&home, "justfile", "\nscore:\n    echo mine\n");
    edit(&home, "solutions/Cargo.toml", "itertools = \"0.16\"\n", "");
    edit(
        &home,
        "solutions/templates/multi.rs",
        "use cplib::{print, println};",
        "use cplib::println;",
    );
    let windows = home.read("lib/src/io/writer.rs").replace('\n', "\r\n");
    home.write("lib/src/io/writer.rs", format!("\u{feff}{windows}"));
    // `gen` is a keyword of edition 2024.
    home.solution(
        "old",
        "use cplib::prelude::*; fn main() { let gen = A + cplib::io::B; outln!(gen); }",
    );
    let before = contents(home.root());

    home.cpw(&["upgrade", "--dry-run"])
        .exits(0)
        .prints("nothing was written");
    assert!(contents(home.root()) == before);
    home.cpw(&["upgrade"]).exits(0).prints("merged    justfile");

    let new = Sandbox::empty();
    new.cpw(&["init", "."]).exits(0);
    let (ours, yours) = (contents(new.root()), contents(home.root()));
    let mut paths = Vec::from_iter(ours.keys().chain(yours.keys()).map(String::as_str));
    let plain = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).replace(['\r', '\u{feff}'], "");
    paths.retain(|&path| ours.get(path).map(plain) != yours.get(path).map(plain));
    paths.retain(|path| !path.starts_with(".cpw/before-upgrade"));
    paths.sort();
    paths.dedup();
    let edited = [
        RECORD,
        "justfile",
        "lib/src/io/mod.rs",
        "lib/src/lib.rs",
        "lib/src/mine.rs",
        "lib/src/prelude.rs",
        "solutions/Cargo.toml",
        "solutions/src/bin/old.rs",
        "solutions/templates/multi.rs",
    ];
    assert_eq!(paths, edited);
    let justfile = home.read("justfile");
    assert!(
        justfile.contains("cpw submit")
            && justfile.contains("echo mine")
            && !justfile.contains("cpw score")
    );
    assert!(!home.read("solutions/Cargo.toml").contains("itertools"));
    assert!(!home.read("solutions/templates/multi.rs").contains("<<<"));
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
    assert!(contents(home.root()) == yours);

    home.copy("Cargo.lock");
    assert_eq!(home.cpw(&["run", "old"]).exits(0).stdout, "3\n");
}

/// A workspace whose `init` wrote these texts in place of today's. `None` is a file that it lacked.
fn older(files: &[(&str, Option<&str>)]) -> Sandbox {
    let home = Sandbox::empty();
    home.cpw(&["init", "."]).exits(0);
    let mut record = unpacked(&home.path(RECORD));
    for &(path, text) in files {
        if let Some(text) = text {
            home.write(path, text);
            record["shipped"][path] = json!(text);
        } else {
            fs::remove_file(home.path(path)).unwrap();
            record["shipped"].as_object_mut().unwrap().remove(path);
        }
    }
    let (record, mut packed) = (record.to_string(), Vec::new());
    GzEncoder::new(record.as_bytes(), Compression::fast())
        .read_to_end(&mut packed)
        .unwrap();
    home.write(RECORD, packed);
    home
}

fn today(path: &str) -> String {
    fs::read_to_string(checkout().join(path)).unwrap()
}

#[test]
fn a_conflict_is_marked_and_reported_until_it_is_settled() {
    let (file, gone, left) = ("lib/src/debug.rs", "lib/src/gone.rs", "lib/src/left.rs");
    let old = Some("old\n");
    let home = older(&[(file, old), (gone, old), (left, old)]);
    home.write(file, "mine\n");
    home.write(left, "mine\n");
    let report = home
        .cpw(&["upgrade"])
        .exits(1)
        .prints("CONFLICT  lib/src/debug.rs  line 1");
    report
        .prints("removed   lib/src/gone.rs")
        .prints("unused    lib/src/left.rs");
    let marked = format!(
        "<<<<<<< yours\nmine\n=======\n{}>>>>>>> cpw's new version\n",
        today(file)
    );
    home.cpw(&["upgrade"]).exits(1).prints("CONFLICT");
    assert_eq!(home.read(file), marked);
    assert!(!home.path(gone).exists() && home.read(left) == "mine\n");
    home.write(file, "settled\n");
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
    assert_eq!(home.read(file), "settled\n");
}

#[test]
fn an_edited_module_that_has_become_a_folder_is_a_conflict_until_it_goes() {
    let file = "lib/src/grid.rs";
    let home = older(&[(file, Some("old\n")), ("lib/src/grid/mod.rs", None)]);
    append(&home, file, "mine\n");
    for _ in 0..2 {
        home.cpw(&["upgrade"])
            .exits(1)
            .prints("CONFLICT  lib/src/grid.rs");
    }
    assert_eq!(home.read(file), "old\nmine\n");
    fs::remove_file(home.path(file)).unwrap();
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
}

#[test]
fn the_users_modules_keep_their_names_and_new_ones_take_others() {
    let home = as_first_release(Sandbox::building());
    let mine = "pub const A: u8 = 1;\n";
    let files = ["graph.rs", "tree/mod.rs", "numbers.rs", "hashing.rs"];
    for file in files {
        home.write(format!("lib/src/{file}"), mine);
    }
    let modules =
        "pub mod games;\npub mod graph;\npub mod hashing;\npub mod numbers;\npub mod tree;";
    edit(&home, "lib/src/lib.rs", "pub mod games;", modules);
    let others = "pub mod ranges { pub use crate::graph::A; }\npub use tree as sequences;\n";
    append(&home, "lib/src/lib.rs", others);
    let sum = "use cplib::*; fn main() { std::print!(\"{} {}\",
        graph::A + tree::A + numbers::A + hashing::A + ranges::A + sequences::A,
        cpw_numbers::gcd(4, 6)) }";
    home.solution("old", sum);

    let preview = home.cpw(&["upgrade", "--dry-run"]).exits(0);
    preview.prints("cplib::graph stays yours, so the new one is cplib::cpw_graph");
    // It stops after `lib.rs` has declared `strings`, which is then no module of the user's.
    let obstacle = home.write("lib/src/strings", "");
    home.cpw(&["upgrade"]).exits(2);
    fs::remove_file(obstacle).unwrap();
    home.cpw(&["upgrade"])
        .exits(0)
        .prints("added     lib/src/strings/mod.rs");
    for file in files {
        assert_eq!(home.read(format!("lib/src/{file}")), mine);
    }
    let upgraded = contents(home.root());
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
    assert!(contents(home.root()) == upgraded);
    home.copy("Cargo.lock");
    assert_eq!(home.cpw(&["run", "old"]).exits(0).stdout, "6 2");

    fs::remove_file(home.path("lib/src/graph.rs")).unwrap();
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
}

#[test]
fn a_namesake_inside_one_of_our_modules_stops_it_before_any_change() {
    let new = "lib/src/modular/matrix.rs";
    for mine in [new, "lib/src/modular/matrix/mod.rs"] {
        let home = older(&[(new, None), ("README.md", Some("old\n"))]);
        home.write(mine, "mine\n");
        let before = contents(home.root());
        home.cpw(&["upgrade"])
            .exits(1)
            .prints("CONFLICT  lib/src/modular/matrix")
            .prints("nothing was written");
        assert!(contents(home.root()) == before);
    }
}

#[test]
fn a_workspace_that_has_lost_its_record_gets_no_module_twice() {
    let home = older(&[]);
    fs::remove_file(home.path(RECORD)).unwrap();
    home.cpw(&["upgrade"]).exits(0).prints("up to date");
}

#[test]
fn an_upgrade_that_stopped_half_way_goes_on_and_merges_nothing_twice() {
    let (merged, blocked) = ("lib/src/debug.rs", "solutions/templates/side/gen.rs");
    let home = older(&[(merged, Some("old\n")), (blocked, None)]);
    append(&home, merged, "mine\n");
    // A file in the place of a folder makes a late step fail.
    let side = home.path("solutions/templates/side");
    fs::rename(&side, home.path("aside")).unwrap();
    fs::write(&side, "").unwrap();
    home.cpw(&["upgrade"]).exits(2).complains("cannot write");
    assert_eq!(home.read(merged), today(merged) + "mine\n");
    fs::remove_file(&side).unwrap();
    fs::rename(home.path("aside"), side).unwrap();
    home.cpw(&["upgrade"]).exits(0).prints("upgraded 1 file");
    assert_eq!(home.read(merged), today(merged) + "mine\n");
    assert_eq!(home.read(blocked), today("cli/templates/side/gen.rs"));
}

#[test]
fn a_clone_and_a_damaged_record_are_refused() {
    let home = older(&[]);
    home.write(RECORD, "damaged");
    home.cpw(&["upgrade"])
        .exits(2)
        .complains("shipped.json.gz is damaged");
    let mut in_clone = home.command(&["upgrade", "--dry-run"]);
    Ran::of(in_clone.current_dir(checkout()))
        .exits(2)
        .complains("git pull");
}
