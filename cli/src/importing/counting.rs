//! Whether the number on an input's first line counts cases, as far as a sample shows.

/// That number, if the rest of the input or the answer falls into so many parts.
pub fn cases_in(input: &str, answer: &str) -> Option<usize> {
    let input = lines(input);
    let (count, input) = input.split_first()?;
    let count = lone_number(count).filter(|count| (1..=input.len()).contains(count))?;
    let paragraphs = Vec::from_iter(answer.lines().map(str::trim));
    let paragraphs = paragraphs.split(|line| line.is_empty());
    let paragraphs = paragraphs.filter(|lines| !lines.is_empty()).count();
    let answer = lines(answer);
    if answer.len() < count {
        return None;
    }
    let are_even = [input.len(), answer.len()].map(|lines| lines % count) == [0, 0];
    let is_plain = answer.len() == count
        || are_even
        || [paragraphs, headed_parts(&answer)].contains(&count)
        || splits_by_lengths(&answer, count)
        || splits_into_arrays(input, count);
    is_plain.then_some(count)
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

/// Whether the parts are equally long, and each begins with a length and then an array of it.
fn splits_into_arrays(input: &[Line], count: usize) -> bool {
    let has_array = |part: &[Line]| match part {
        [sizes, array, ..] => sizes[0].parse() == Ok(array.len()),
        _ => false,
    };
    input.len().is_multiple_of(count) && input.chunks(input.len() / count).all(has_array)
}

#[cfg(test)]
mod tests {
    use super::cases_in;

    fn count(input: &str, answer: &str) -> Option<usize> {
        cases_in(&input.replace('|', "\r\n"), &answer.replace('|', "\n"))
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
            ("3|2 9|4 4|1 9|5|3 9|1 2 3", "a|b|c|d"),
        ] {
            assert_eq!(count(input, answer), Some(3), "{input} gives {answer}");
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
            assert_eq!(count(input, answer), None, "{input} gives {answer}");
        }
    }
}
