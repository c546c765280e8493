//! Turns Competitive Companion's posts into problems of the workspace.

mod dialogues;
mod naming;
mod post;
mod samples;

use anyhow::Result;

use naming::Origin;
pub use post::Post;
use samples::Added;

use crate::address::Address;
use crate::drafting::{self, Draft};
use crate::judges::Judges;
use crate::terminal::safe;
use crate::workspace::{Name, Settings, Workspace, is_file_name};
use crate::{files, templates};

pub struct Imported {
    pub name: Name,
    pub settings: Settings,
    /// Whether the solution was written just now.
    pub is_new: bool,
    pub added_samples: usize,
    /// What the user should check against the statement.
    pub remarks: Vec<String>,
}

/// Writes whichever of the problem's files are missing, and changes none that the user has written.
pub fn import(workspace: &Workspace, post: &Post, drafts: bool) -> Result<Imported> {
    let mut settings = post.settings();
    settings.url =
        (settings.url).map(|url| Address::parse(&url).page_of(&post.title).unwrap_or(url));
    let settings = with_judge(workspace, settings);
    let samples = post.samples();
    let (code, remark_on_draft) = code(workspace, post, &settings, drafts)?;
    let (name, wrote_settings) = claim_name(workspace, &settings)?;
    let cases_dir = workspace.cases_dir(&name);

    let mut remarks = Vec::new();
    let mut added_samples = 0;
    if !settings.interactive {
        for (index, sample) in samples.iter().enumerate() {
            match samples::add(&cases_dir, index + 1, sample)? {
                Added::Yes => added_samples += 1,
                Added::Already => {}
                Added::Restored(file) => {
                    remarks.push(format!("{file} was missing, and is restored"))
                }
                Added::WithAnotherAnswer(case) => remarks.push(format!(
                    "{case}.out differs from the statement's answer, and was kept"
                )),
            }
        }
    } else if !samples.is_empty() {
        let path = cases_dir.join(dialogues::FILE_NAME);
        if files::create(&path, dialogues::page(&samples))? {
            remarks.push(format!("the sample is in {}", workspace.show(&path)));
        }
    }
    if wrote_settings {
        remarks.extend(remarks_on(post, &settings, &name));
    }
    // Last, so that whoever sees the solution finds its cases too.
    let is_new = files::create(&workspace.source(&name), heading(&settings) + &code)?;
    remarks.extend(remark_on_draft.filter(|_| is_new));
    Ok(Imported {
        name,
        settings,
        is_new,
        added_samples,
        remarks,
    })
}

/// The name of the problem at this address. A new one gets a `problem.toml` that holds the address.
pub fn claim_address(workspace: &Workspace, url: &str) -> Result<Name> {
    let url = url.trim();
    let url = if url.contains("://") {
        url.to_owned()
    } else {
        format!("https://{url}")
    };
    Ok(claim_name(workspace, &settings_of_address(workspace, Some(url)))?.0)
}

fn settings_of_address(workspace: &Workspace, url: Option<String>) -> Settings {
    with_judge(
        workspace,
        Settings {
            url,
            ..Settings::default()
        },
    )
}

fn with_judge(workspace: &Workspace, mut settings: Settings) -> Settings {
    // A mistake in `judges.toml` must not cost the import; bundling reports it.
    if let (Ok(judges), Some(url)) = (Judges::load(workspace.root()), &settings.url) {
        settings.judge = judges.for_url(url).map(str::to_owned);
    }
    // As Kattis's default validator does.
    settings.ignore_case = settings.judge.as_deref() == Some("kattis");
    settings
}

fn remarks_on(post: &Post, settings: &Settings, name: &Name) -> Vec<String> {
    let file_names = post.file_names().into_iter().flatten();
    let mut remarks: Vec<_> = (file_names.filter(|file| !is_file_name(file)))
        .map(|file| format!("{:.80} is no plain file name, and was ignored", safe(file)))
        .collect();
    if let Some(tolerance) = settings.tolerance {
        remarks.push(format!(
            "the answers are decimals, so problem.toml has tolerance = {tolerance:e}; \
             check it against the statement"
        ));
    }
    if settings.interactive {
        remarks.push(format!(
            "`just run {name}` lets you play the judge; `just side {name} interactor` starts one"
        ));
    }
    remarks
}

/// The name that this problem has, or a free one, and whether its `problem.toml` is new.
fn claim_name(workspace: &Workspace, settings: &Settings) -> Result<(Name, bool)> {
    let origin = Origin {
        url: settings.url.clone(),
        title: settings.title.clone(),
        contest: settings.contest.clone(),
    };
    let holds_it = |name: &Name| {
        let text = files::read_text(&workspace.cases_dir(name).join(Settings::FILE_NAME));
        text.is_ok_and(|text| Origin::read(&text).is_same_problem(&origin))
    };
    let mut in_use = workspace.problems()?;
    in_use.extend(workspace.archived()?);
    in_use.extend(workspace.case_folders()?);
    let text = toml::to_string(settings)?;
    if let Some(name) = in_use.iter().find(|name| holds_it(name)) {
        // `new` knew only the address, and a post knows the rest.
        let path = workspace.cases_dir(name).join(Settings::FILE_NAME);
        let held = files::read_text(&path)?;
        let is_bare =
            held == toml::to_string(&settings_of_address(workspace, Origin::read(&held).url))?;
        if is_bare && held != text {
            files::replace(&path, &text)?;
        }
        return Ok((name.clone(), is_bare));
    }

    let heading = heading(settings);
    let heading = heading.trim_end();
    let was_imported_as = |name: &Name| {
        let source = files::read_text(&workspace.source(name)).unwrap_or_default();
        !heading.is_empty()
            && heading
                .lines()
                .eq(source.lines().take(heading.lines().count()))
    };
    let first = origin.name();
    let numbered = (2..).map(|number| format!("{first}-{number}"));
    let candidates = std::iter::once(first.clone()).chain(numbered);
    for name in candidates.filter_map(|name| Name::parse(&name).ok()) {
        let name = match in_use.iter().find(|used| used.eq_ignore_ascii_case(&name)) {
            None => name,
            // Begun with `just new 118a`, it can only be this problem.
            Some(used) if origin.is_named_by_code() && *name == *first => used.clone(),
            // Its `problem.toml` may have been lost.
            Some(used) if was_imported_as(used) => used.clone(),
            Some(_) => continue,
        };
        if files::create(&workspace.cases_dir(&name).join(Settings::FILE_NAME), &text)? {
            return Ok((name, true));
        }
        // A second listener gets the same post at the same time.
        if holds_it(&name) {
            return Ok((name, false));
        }
    }
    unreachable!("the numbers never run out")
}

/// The fitting template with its draft, and what the user should know of that.
fn code(
    workspace: &Workspace,
    post: &Post,
    settings: &Settings,
    drafts: bool,
) -> Result<(String, Option<String>)> {
    let samples = post.samples();
    if settings.interactive {
        let has_cases = post.declares_cases() || cpw_shape::dialogue_counts_cases(&samples);
        return Ok((
            templates::for_problem(workspace, None, settings, has_cases)?,
            None,
        ));
    }
    let draft = Draft::of(workspace, &samples);
    let has_cases = post.declares_cases() || templates::has_cases(draft.as_ref(), &samples);
    let template = templates::for_problem(workspace, None, settings, has_cases)?;
    if !drafts || samples.is_empty() || !drafting::takes_draft(&template) {
        return Ok((template, None));
    }
    Ok(
        match draft.and_then(|draft| Some((draft.fill(&template)?, draft))) {
            Some((code, draft)) => (
                code,
                draft
                    .shape
                    .doubt()
                    .map(|doubt| format!("check the input! line: {doubt}")),
            ),
            None => (
                template,
                Some("no format fits the samples, so the input! line is the template's".into()),
            ),
        },
    )
}

/// A comment that says which problem this is, and a blank line.
pub fn heading(settings: &Settings) -> String {
    let about = [&settings.title, &settings.url].into_iter().flatten();
    let comment = String::from_iter(about.map(|line| format!("// {}\n", safe(line))));
    if comment.is_empty() {
        comment
    } else {
        comment + "\n"
    }
}
