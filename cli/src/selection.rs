//! Which programs the user means by a word, or by saying nothing.
//!
//! The first of these that finds anything decides: a name or a file, an address, a pattern, a
//! contest's id or whole name, a letter of the latest round, words of a title, words of a contest.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Result, bail};
use wildmatch::WildMatch;

use crate::address::{Address, Site};
use crate::templates::Blanks;
use crate::terminal::{FAINT, safe};
use crate::workspace::{Name, Settings, Workspace};

const CANDIDATES_SHOWN: usize = 8;

enum Found {
    /// By its own name or file, so that there is no doubt.
    Named(Name),
    /// What a letter, an address or a title stands for. It is meant to be one problem.
    Described(Vec<Name>),
    /// What a pattern or a contest holds.
    Group(Vec<Name>),
}

/// The program that `typed` stands for, else the solution that was saved last.
pub fn one(workspace: &Workspace, typed: Option<&str>) -> Result<Name> {
    let Some(typed) = typed else {
        return saved_last(workspace);
    };
    let names = match find(workspace, typed)? {
        Found::Named(name) => return Ok(name),
        Found::Described(names) | Found::Group(names) => names,
    };
    let [name] = &names[..] else {
        let shown = names.iter().take(CANDIDATES_SHOWN);
        let lines = Vec::from_iter(shown.map(|name| titled(workspace, name)));
        bail!(
            "`{}` fits {} problems; name one\n{}",
            safe(typed),
            names.len(),
            lines.join("\n")
        );
    };
    // What a command goes on to bundle or submit must never be a surprise.
    say_err!("{FAINT}{}{FAINT:#}", titled(workspace, name));
    Ok(name.clone())
}

/// All that `words` stand for, each once. Archived problems count too.
pub fn many(workspace: &Workspace, words: &[String]) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    for word in words {
        let found = match find(workspace, word)? {
            Found::Named(name) => vec![name],
            Found::Described(found) | Found::Group(found) => found,
        };
        for name in found {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    Ok(names)
}

/// Whether `word` is a pattern or a contest, and so asks for no problem in particular.
pub fn is_group(workspace: &Workspace, word: &str) -> bool {
    matches!(find(workspace, word), Ok(Found::Group(_)))
}

fn saved_last(workspace: &Workspace) -> Result<Name> {
    let mut problems = [workspace.archived()?, workspace.programs()?].concat();
    problems.retain(Name::is_problem);
    problems.sort_by_cached_key(|name| workspace.source(name).metadata().ok()?.modified().ok());
    // A problem that has just arrived is newer than the one being worked on.
    let blanks = Blanks::of(workspace);
    let begun = (problems.iter()).rfind(|name| !blanks.include(workspace, name));
    let Some(name) = begun.or(problems.last()) else {
        bail!("there are no solutions yet\n`just new NAME` starts one");
    };
    say_err!("{FAINT}{name}, which was saved last{FAINT:#}");
    Ok(name.clone())
}

fn titled(workspace: &Workspace, name: &Name) -> String {
    match workspace.settings(name).ok().and_then(|known| known.title) {
        Some(title) => format!("{name}  {:.60}", safe(title)),
        None => name.to_string(),
    }
}

fn find(workspace: &Workspace, typed: &str) -> Result<Found> {
    let unknown = match workspace.program(typed) {
        Ok(name) => return Ok(Found::Named(name)),
        Err(error) => error,
    };
    let (word, shown) = (typed.to_lowercase(), safe(typed));
    let mut programs = [workspace.programs()?, workspace.archived()?].concat();
    let address = Address::typed(typed);
    if address.is_none() && word.contains(['*', '?']) {
        let pattern = WildMatch::new(&word);
        // `*` would take in every generator, so side programs have to be asked for.
        programs.retain(|name| name.is_problem() || word.contains("--"));
        programs.retain(|name| pattern.matches(&name.to_lowercase()));
        if programs.is_empty() {
            bail!("no problem matches `{shown}`\n`just list` shows what there is");
        }
        return Ok(Found::Group(programs));
    }

    let names = programs.into_iter().filter(Name::is_problem);
    let problems = Vec::from_iter(names.map(|name| Problem::read(workspace, name)));
    let those = |fits: &dyn Fn(&Problem) -> bool| {
        let fitting = problems.iter().filter(|problem| fits(problem));
        Some(Vec::from_iter(fitting.map(|problem| problem.name.clone())))
            .filter(|names| !names.is_empty())
    };
    if let Some(address) = address {
        let contest = address.contest().filter(|_| address.problem().is_none());
        let of_contest = || those(&|problem| contest.is_some() && problem.contest() == contest);
        let found = those(&|problem| problem.is_at(&address)).map(Found::Described);
        return match found.or_else(|| of_contest().map(Found::Group)) {
            Some(found) => Ok(found),
            None => bail!("no problem has the address {shown}\n`just new ADDRESS` starts one"),
        };
    } else if let Some(names) = those(&|problem| problem.is_of_contest(&word)) {
        return Ok(Found::Group(names));
    } else if is_index(&word)
        && let Some(round) = latest_round(workspace, &problems)
    {
        let is_meant = |index: String| index == word || index.strip_suffix(is_digit) == Some(&word);
        let fits = |problem: &Problem| {
            problem.round().as_ref() == Some(&round) && problem.index().is_some_and(is_meant)
        };
        // An older round's problem of that letter would be the wrong one to submit.
        return match those(&fits) {
            Some(names) => Ok(Found::Described(names)),
            None => bail!(
                "no problem named `{shown}`, and the latest round, {}, has none of that letter\n\
                 `just list` shows what there is",
                safe(round)
            ),
        };
    } else if typed.contains(['/', '\\']) || word.ends_with(".rs") || word.contains("--") {
        return Err(unknown);
    }
    let by_title = those(&|problem| has_words(problem.settings.title.as_deref(), &word));
    let by_contest = || those(&|problem| has_words(problem.settings.contest.as_deref(), &word));
    match (by_title.map(Found::Described)).or_else(|| by_contest().map(Found::Group)) {
        Some(found) => Ok(found),
        None if word.contains(' ') => {
            bail!("no problem's title or contest has the words `{shown}`")
        }
        None => Err(unknown),
    }
}

struct Problem {
    name: Name,
    /// Empty if they cannot be read.
    settings: Settings,
}

impl Problem {
    fn read(workspace: &Workspace, name: Name) -> Self {
        let settings = workspace.settings(&name).unwrap_or_default();
        Self { name, settings }
    }

    fn address(&self) -> Option<Address<'_>> {
        self.settings.url.as_deref().map(Address::parse)
    }

    fn contest(&self) -> Option<(Site, String)> {
        self.address()?.contest()
    }

    /// A problem that was started by hand is known by its name, such as `118a`.
    fn is_at(&self, typed: &Address) -> bool {
        let is_named =
            |code: String| code.replace('_', "-") == self.name.to_lowercase().replace('_', "-");
        match self.address() {
            Some(address) => address.is_same_problem(typed),
            None => typed.problem().is_some_and(|id| is_named(id.code)),
        }
    }

    /// Whether `word` is its contest's id, or its whole name with or without the judge's.
    fn is_of_contest(&self, word: &str) -> bool {
        let title = self.settings.contest.as_deref().map(str::to_lowercase);
        let short = (title.as_ref()).and_then(|title| Some(title.split_once(" - ")?.1.to_owned()));
        let in_address = self.contest().map(|(_, code)| code);
        let in_name = split_name(&self.name).map(|(contest, _)| contest);
        [title, short, in_address, in_name].contains(&Some(word.to_owned()))
    }

    /// What the problems of its round have in common.
    fn round(&self) -> Option<String> {
        (self.contest().map(|(_, code)| code))
            .or_else(|| split_name(&self.name).map(|(contest, _)| contest))
            .or_else(|| self.settings.contest.clone())
    }

    /// Its letter. The title's comes first, since AtCoder's `arc066_a` is `C` of another contest.
    fn index(&self) -> Option<String> {
        let title = self.settings.title.as_deref().unwrap_or_default();
        let starts = [". ", " - "].map(|mark| title.split_once(mark));
        let starts = starts
            .into_iter()
            .flatten()
            .map(|(start, _)| start.to_lowercase());
        let in_name = split_name(&self.name).map(|(_, index)| index);
        starts.filter(|start| is_index(start)).chain(in_name).next()
    }
}

/// The round of the lettered problem that came into the workspace last.
fn latest_round(workspace: &Workspace, problems: &[Problem]) -> Option<String> {
    let made = |path: PathBuf| -> Option<SystemTime> {
        let file = path.metadata().ok()?;
        file.created().or_else(|_| file.modified()).ok()
    };
    // Some editors save by making a new file, which leaves the folder of cases as the older one.
    let arrival = |problem: &&Problem| {
        let paths = [
            workspace.cases_dir(&problem.name),
            workspace.source(&problem.name),
        ];
        paths.into_iter().filter_map(made).min()
    };
    let is_lettered = |problem: &&Problem| problem.index().is_some() && problem.round().is_some();
    problems
        .iter()
        .filter(is_lettered)
        .max_by_key(arrival)?
        .round()
}

/// The contest and the index in a name such as `1091h`, `1091f2` or `abc300-f`.
fn split_name(name: &str) -> Option<(String, String)> {
    let name = name.to_lowercase();
    (1..=2).find_map(|length| {
        let (rest, index) = name.split_at_checked(name.len().checked_sub(length)?)?;
        let contest = (rest.strip_suffix(['-', '_'])).or(rest.ends_with(is_digit).then_some(rest));
        is_index(index).then_some((contest?.to_owned(), index.to_owned()))
    })
}

fn is_index(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    )
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// Whether `text` has each word of `typed` as a whole word. One letter is too little to go by.
fn has_words(text: Option<&str>, typed: &str) -> bool {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        (text.split(|c: char| !c.is_alphanumeric())).filter(|word| !word.is_empty())
    }
    let text = text.unwrap_or_default().to_lowercase();
    words(typed).map(str::len).sum::<usize>() > 1
        && words(typed).all(|wanted| words(&text).any(|word| word == wanted))
}
