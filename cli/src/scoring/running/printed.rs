//! Reads numbers out of what programs print: a referee's score, and a solution's figures.

use std::collections::BTreeMap;

use super::super::record::Number;

/// So that a solution's debug output does not swell the history.
const MOST_FIGURES: usize = 24;
const LONGEST_NAME: usize = 40;
const LONGEST_NUMBER: usize = 400;

/// The number that `text` starts with. `1,234` and `1.2.3` are not taken for a shorter one.
fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim_start();
    let may_belong = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let longest = text
        .bytes()
        .take(LONGEST_NUMBER)
        .take_while(may_belong)
        .count();
    let mut ends = (1..=longest).rev();
    let (end, number) = ends.find_map(|end| Some((end, text[..end].parse::<f64>().ok()?)))?;
    let goes_on = matches!(
        text.as_bytes()[end..],
        [b',' | b'_' | b'.' | b'\'' | b'x', b'0'..=b'9', ..]
    );
    (number.is_finite() && !goes_on).then_some(number)
}

fn score_on(line: &str) -> Option<f64> {
    let (word, rest) = line.split_once('=')?;
    let word = word.trim_start_matches('\u{feff}').trim();
    leading_number(rest).filter(|_| word.eq_ignore_ascii_case("score"))
}

/// Of the last line that starts with `Score = N`.
pub fn score(said: &str) -> Option<f64> {
    said.lines().rev().find_map(score_on)
}

/// The last thing that a referee said beside a score, which is its reason if it has one.
pub fn reason(said: &str) -> String {
    let mut lines = said.lines().rev().map(str::trim);
    let reason = lines.find(|line| !line.is_empty() && score_on(line).is_none());
    reason
        .map(|line| format!(": {line:.200}"))
        .unwrap_or_default()
}

/// The last value of each `NAME = 5`, for the first few names and for `wanted`.
pub fn figures(stderr: &str, wanted: Option<&str>) -> BTreeMap<String, Number> {
    let mut figures = BTreeMap::new();
    for line in stderr.lines() {
        for (place, _) in line.match_indices('=') {
            let mut words = line[..place]
                .trim_end()
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_');
            let name = words.next().unwrap_or_default();
            let is_name = name.len() <= LONGEST_NAME && name.starts_with(|c: char| !c.is_numeric());
            let has_room = figures.len() < MOST_FIGURES || figures.contains_key(name);
            if ((is_name && has_room) || wanted == Some(name))
                && let Some(value) = leading_number(&line[place + 1..])
            {
                figures.insert(name.to_owned(), Number(value));
            }
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_may_have_text_after_it_but_is_never_cut_short() {
        for (said, expected) in [
            ("Score = 12.5, RunTime = 31 ms", Some(12.5)),
            ("\u{feff}score=1e3pts\r\n", Some(1000.0)),
            ("Score = 1\nScore = -7 (invalid)\ndone", Some(-7.0)),
            ("Score = 12.", Some(12.0)),
            ("Score = 1,234,567", None),
            ("Score = 0x10", None),
            ("Score = inf", None),
            ("Score = 1e999", None),
            ("best score = 5", None),
        ] {
            assert_eq!(score(said), expected, "{said}");
        }
    }

    #[test]
    fn figures_are_found_anywhere_on_a_line() {
        let found = figures(
            "N = 5, m=2.5\r\n[line 3] k_1 = -4, a = [1]\nN = 6\n3 = 3, x == 1",
            None,
        );
        let found = Vec::from_iter(found.iter().map(|(name, value)| (&**name, value.0)));
        assert_eq!(found, [("N", 6.0), ("k_1", -4.0), ("m", 2.5)]);
        let many = String::from_iter((0..100).map(|index| format!("x{index} = 1\n")));
        let found = figures(&many, Some("x99"));
        assert!(found.len() == MOST_FIGURES + 1 && found.contains_key("x99"));
    }
}
