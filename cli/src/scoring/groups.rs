//! Groups cases by a figure that the solution printed.

use serde::Serialize;

use super::record::{self, Entry, Number};

/// Up to this many different values each get a group.
const FEW: usize = 10;
/// More values share this many ranges, with about as many cases in each.
const RANGES: usize = 5;

#[derive(Serialize)]
pub struct Group {
    pub from: Number,
    pub to: Number,
    pub cases: usize,
    pub failed: usize,
    pub mean: Option<f64>,
    pub relative: Option<f64>,
}

/// In order. A case that did not print the figure is in no group.
pub fn by(figure: &str, cases: &[Entry], relative: impl Fn(&Entry) -> Option<f64>) -> Vec<Group> {
    let mut cases = Vec::from_iter(
        cases
            .iter()
            .filter_map(|case| Some((*case.figures.get(figure)?, case))),
    );
    cases.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let sizes = Vec::from_iter(cases.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len));
    let (mut groups, mut start, mut end) = (Vec::new(), 0, 0);
    for size in &sizes {
        end += size;
        let share = (cases.len() - start).div_ceil(RANGES.saturating_sub(groups.len()).max(1));
        if sizes.len() <= FEW || end - start >= share {
            let members = || cases[start..end].iter().map(|&(_, case)| case);
            groups.push(Group {
                from: cases[start].0,
                to: cases[end - 1].0,
                cases: end - start,
                failed: members().filter(|case| case.score.is_none()).count(),
                mean: record::mean(members().map(Entry::score)),
                relative: record::mean(members().map(&relative)),
            });
            start = end;
        }
    }
    groups
}
