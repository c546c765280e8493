//! Finding cases in the layouts that judges and people use.

use cpw_judge::{CaseFolder, Result, answer_path};

use super::*;

fn folder_with(files: &str) -> Folder {
    let folder = Folder::new();
    files.split(' ').for_each(|file| _ = folder.write(file, ""));
    folder
}

/// `NAME=ANSWER` for each case, then `?ANSWER` for each orphan.
fn listing(folder: &Folder) -> Result<String> {
    let root = folder.path("");
    let below = |path: &PathBuf| {
        path.strip_prefix(&root)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/")
    };
    let CaseFolder { cases, orphans } = CaseFolder::read(&root)?;
    let case = |case: &Case| {
        format!(
            "{}={}",
            case.name,
            case.answer.as_ref().map(below).unwrap_or_default()
        )
    };
    let orphans = orphans.iter().map(|orphan| format!("?{}", below(orphan)));
    Ok(Vec::from_iter(cases.iter().map(case).chain(orphans)).join(" "))
}

#[test]
fn every_layout_is_read_as_it_is() {
    for (files, expected) in [
        ("a.in a.out b.1.in b.1.out", "a=a.out b.1=b.1.out"),
        ("1.IN 1.Out 2.in 2.ANS", "1=1.Out 2=2.ANS"),
        (
            "data/sample/1.in data/sample/1.ans data/secret/g1/1.in data/secret/g1/1.ans \
             data/secret/g1/1.desc data/invalid_input/1.in attachments/1.in problem.yaml",
            "data/sample/1=data/sample/1.ans data/secret/g1/1=data/secret/g1/1.ans",
        ),
        (
            "in/max_00.in out/max_00.out gen/example_00.in gen/max.cpp",
            "max_00=out/max_00.out",
        ),
        (
            "in/a.txt out/a.txt in/in1.txt out/in1.txt in/README.txt",
            "a=out/a.txt in1=out/in1.txt",
        ),
        (
            "in/1.0.txt out/1.0.txt in/2.in.txt out/2.in.txt",
            "1.0=out/1.0.txt 2=out/2.in.txt",
        ),
        (
            "tests/01 tests/01.a tests/02 stresses/001 check.cpp",
            "tests/01=tests/01.a tests/02=",
        ),
        (
            "input1.txt output1.txt Input2.TXT output2.txt",
            "input1=output1.txt Input2=output2.txt",
        ),
        (
            "input.txt output.txt in_3.txt ans_3.txt",
            "in_3=ans_3.txt input=output.txt",
        ),
        (
            "input/input00.txt output/output00.txt",
            "input00=output/output00.txt",
        ),
        (
            "1.in.txt 1.out.txt input1.txt 2.out",
            "1=1.out.txt input1= ?2.out",
        ),
        ("in/1.in out/1.in", "1=out/1.in"),
        ("out/1.in out/1.out", "1=out/1.out"),
    ] {
        assert_eq!(listing(&folder_with(files)).unwrap(), expected, "{files}");
    }
}

#[test]
fn stray_files_are_ignored() {
    let folder = folder_with(
        "1.in 1.out 1 1.in~ 1.in.bak .1.in.swp ._1.in .git/2.in __MACOSX/1.in problem.toml Makefile \
         notes.txt index.txt input_format.txt outline.txt libm.a sol.cpp",
    );
    folder.write("a.out", "\x7fELF");
    assert_eq!(listing(&folder).unwrap(), "1=1.out");
}

#[test]
fn order_is_natural() {
    let folder =
        folder_with("10.in 9.in 008.in a10.in A2.in a1.in a-1.in b.in 99999999999999999999999.in");
    let expected = "008= 9= 10= 99999999999999999999999= a-1= a1= A2= a10= b=";
    assert_eq!(listing(&folder).unwrap(), expected);
}

#[test]
fn two_answers_for_one_input_are_both_named() {
    let error = listing(&folder_with("x.in x.out x.ans"))
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("x.ans and ") && error.contains("x.out are two answers"),
        "{error}"
    );
}

#[test]
fn a_new_answer_is_found_as_its_inputs() {
    for input in [
        "x.in",
        "x.IN",
        "1.in.txt",
        "input1.txt",
        "in/x.txt",
        "in/in1.txt",
        "in/x.in",
        "tests/01",
    ] {
        let folder = folder_with(input);
        let answer = answer_path(&folder.path(input));
        fs::write(&answer, "").unwrap();
        let cases = CaseFolder::read(&folder.path("")).unwrap().cases;
        assert_eq!(
            Vec::from_iter(cases.into_iter().map(|case| case.answer)),
            [Some(answer)]
        );
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_in_circles() {
    let (folder, elsewhere) = (folder_with("1.in"), folder_with("2.in"));
    std::os::unix::fs::symlink(folder.path(""), folder.path("again")).unwrap();
    std::os::unix::fs::symlink(elsewhere.path(""), folder.path("more")).unwrap();
    assert_eq!(listing(&folder).unwrap(), "1= more/2=");
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let error = listing(&folder_with(&format!("{}1.in", "d/".repeat(40)))).unwrap_err();
    assert!(error.to_string().contains("more than 32 deep"), "{error}");
}
