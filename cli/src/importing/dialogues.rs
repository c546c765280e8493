//! An interactive problem's samples, laid out for reading. They cannot be run as cases.

use cpw_shape::Sample;

pub const FILE_NAME: &str = "dialogue.md";

pub fn page(dialogues: &[Sample]) -> String {
    let section = |(dialogue, number): (&Sample, usize)| {
        let sides = [
            dialogue.input.as_str(),
            dialogue.answer.as_deref().unwrap_or_default(),
        ];
        let [judge, solution] = sides.map(turns);
        // Statements leave a blank line where the other side speaks. Without those the order of
        // turns is unknown, and each side is shown whole.
        let alternates =
            judge.len().abs_diff(solution.len()) <= 1 && judge.len() + solution.len() > 2;
        let mut spoken = Vec::new();
        for (speaker, (label, turns)) in [("judge   ", judge), ("solution", solution)]
            .into_iter()
            .enumerate()
        {
            let is_late = speaker == usize::from(!sides[0].starts_with(['\n', '\r']));
            for (turn, lines) in turns.into_iter().enumerate() {
                let order = if alternates {
                    (turn, is_late)
                } else {
                    (speaker, false)
                };
                spoken.extend(
                    lines
                        .into_iter()
                        .map(|line| (order, format!("    {label} > {line}\n"))),
                );
            }
        }
        spoken.sort_by_key(|(order, _)| *order);
        let note = if alternates {
            ""
        } else {
            "The statement does not show the order of turns.\n\n"
        };
        format!(
            "# Sample {number}\n\n{note}{}",
            String::from_iter(spoken.into_iter().map(|(_, line)| line))
        )
    };
    Vec::from_iter(dialogues.iter().zip(1..).map(section)).join("\n")
}

fn turns(side: &str) -> Vec<Vec<&str>> {
    let lines = Vec::from_iter(side.lines().map(str::trim));
    let turns = lines.split(|line| line.is_empty());
    turns
        .filter(|turn| !turn.is_empty())
        .map(<[_]>::to_vec)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spoken(judge: &str, solution: &str) -> String {
        let (input, answer) = (judge.replace('|', "\n"), Some(solution.replace('|', "\n")));
        let page = page(&[Sample { input, answer }]);
        Vec::from_iter(
            page.lines()
                .filter_map(|line| Some(line.split_once(" > ")?.1)),
        )
        .join("|")
    }

    #[test]
    fn blank_lines_give_the_order_of_turns() {
        assert_eq!(
            spoken("1|8||<||>=|", "||? 5||? 3||! 4"),
            "1|8|? 5|<|? 3|>=|! 4"
        );
        assert_eq!(spoken("|<||>=", "? 5||? 3||! 4"), "? 5|<|? 3|>=|! 4");
        assert_eq!(spoken("8|<", "? 5|! 4"), "8|<|? 5|! 4");
    }
}
