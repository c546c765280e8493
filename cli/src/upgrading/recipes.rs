//! Merges the user's edits of the justfile with ours, recipe by recipe. It never leaves a conflict,
//! since `just` would then run nothing.

/// Our paragraphs replace those that the user has left as they were. A new recipe is appended,
/// unless the user has one of its name.
pub fn merge(base: &str, yours: &str, ours: &str) -> String {
    let mut merged = yours.to_owned();
    for new in paragraphs(ours) {
        let name = names(&new).next();
        match paragraphs(base).find(|old| names(old).next() == name) {
            _ if name.is_none() => {}
            Some(old) => merged = merged.replacen(&old, &new, 1),
            None if names(yours).any(|recipe| Some(recipe) == name) => {}
            None => merged += &format!("\n{new}"),
        }
    }
    merged
}

fn paragraphs(justfile: &str) -> impl Iterator<Item = String> {
    (justfile.trim_end().split("\n\n")).map(|paragraph| format!("{paragraph}\n"))
}

/// Of recipes and aliases.
fn names(justfile: &str) -> impl Iterator<Item = &str> {
    let heads = justfile.lines().filter(|line| line.contains(':'));
    let heads = heads.map(|line| line.trim_start_matches('@').trim_start_matches("alias "));
    let names = heads.filter_map(|line| line.split([' ', ':']).next());
    names.filter(|name| name.starts_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_users_recipes_stand_and_new_ones_follow() {
        let base = "a:\n  1\n\nb:\n  1\n\ngone:\n  1\n";
        let yours = "a:\n  1\n\nb:\n  mine\n\n@c x:\n  mine\nalias d := a\n";
        let ours = "a:\n  2\n\nb:\n  2\n\nc:\n  2\n\nd:\n  2\n\n# New\ne:\n  2\n\ngone:\n  2\n";
        let merged = "a:\n  2\n\nb:\n  mine\n\n@c x:\n  mine\nalias d := a\n\n# New\ne:\n  2\n";
        assert_eq!(super::merge(base, yours, ours), merged);
    }
}
