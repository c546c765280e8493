//! `--remember`: writes rules that flags gave into `problem.toml`, and leaves its other text alone.

use anyhow::{Context, Result, ensure};
use toml::Table;
use toml::de::DeTable;

use crate::files;
use crate::judging::RuleArgs;
use crate::terminal;
use crate::workspace::{Name, Settings, Workspace};

pub fn remember(workspace: &Workspace, name: &Name, flags: &RuleArgs) -> Result<()> {
    let given = Table::try_from(Settings {
        time_limit: flags.time_limit,
        memory_limit: flags.memory_limit,
        compare: flags.compare,
        ignore_case: flags.ignore_case,
        tolerance: flags.tolerance,
        ..Settings::default()
    })?;
    ensure!(
        !given.is_empty(),
        "there is nothing to remember\n\
         add `--compare`, `--ignore-case`, `--tolerance`, `--time-limit` or `--memory-limit`"
    );
    // Reading it reports a mistake with its line.
    workspace.settings(name)?;
    let path = workspace.cases_dir(name).join(Settings::FILE_NAME);
    let mut text = match path.exists() {
        true => files::read_text(&path)?,
        false => String::new(),
    };
    for (key, value) in &given {
        text = with_key(&text, key, &value.to_string())?;
    }
    let shown = workspace.show(&path);
    Settings::parse(&text).with_context(|| format!("{shown} cannot take that"))?;
    // A link stays a link.
    files::replace(&path.canonicalize().unwrap_or(path), text)?;
    for (key, value) in &given {
        terminal::note(format!("{shown} now has `{key} = {value}`"));
    }
    Ok(())
}

fn with_key(text: &str, key: &str, value: &str) -> Result<String> {
    let mut text = text.to_owned();
    let old = DeTable::parse(&text)?
        .get_ref()
        .get(key)
        .map(|old| old.span());
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    match old {
        Some(span) => text.replace_range(span, value),
        None if text.is_empty() || text.ends_with('\n') => {
            text += &format!("{key} = {value}{newline}");
        }
        None => text += &format!("{newline}{key} = {value}{newline}"),
    }
    Ok(text)
}

#[test]
fn a_key_is_replaced_or_added_and_all_else_stays() {
    for (before, after) in [
        ("", "compare = 1\n"),
        ("a = 2 # why", "a = 2 # why\ncompare = 1\n"),
        ("a = 2\r\n", "a = 2\r\ncompare = 1\r\n"),
        (
            "# compare = 3\ncompare='x' # why\n",
            "# compare = 3\ncompare=1 # why\n",
        ),
    ] {
        assert_eq!(with_key(before, "compare", "1").unwrap(), after);
    }
}
