//! The note that says what was taken from a package.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cpw_judge::{MIB, Protocol, Rules};

use super::package::Package;
use crate::files::short;
use crate::workspace::Settings;

/// `None` for a plain folder. `rules` are made of `settings`, in which the user's come first.
pub fn summary(package: &Package, rules: &Rules, settings: &Settings) -> Option<String> {
    let (file, theirs) = (package.file.as_ref()?, &package.settings);
    let marked = |text: String, is_theirs: bool| match is_theirs {
        true => text,
        false => text + " (yours)",
    };
    let time = format!("{} s", rules.limits.time.as_secs_f64());
    let memory = format!("{} MiB", rules.limits.memory / MIB);
    let mut facts = vec![
        match (settings.time_limit, &package.derivation) {
            (None, Some(_)) => format!("at least {time}, by its accepted submissions"),
            (None, None) => format!("no time limit, so {time}"),
            (limit, _) => marked(time, limit == theirs.time_limit),
        },
        marked(memory, settings.memory_limit == theirs.memory_limit),
    ];
    let named = |role: &str, path: &PathBuf| format!("{role} {}", short(path).display());
    for (role, used, given) in [
        ("interactor", &settings.interactor, &theirs.interactor),
        ("checker", &settings.checker, &theirs.checker),
    ] {
        facts.extend(
            used.as_ref()
                .map(|path| marked(named(role, path), used == given)),
        );
    }
    facts.extend(
        package
            .further_checkers
            .iter()
            .map(|path| named("checker", path)),
    );
    let has_jury = rules.checker.is_some() || rules.interactor.is_some();
    if !has_jury && package.is_authoritative && theirs.checker.is_none() {
        facts.push(match theirs.protocol.map(Protocol::from) {
            Some(Protocol::Kattis) => "Kattis's default validator".to_owned(),
            _ => "no checker".to_owned(),
        });
    }
    let flags = package
        .case_rules
        .values()
        .map(|case| &case.validator_flags);
    let flags = flags.filter(|flags| !flags.is_empty());
    facts.extend(BTreeSet::from_iter(
        flags.map(|flags| format!("flags `{}`", flags.join(" "))),
    ));
    let [input, output] = settings.file_names();
    let others = [
        (settings.tolerance).map(|error| format!("tolerance {error:e} (yours)")),
        package.passes.map(|most| format!("up to {most} passes")),
        (package.submissions.source_kib).map(|kib| format!("{kib} KiB of source")),
        input.map(|file| format!("reads {file}")),
        output.map(|file| format!("writes {file}")),
    ];
    facts.extend(others.into_iter().flatten());
    Some(format!("from {}: {}", file.display(), facts.join(", ")))
}
