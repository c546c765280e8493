//! What is judged is the code as it is now, whatever the files' times say.

mod support;

use std::fs::File;
use std::time::{Duration, SystemTime};

use support::{Ran, Running, Sandbox, eventually};

/// Writes a file as `mv`, `cp -p` and `unzip` leave one.
fn put_back(workspace: &Sandbox, path: &str, text: &str) {
    let file = File::options()
        .write(true)
        .open(workspace.write(path, text));
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    file.unwrap().set_modified(long_ago).unwrap();
}

/// Its problem `p` expects 0, so that a report shows the value of `expression`.
fn printing(expression: &str) -> Sandbox {
    let workspace = Sandbox::small_workspace();
    workspace.solution(
        "p",
        &format!("fn main() {{ println!(\"{{}}\", {expression}); }}"),
    );
    workspace.case("p", "1", "", "0");
    workspace
}

#[test]
fn any_source_may_be_put_back_with_an_old_time() {
    let workspace = printing(r#"cplib::inner::A + mine::B + mine::C + include!("../../../d.txt")"#);
    let manifest = workspace.read("solutions/Cargo.toml") + "mine.path = '../mine'";
    workspace.write("solutions/Cargo.toml", manifest);
    workspace.package("mine", "mine", "");
    let script = r#"fn main() {
        println!("cargo:rerun-if-changed=c.txt");
        std::fs::copy("c.txt", std::env::var("OUT_DIR").unwrap() + "/c.rs").unwrap();
    }"#;
    workspace.write("mine/build.rs", script);
    workspace.write("lib/src/lib.rs", "pub mod inner;");
    let sources = [
        ("lib/src/inner.rs", "pub const A: u32 = #000;", "got 2111"),
        (
            "mine/src/lib.rs",
            r#"pub const B: u32 = #00; include!(concat!(env!("OUT_DIR"), "/c.rs"));"#,
            "got 2211",
        ),
        ("mine/c.txt", "pub const C: u32 = #0;", "got 2221"),
        ("d.txt", "#", "got 2222"),
    ];
    for (path, text, _) in sources {
        workspace.write(path, text.replace('#', "1"));
    }
    workspace.cpw(&["test", "p"]).prints("got 1111");
    for (path, text, result) in sources {
        put_back(&workspace, path, &text.replace('#', "2"));
        workspace.cpw(&["test", "p"]).prints(result);
    }

    let built_at = || workspace.built("p").metadata().unwrap().modified().unwrap();
    let before = built_at();
    workspace.cpw(&["test", "p"]).prints("got 2222");
    assert_eq!(built_at(), before, "what is current is not built again");
}

#[cfg(unix)]
#[test]
fn a_link_may_be_pointed_at_an_older_file() {
    let workspace = printing("cplib::A");
    for n in [1, 2] {
        put_back(
            &workspace,
            &format!("{n}.rs"),
            &format!("pub const A: u8 = {n};"),
        );
        let link = workspace.path("lib/src/lib.rs");
        std::fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(workspace.path(format!("{n}.rs")), link).unwrap();
        workspace.cpw(&["test", "p"]).prints(&format!("got {n}"));
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_swapped_during_the_build_is_compiled_next_time() {
    let workspace = printing("cplib::A");
    workspace.write("lib/src/lib.rs", "pub const A: u8 = 1;");
    put_back(&workspace, "other.rs", "pub const A: u8 = 2;");
    let swap = r#"case "$*" in *bin/p.rs*) [ -e other.rs ] && mv other.rs lib/src/lib.rs;; esac"#;
    workspace.script("wrapper", &format!("{swap}\nexec \"$@\""));
    for result in ["got 1", "got 2"] {
        let mut command = workspace.command(&["test", "p"]);
        Ran::of(command.env("RUSTC_WRAPPER", workspace.path("wrapper"))).prints(result);
    }
}

#[test]
fn workspaces_may_share_a_target_folder_even_at_the_same_time() {
    let target = Sandbox::empty();
    let workspaces = [1, 2].map(|n| {
        let workspace = printing("cplib::A");
        workspace.write("lib/src/lib.rs", format!("pub const A: u8 = {n};"));
        (workspace, format!("got {n}"))
    });
    std::thread::scope(|scope| {
        for (workspace, result) in &workspaces {
            let mut command = workspace.command(&["test", "p"]);
            command.env("CARGO_TARGET_DIR", target.root());
            scope.spawn(move || (0..2).for_each(|_| _ = Ran::of(&mut command).prints(result)));
        }
    });
}

#[test]
fn one_run_judges_one_executable() {
    let workspace = Sandbox::small_workspace();
    let [started, rebuilt] = ["started", "rebuilt"].map(|name| workspace.path(name));
    let waiting = format!(
        r#"fn main() {{
            std::fs::write({started:?}, "").unwrap();
            while !std::path::Path::new({rebuilt:?}).exists() {{
                std::thread::sleep(std::time::Duration::from_millis(5));
            }}
            println!("old");
        }}"#
    );
    workspace.solution("p", &waiting);
    for case in ["1", "2"] {
        workspace.case("p", case, "", "old");
    }
    let judging = Running::start(workspace.command(&["test", "p", "--jobs=1", "--time-limit=300"]));
    eventually(|| started.exists().then_some(()));
    workspace.solution("p", r#"fn main() { println!("new") }"#);
    workspace.cpw(&["run", "p"]).prints("new");
    workspace.write("rebuilt", "");
    assert!(judging.until("passed").contains("2/2 passed"));
}

#[test]
fn a_source_that_is_given_by_path_is_compiled_once_for_each_content() {
    let folder = Sandbox::empty();
    folder.case("p", "1", "", "0");
    let c = "#include <stdio.h>\nint main(void) { printf(\"%d\",\n#include \"n.txt\"\n); }";
    let rust = r#"fn main() { print!("{}", include!("n.txt")) }"#;
    for (file, source) in [("a b/p.c", c), ("a b/p.rs", rust)] {
        folder.write(file, source);
        let test = || folder.command(&["test", "--cases=testcases/p", "--exe", file]);
        for n in ["1", "2"] {
            put_back(&folder, "a b/n.txt", n);
            Ran::of(&mut test()).exits(1).prints(&format!("got {n}"));
        }
        // With no compiler to be found, only the cache can answer.
        Ran::of(test().env("PATH", "")).exits(1).prints("got 2");
        folder.write(file, "nonsense");
        Ran::of(&mut test()).exits(1).prints("CE");
        folder.write(file, b"\xff\xfen\0");
        Ran::of(&mut test())
            .exits(2)
            .complains("is saved as UTF-16");
    }
}

#[cfg(unix)]
#[test]
fn a_c_program_is_rebuilt_whenever_the_compiler_would_see_other_text() {
    let folder = Sandbox::empty();
    folder.case("p", "1", "", "0");
    let source = "#include <stdio.h>\n#include \"sub/mine.h\"\n\
                  #if __has_include(<extra.h>)\n#define V 9\n#endif\nint main() { printf(\"%d\", V); }";
    folder.write("a.c", source);
    folder.write("first/other.h", "");
    folder.write("second/sub/mine.h", "#define V 1");
    folder.write("third/sub/mine.h", "#define V 3");
    let prints = |search_path: &str, value: &str| {
        let mut command = folder.command(&["test", "--exe=a.c", "--cases=testcases/p"]);
        Ran::of(command.env("C_INCLUDE_PATH", search_path)).prints(&format!("got {value}"));
    };
    prints("first:second", "1");
    put_back(&folder, "second/sub/mine.h", "#define V 2");
    prints("first:second", "2");
    prints("unmade:first:third", "3");
    for (header, value) in [("first", "4"), ("unmade", "5"), (".", "6")] {
        folder.write(format!("{header}/sub/mine.h"), format!("#define V {value}"));
        prints("unmade:first:third", value);
    }
    folder.write("third/extra.h", "");
    prints("unmade:first:third", "9");
}
