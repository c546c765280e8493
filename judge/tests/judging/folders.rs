//! Finding cases in the layouts that judges and people use.

use cpw_judge::{CaseFolder, Result, answer_path, lookalikes};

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
        (
            "a.in a.sol b.in b.OK c.in c.expected main.sol 4.ok",
            "a=a.sol b=b.OK c=c.expected ?4.ok",
        ),
        (
            "task.in.1 task.out.1 task.in.2b task.ok.2b task.dummy.in.1 task.dummy.out.1",
            "task.1=task.out.1 task.2b=task.ok.2b task.dummy.1=task.dummy.out.1",
        ),
        (
            "I.1 O.1 t.in2 t.ans2 input.3 output.3 v1.2",
            "1=O.1 3=output.3 t.2=t.ans2",
        ),
        ("1.in 1.ans 1.files/table.in", "1=1.ans"),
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
        "task.in.1",
        "I.2",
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

#[test]
fn an_answer_under_an_unknown_name_is_noticed() {
    for (files, expected) in [
        ("1.in 1.res", Some(true)),
        ("1.in 1.dat", Some(true)),
        ("1.in 1_result.txt", Some(true)),
        ("input1.txt expected_output1.txt", Some(true)),
        ("in/a.txt expected/a.txt", Some(true)),
        ("tests/01 tests/01.r", Some(true)),
        ("big.in big.txt", Some(false)),
        ("test7.in other7.txt", Some(false)),
        (
            "big.in big.py big.png big.in.bak notes.txt problem.toml 2.in 2.out",
            None,
        ),
        ("1.in 1.out 1.res", None),
    ] {
        let folder = folder_with(files);
        let cases = CaseFolder::read(&folder.path("")).unwrap().cases;
        let found = lookalikes(&folder.path(""), &cases).unwrap();
        assert_eq!(
            found.first().map(|file| file.is_likely),
            expected,
            "{files}"
        );
    }
}
