//! Which of a problem's cases are judged, and what must be said about those that are not.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use cpw_judge::{Case, lookalikes};

use super::packages::{self, Package};
use super::report::subtask;
use crate::files::short;
use crate::terminal::{self, counted, safe};
use crate::workspace::nearest;

/// How many files or gaps one message names.
const NAMED: usize = 10;

/// The cases that `only` names, by their own names or else by a subtask's. No names choose all.
/// Fails if one of those cannot be judged. `place` is where the user said that they lie.
pub fn chosen(package: &Package, only: &[String], place: &Path) -> Result<Vec<Case>> {
    let cases = package
        .cases
        .iter()
        .map(|case| [&*case.name, subtask(&package.subtasks, case)]);
    let gaps = package.gaps.iter().map(|gap| {
        let subtask = package.subtasks.get(&gap.name);
        [&*gap.name, subtask.map_or("", String::as_str)]
    });
    let names: Vec<_> = cases.chain(gaps).collect();
    let mut is_chosen = vec![only.is_empty(); names.len()];
    for wanted in only {
        let is_case = names.iter().any(|[case, _]| case == wanted);
        let part = format!("/{}/", wanted.replace('\\', "/").trim_matches('/'));
        let fits = |places: &[&str; 2]| match is_case {
            true => places[0] == wanted,
            false => {
                part != "//"
                    && places
                        .iter()
                        .any(|place| format!("/{place}/").contains(&part))
            }
        };
        if !names.iter().any(fits) {
            let known = names
                .iter()
                .flatten()
                .copied()
                .filter(|name| !name.is_empty());
            let guess = nearest(wanted, known).map(|name| format!("\ndid you mean `{name}`?"));
            bail!(
                "no case named `{wanted}` in {}{}",
                short(place).display(),
                guess.unwrap_or_default()
            );
        }
        (is_chosen.iter_mut().zip(&names))
            .for_each(|(is_chosen, places)| *is_chosen |= fits(places));
    }
    let (of_cases, of_gaps) = is_chosen.split_at(package.cases.len());
    let gaps = package
        .gaps
        .iter()
        .zip(of_gaps)
        .filter(|(_, is_chosen)| **is_chosen);
    let mut lines = Vec::from_iter(
        gaps.map(|(gap, _)| safe(format!("{}: {}", gap.name, gap.reason)).to_string()),
    );
    if !lines.is_empty() {
        if let Some(more @ 1..) = lines.len().checked_sub(NAMED) {
            lines.splice(NAMED.., [format!("and {more} more")]);
        }
        if !package.cases.is_empty() {
            lines.push("`--only NAME` judges a case or a folder of cases that is whole".to_owned());
        }
        bail!(
            "{} cannot be judged in full\n{}",
            short(place).display(),
            lines.join("\n")
        );
    }
    let cases = package
        .cases
        .iter()
        .zip(of_cases)
        .filter(|(_, is_chosen)| **is_chosen);
    Ok(cases.map(|(case, _)| case.clone()).collect())
}

pub fn warn_of_orphans(package: &Package) {
    for answer in package.orphans.iter().take(NAMED) {
        let answer = safe(answer.display());
        terminal::warning(format!(
            "{answer} is an answer with no input, and is left out"
        ));
    }
    if let Some(more @ 1..) = package.orphans.len().checked_sub(NAMED) {
        terminal::warning(format!("so are {more} more"));
    }
}

/// Points out a zip file or a suite that lies among a folder's cases, and is not read.
pub fn warn_of_containers(folder: &Path, in_use: &Path) {
    for container in packages::containers_in(folder) {
        if container.canonicalize().ok() != in_use.canonicalize().ok()
            && packages::holds_other_files(&container, folder)
        {
            let name = safe(container.file_name().unwrap_or_default().display());
            terminal::warning(format!(
                "{} is not read\n`cases = \"{name}\"` in problem.toml adds its cases",
                safe(short(&container).display())
            ));
        }
    }
}

/// Fails if one of the `chosen` cases would run unchecked while its answer lies there under an
/// unknown name. `all` are the cases in `folder`.
pub fn refuse_unknown_answers(folder: &Path, all: &[Case], chosen: &[Case]) -> Result<()> {
    let unanswered = chosen.iter().filter(|case| case.answer.is_none());
    let unanswered: BTreeSet<_> = unanswered.map(|case| &case.input).collect();
    if unanswered.is_empty() || !folder.is_dir() {
        return Ok(());
    }
    let mut found = lookalikes(short(folder), all)?;
    found.retain(|lookalike| unanswered.contains(&lookalike.input));
    found.sort_by_key(|lookalike| !lookalike.is_likely);
    let Some(first) = found.first() else {
        return Ok(());
    };
    let more = match found.len() - 1 {
        0 => String::new(),
        more => format!(" (and so for {})", counted(more, "more case")),
    };
    let message = format!(
        "{} has no answer, but {} looks like one{more}\nrename that to {}, or move it away",
        safe(first.input.display()),
        safe(first.file.display()),
        safe(cpw_judge::answer_path(&first.input).display())
    );
    if first.is_likely {
        bail!(message);
    }
    terminal::warning(message);
    Ok(())
}
