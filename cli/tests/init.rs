//! `cpw init`, and the justfile of the workspace that it makes.

mod support;

use std::path::Path;

use support::{Ran, Sandbox, checkout};

fn toml(path: &Path) -> toml::Table {
    std::fs::read_to_string(path).unwrap().parse().unwrap()
}

#[test]
fn a_new_workspace_builds_with_its_own_library() {
    let home = Sandbox::building();
    home.write(".git/HEAD", "kept");
    home.cpw(&["init", "."]).exits(0);
    home.copy("Cargo.lock");

    // Before the first problem too, or rust-analyzer would not load it.
    let metadata = ["metadata", "--format-version=1"];
    let metadata = Ran::of(home.program("cargo").args(metadata))
        .exits(0)
        .json();
    let packages = metadata["packages"].as_array().unwrap().iter();
    let local = packages.filter(|package| package["source"].is_null());
    let manifests = local.map(|package| Path::new(package["manifest_path"].as_str().unwrap()));
    let manifests: Vec<_> = manifests.map(|path| path.canonicalize().unwrap()).collect();
    let real = |path| home.path(path).canonicalize().unwrap();
    assert_eq!(
        manifests,
        ["lib/Cargo.toml", "solutions/Cargo.toml"].map(real)
    );

    let library = home.read("lib/src/lib.rs") + "pub const MINE: u8 = 7;\n";
    home.write("lib/src/lib.rs", library);
    let template = r#"fn main() { print!("{}", cplib::MINE) }"#;
    home.write("solutions/templates/default.rs", template);
    home.cpw(&["new", "seven"]).exits(0);
    assert_eq!(home.cpw(&["run", "seven"]).exits(0).stdout, "7");
    assert_eq!(home.read(".git/HEAD"), "kept");
}

#[test]
fn a_new_workspace_builds_solutions_as_this_one_does() {
    let home = Sandbox::empty();
    home.cpw(&["init", "."]).exits(0);
    let both = |path| [toml(&home.path(path)), toml(&checkout().join(path))];

    let [made, ours] = both("Cargo.toml");
    assert_eq!(made["profile"]["contest"], ours["profile"]["contest"]);
    let [made, ours] = both(".cargo/config.toml");
    assert_eq!(made["target"], ours["target"]);
    // This one's user may have added more.
    let [made, ours] = both("solutions/Cargo.toml");
    for (name, version) in made["dependencies"].as_table().unwrap() {
        assert_eq!(version, &ours["dependencies"][name]);
    }
}

#[test]
fn a_folder_in_use_is_refused_and_left_as_it_is() {
    let home = Sandbox::empty();
    for file in ["a/Cargo.toml", "b/.gitignore", "c/notes.txt", "d"] {
        home.write(file, "mine");
        let folder = &file[..1];
        let refused = home.cpw(&["init", folder]).exits(2);
        refused.complains("needs a new or empty folder");
        assert_eq!(home.read(file), "mine");
        assert!(!home.path(folder).join("lib").exists());
    }
}

#[test]
fn an_interrupted_init_is_finished_by_another_and_an_edited_workspace_is_refused() {
    let home = Sandbox::empty();
    home.write(".vscode/tasks.json", "mine");
    home.cpw(&["init", "."]).exits(0);
    let missing = ["Cargo.toml", "solutions/Cargo.toml", "lib/src/lib.rs"];
    let texts = missing.map(|path| home.read(path));
    for path in missing {
        std::fs::remove_file(home.path(path)).unwrap();
    }
    home.write("lib/src/.tmpAb12Cd", "half a file");
    home.cpw(&["init", "."]).exits(0);
    assert_eq!(missing.map(|path| home.read(path)), texts);
    assert_eq!(home.read(".vscode/tasks.json"), "mine");
    home.cpw(&["init", "."]).exits(2).complains("is not empty");

    for path in ["lib/src/lib.rs", "lib/src/mine.rs"] {
        home.write(path, "mine");
        home.cpw(&["init", "."])
            .exits(2)
            .complains(path)
            .complains("cpw upgrade");
        assert_eq!(home.read(path), "mine");
    }
}

#[test]
fn a_clones_cpw_is_not_built_from_lib_nor_its_slim_one_from_the_bundler() {
    let crates = |feature| {
        let mut tree = Sandbox::empty().program("cargo");
        tree.current_dir(checkout());
        tree.args([
            "tree",
            "--edges=no-dev",
            "--package=cpw",
            "--no-default-features",
        ]);
        Ran::of(tree.args(["--features", feature])).exits(0).stdout
    };
    let (slim, whole) = (crates("slim"), crates("all-commands"));
    assert!(
        whole.contains("cpw-bundler-transform") && !whole.contains("cplib"),
        "{whole}"
    );
    assert!(
        slim.contains("cpw-judge") && !slim.contains("cpw-bundler-transform"),
        "{slim}"
    );
}
