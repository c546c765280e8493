//! What the samples' answers show: whether they come in sub-cases, and how they are spelled.

use crate::sample::{Sample, Text};

/// The words for true and for false that statements use.
const BOOLEANS: [[&str; 2]; 8] = [
    ["yes", "no"],
    ["possible", "impossible"],
    ["true", "false"],
    ["alice", "bob"],
    ["first", "second"],
    ["takahashi", "aoki"],
    ["win", "lose"],
    ["tak", "nie"],
];

#[derive(Debug, PartialEq)]
pub enum Answer {
    /// It begins with one of these two words, for true and for false.
    Boolean([String; 2]),
    Real,
    Other,
}

impl Answer {
    pub fn of(samples: &[Sample]) -> Self {
        let answers = Text::of(samples).into_iter().filter_map(|text| text.answer);
        let answers = Vec::from_iter(answers.map(lines));
        let words = || answers.iter().flatten().flatten();
        let spelled = |pair: [&str; 2]| {
            let is_either =
                |line: &Line| pair.iter().any(|word| line[0].eq_ignore_ascii_case(word));
            let seen = pair.map(|word| words().find(|seen| seen.eq_ignore_ascii_case(word)));
            let model = seen[0].or(seen[1])?;
            let spell = |side: usize| {
                seen[side].map_or_else(|| cased_like(model, pair[side]), |&seen| seen.into())
            };
            (answers
                .iter()
                .all(|answer| answer.first().is_some_and(is_either)))
            .then(|| [spell(0), spell(1)])
        };
        match BOOLEANS.into_iter().find_map(spelled) {
            Some(words) => Self::Boolean(words),
            None if words().any(|word| word.contains('.') && word.parse::<f64>().is_ok()) => {
                Self::Real
            }
            None => Self::Other,
        }
    }
}

fn cased_like(model: &str, word: &str) -> String {
    let capitals = model.bytes().take_while(u8::is_ascii_uppercase).count();
    let (head, tail) = word.split_at(if capitals > 1 { word.len() } else { capitals });
    head.to_uppercase() + tail
}

/// Whether the answers show that the first line counts sub-cases. It needs no format.
pub fn counts_cases(samples: &[Sample]) -> bool {
    let texts = Text::of(samples);
    texts.iter().all(has_answer_in_parts) && texts.iter().any(|text| text.case_count() > Some(1))
}

/// The same for the dialogues of an interactive problem, where each sub-case ends with `!`.
pub fn dialogue_counts_cases(dialogues: &[Sample]) -> bool {
    let texts = Text::of(dialogues);
    let has_final_answers = |text: &Text| {
        let said = lines(text.answer.unwrap_or_default());
        text.case_count() == Some(said.iter().filter(|line| line[0].starts_with('!')).count())
    };
    !texts.is_empty() && texts.iter().all(has_final_answers)
}

/// Whether the answer falls into as many parts as the input's first line says.
pub(crate) fn has_answer_in_parts(text: &Text) -> bool {
    let (Some(count), Some(answer)) = (text.case_count(), text.answer) else {
        return false;
    };
    let trimmed = Vec::from_iter(answer.lines().map(str::trim));
    let paragraphs = trimmed.split(|line| line.is_empty());
    let paragraphs = paragraphs.filter(|lines| !lines.is_empty()).count();
    let answer = lines(answer);
    let are_even = [text.line_count() - 1, answer.len()].map(|lines| lines % count) == [0, 0];
    are_even
        || [answer.len(), paragraphs, headed_parts(&answer)].contains(&count)
        || splits_by_lengths(&answer, count)
}

type Line<'t> = Vec<&'t str>;

/// Those that are not blank, as words.
fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.lines().map(|line| line.split_whitespace().collect());
    lines.filter(|words: &Line| !words.is_empty()).collect()
}

fn lone_number(line: &Line) -> Option<usize> {
    line[0].parse().ok().filter(|_| line.len() == 1)
}

/// How many parts begin as `YES` or `Case #1:` does. None, unless the first line is such a one.
fn headed_parts(answer: &[Line]) -> usize {
    let is_heading = |line: &&Line| {
        let headings = ["yes", "no", "possible", "impossible", "case", "scenario"];
        (headings.iter()).any(|heading| line[0].eq_ignore_ascii_case(heading))
    };
    let is_headed = answer.first().filter(is_heading).is_some();
    answer.iter().filter(is_heading).count() * usize::from(is_headed)
}

/// Whether each part is `-1`, or a length and then so many words on a line, or so many lines.
fn splits_by_lengths(mut answer: &[Line], count: usize) -> bool {
    for _ in 0..count {
        let Some((first, rest)) = answer.split_first() else {
            return false;
        };
        let lines = match lone_number(first) {
            None if *first == ["-1"] => 0,
            None => return false,
            Some(words) if rest.first().is_some_and(|line| line.len() == words) => 1,
            Some(lines) => lines,
        };
        let Some(rest) = rest.get(lines..) else {
            return false;
        };
        answer = rest;
    }
    answer.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(input: &str, answer: &str) -> [Sample; 1] {
        let (input, answer) = (input.replace('|', "\r\n"), Some(answer.replace('|', "\n")));
        [Sample { input, answer }]
    }

    #[test]
    fn a_boolean_that_no_sample_shows_is_spelled_like_the_other() {
        for (answer, words) in [
            ("NO|YES|1 2", ["YES", "NO"]),
            ("No", ["Yes", "No"]),
            ("possible", ["possible", "impossible"]),
            ("BOB", ["ALICE", "BOB"]),
        ] {
            assert_eq!(
                Answer::of(&sample("1", answer)),
                Answer::Boolean(words.map(String::from))
            );
        }
        assert_eq!(Answer::of(&sample("1", "3|IMPOSSIBLE")), Answer::Other);
        assert_eq!(Answer::of(&sample("1", "3|0.5")), Answer::Real);
    }

    #[test]
    fn a_dialogue_has_sub_cases_if_each_ends_with_an_answer() {
        assert!(dialogue_counts_cases(&sample("2|8||<|5|", "? 5|! 4||! 1")));
        assert!(!dialogue_counts_cases(&sample("2|<|<", "? 2|? 1|! 0")));
    }

    #[test]
    fn answers_of_several_lines_are_counted() {
        for (input, answer) in [
            ("3|4|5|6", "a|b|c"),
            ("3|4|5|6", "2|1 1|7|2 3|9|3 3"),
            ("3|4|5|6", "YES|1 3|no|Yes|2 4"),
            ("3|4|5|6", "Case #1:|x|y|Case #2: z|Case #3: w"),
            ("3|4|5|6", "#.|.#||#||##|##|"),
            ("3|4|5|6", "3|1 2 1|-1|1|6"),
            ("3|4|5|6", "2|1 2 3|2 3 4|0|1|5 6 7"),
        ] {
            assert!(
                counts_cases(&sample(input, answer)),
                "{input} gives {answer}"
            );
        }
    }

    #[test]
    fn the_size_of_one_case_is_no_count() {
        for (input, answer) in [
            ("3|4|5|6", "15"),
            ("3|4 5 6", "8|10|12"),
            ("3|1 2|2 3", "1|2|3"),
            ("3|4|5|6", "YES|4|5|6"),
            ("3|1 2|2 3|3 1", "3|1 2|2 3|3 1"),
            ("3 2|4|5|6", "a|b|c"),
            ("0", ""),
            ("", ""),
        ] {
            assert!(
                !counts_cases(&sample(input, answer)),
                "{input} gives {answer}"
            );
        }
    }
}
