//! Merges the user's edits of a text with ours, line by line.

use diffy::MergeOptions;

/// What a conflict begins with, in the user's file.
pub const CONFLICT: &str = "<<<<<<< yours";
/// Longer than any rule in a comment, so that only the merger's own markers are taken for one.
const MARKER_CHARS: usize = 200;

fn conflict(yours: &str, ours: &str) -> String {
    format!("{CONFLICT}\n{yours}=======\n{ours}>>>>>>> cpw's new version\n")
}

/// Each text is empty or ends with a newline. The result may hold conflicts.
pub fn merge(base: &str, yours: &str, ours: &str) -> String {
    let mut merger = MergeOptions::new();
    let merged = (merger.set_conflict_marker_length(MARKER_CHARS)).merge(base, yours, ours);
    let (Ok(text) | Err(text)) = merged;
    let is_marker = |line: &&str| {
        let rules = ["<", "|", "=", ">"].map(|mark| mark.repeat(MARKER_CHARS));
        rules.iter().any(|rule| line.starts_with(rule))
    };
    // Between the markers lie agreed text, yours, the base's and ours, in turn.
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let parts: Vec<_> = lines.split(is_marker).collect();
    let mut result = String::new();
    for (index, chunk) in parts.chunks(4).enumerate() {
        result += &chunk[0].concat();
        if let &[_, yours, base, ours] = chunk {
            let is_the_end = matches!(parts[4 * index + 4..], [[]]);
            let appended = yours.strip_prefix(base).filter(|_| is_the_end);
            let settled = declarations(base, yours, ours)
                .or_else(|| Some([ours, appended?].concat().concat()));
            result += &settled.unwrap_or_else(|| conflict(&yours.concat(), &ours.concat()));
        }
    }
    result
}

/// Settles a clash in which the user has only added or removed one-line `mod` and `use` items,
/// whose order means nothing. Both sides edit `lib.rs` so.
fn declarations(base: &[&str], yours: &[&str], ours: &[&str]) -> Option<String> {
    let is_loose = |line: &str| {
        let item = line
            .trim_start_matches("pub(crate) ")
            .trim_start_matches("pub ");
        (item.starts_with("mod ") || item.starts_with("use ")) && item.contains(';')
            || line.starts_with("#![")
    };
    let is_attached = |line: &&str| {
        ["#[", "///", "// "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let mut merged = ours.to_vec();
    for removed in base.iter().filter(|line| !yours.contains(line)) {
        let place = merged.iter().position(|line| line == removed)?;
        if !is_loose(removed) || merged[..place].last().is_some_and(is_attached) {
            return None;
        }
        merged.remove(place);
    }
    let is_heading = |line: &&&str| {
        ["//!", "#![", "\n"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let mut place = merged.iter().take_while(is_heading).count();
    // The user's new lines, up to the item that their attributes and comments belong to.
    let mut item = Vec::new();
    for line in yours.iter().filter(|line| !line.trim().is_empty()) {
        match merged.iter().position(|other| other == line) {
            _ if is_attached(line) && !base.contains(line) => item.push(*line),
            Some(found) if item.is_empty() => place = found + 1,
            None if item.is_empty() && base.contains(line) => {}
            None if is_loose(line) && !merged[..place].last().is_some_and(is_attached) => {
                item.push(line);
                let count = item.len();
                merged.splice(place..place, item.drain(..));
                place += count;
            }
            _ => return None,
        }
    }
    item.is_empty().then(|| merged.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands for a line's end.
    fn merged(base: &str, yours: &str, ours: &str) -> String {
        let [base, yours, ours] = [base, yours, ours].map(|text| text.replace('|', "\n"));
        merge(&base, &yours, &ours).replace('\n', "|")
    }

    #[test]
    fn modules_that_both_add_or_remove_are_no_conflict() {
        let (base, ours) = ("mod a;|mod z;|", "mod a;|mod b;|mod z;|");
        let both = "mod a;|pub mod mine;|mod b;|mod z;|";
        assert_eq!(merged(base, "mod a;|pub mod mine;|mod z;|", ours), both);
        assert_eq!(merged(base, "mod z;|", ours), "mod b;|mod z;|");
        let attributes = merged(
            base,
            "#![x]|mod a;|/// Mine|#[y]|mod m;|mod z;|",
            "#[o]|mod o;|mod a;|mod b;|mod z;|",
        );
        assert_eq!(
            attributes,
            "#![x]|#[o]|mod o;|mod a;|/// Mine|#[y]|mod m;|mod b;|mod z;|"
        );
        let documented = merged(
            "//! a|mod z;|",
            "//! a|mod m;|mod z;|",
            "//! b|//! c|mod z;|",
        );
        assert_eq!(documented, "//! b|//! c|mod m;|mod z;|");
    }

    #[test]
    fn what_both_append_is_kept() {
        assert_eq!(merged("a|", "a|fn m() {|}|", "b|c|"), "b|c|fn m() {|}|");
    }

    #[test]
    fn any_other_clash_shows_both_sides() {
        let shown =
            |yours, ours| format!("{CONFLICT}|{yours}=======|{ours}>>>>>>> cpw's new version|");
        assert_eq!(merged("a|z|", "m|z|", "b|z|"), shown("m|", "b|") + "z|");
        assert_eq!(
            merged("a|z|", "a|m|z|", "a|b|z|"),
            format!("a|{}z|", shown("m|", "b|"))
        );
        let changed = merged("mod a;|", "pub mod a;|", "mod b;|");
        assert_eq!(changed, shown("pub mod a;|", "mod b;|"));
    }
}
