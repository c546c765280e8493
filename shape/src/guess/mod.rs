//! Guesses a format from samples.
//!
//! `search` finds the layouts that fit, each with a cost for how unusual it is. `evidence` adds what
//! the values and answers say. The cheapest wins, and a rival that costs little more is a doubt.

mod evidence;
mod kinds;
mod layout;
mod naming;
mod search;

use std::collections::BTreeSet;

use layout::{Row, Step};
use search::Fit;

use crate::columns::Columns;
use crate::format::{Class, Format, List, Node};
use crate::length::{FieldId, Length};
use crate::pairs::Pairs;
use crate::reading::{self, Doubt};
use crate::sample::Text;

/// A rival that costs this much more is about 20 times less likely.
const UNSURE_MARGIN: f64 = 3.0;

struct Guess<'t> {
    /// With kinds, but no names yet.
    format: Format,
    columns: Columns<'t>,
    doubtful_digits: Option<FieldId>,
    cost: f64,
}

/// `begun` is the part of a solution's reading that could be followed.
pub fn likeliest(texts: &[Text], begun: Option<&Format>) -> Option<(Format, Option<Doubt>)> {
    if texts.is_empty() {
        return None;
    }
    let candidates = search::candidates();
    let fits = search::fits(texts, &candidates).into_iter();
    let mut guesses = Vec::from_iter(fits.filter_map(|fit| Guess::of(fit, texts)));
    for guess in &mut guesses {
        guess.cost -= begun.map_or(0.0, |begun| guess.agreement_with(begun));
    }
    guesses.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    // One sample of one sub-case does not show sub-cases, if a list reads it just as well.
    if let ([text], [best, second, ..]) = (texts, &guesses[..])
        && text.case_count() == Some(1)
        && !second.format.has_cases
        && second.cost < best.cost + UNSURE_MARGIN
        && second.format.outline() == best.format.outline()
    {
        guesses.swap(0, 1);
    }
    let (best, rivals) = guesses.split_first()?;
    let lead_over_none = cost_of_no_format(best, texts) - best.cost;
    if lead_over_none < 0.0 {
        return None;
    }

    let mut format = naming::named(&best.format, &best.columns, texts);
    if let Some(begun) = begun.filter(|begun| begun.has_cases == format.has_cases) {
        adopt_names(&mut format, begun);
    }
    let outline = format.outline();
    let mut close = rivals
        .iter()
        .take_while(|rival| rival.cost < best.cost + UNSURE_MARGIN);
    let doubt = if let Some(rival) = close.find(|rival| rival.format.outline() != outline) {
        Some(difference(
            &format,
            naming::named(&rival.format, &rival.columns, texts),
        ))
    } else if let Some(field) = best.doubtful_digits {
        let reason = match format.fields[field].class() {
            Some(Class::Word) => "these digits may be a number",
            _ => "these digits may be a word",
        };
        Some(Doubt {
            node: node_of(&format, field),
            reason: reason.into(),
        })
    } else {
        (lead_over_none < UNSURE_MARGIN).then(|| Doubt {
            node: format.nodes.len() - 1,
            reason: "other inputs may be longer or shorter than the samples".into(),
        })
    };
    if doubt.is_none() {
        gather_long_line(&mut format);
    }
    Some((format, doubt))
}

impl<'t> Guess<'t> {
    fn of(mut fit: Fit<'_, 't>, texts: &'t [Text]) -> Option<Self> {
        let mut guess = Self::plain(&fit, texts)?;
        guess.cost += evidence::cost(&guess.format, &guess.columns, texts);
        if let (Some(Step::Rows(_, Row::Tuple)), Some(widths)) =
            (fit.layout.steps.last(), fit.widths.last_mut())
            && let Some(tags) = guess.tags_of_last_rows(texts)
        {
            *widths = tags.into_iter().map(|tag| (tag, widths[0].1)).collect();
            guess = Self {
                cost: guess.cost,
                ..Self::plain(&fit, texts)?
            };
        }
        Some(guess)
    }

    fn plain(fit: &Fit, texts: &'t [Text]) -> Option<Self> {
        let mut format = fit.layout.format(&fit.widths);
        let columns = Columns::read(&format, texts)?;
        let doubtful_digits = kinds::settle(&mut format, &columns);
        Some(Self {
            format,
            columns,
            doubtful_digits,
            cost: fit.cost,
        })
    }

    /// Queries of several kinds may all be equally wide. The answers then tell them from plain rows.
    fn tags_of_last_rows(&self, texts: &[Text]) -> Option<BTreeSet<&'t str>> {
        let Node::List(list) = self.format.nodes.last()? else {
            return None;
        };
        let pair @ [tag, _] = list.leading_pair()?;
        let tags = BTreeSet::from_iter(self.columns.texts(tag));
        let numbers = BTreeSet::from_iter(self.columns.integers(tag));
        let is_numbered = |first| {
            numbers
                .iter()
                .copied()
                .eq(first..first + tags.len() as i128)
        };
        let are_words = tags.iter().all(|tag| tag.parse::<f64>().is_err());
        let pairs = Pairs::of(&self.columns, pair, &self.format.places()[tag]);
        let is_graph =
            pairs.is_some_and(|pairs| pairs.is_connected && !pairs.has_loops && !pairs.has_repeats);
        let are_tags =
            (are_words || is_numbered(0) || is_numbered(1)) && self.columns.count(tag) > tags.len();
        let are_answered = evidence::has_answers_for_some_tags(&self.columns, tag, texts);
        (are_tags && tags.len() <= 6 && are_answered && !is_graph).then_some(tags)
    }

    /// What the format gains by beginning as the solution's own reading does.
    fn agreement_with(&self, begun: &Format) -> f64 {
        let outline = |format: &Format| format.node_outlines().concat();
        match (
            self.format.has_cases == begun.has_cases,
            outline(&self.format).starts_with(&outline(begun)),
        ) {
            _ if begun.fields.is_empty() => 0.0,
            (false, _) => 0.0,
            (true, false) => 3.0,
            (true, true) => 8.0,
        }
    }
}

/// Gives the first values the names and kinds that they have in the solution.
fn adopt_names(format: &mut Format, begun: &Format) {
    for pair in format.nodes.iter().zip(&begun.nodes) {
        let (&Node::Value(ours), &Node::Value(theirs)) = pair else {
            break;
        };
        let theirs = &begun.fields[theirs];
        if theirs.class() == format.fields[ours].class() && !theirs.is_anonymous {
            format.fields[ours].kind.clone_from(&theirs.kind);
            let is_a_lists = |list: &List| list.name.as_ref() == Some(&theirs.name);
            if !format.lists().any(is_a_lists) {
                format.fields[ours].name.clone_from(&theirs.name);
            }
        }
    }
    format.settle_names(&[]);
}

/// The cost of the guess that the input is of some other kind, such as lines up to the end of the
/// file. Any one text fits some format, so that is likelier when there is only one.
fn cost_of_no_format(best: &Guess, texts: &[Text]) -> f64 {
    // A line such as `0 0` where the next sub-case would begin.
    let ends_with_mark = |text: &Text| {
        let [first, last] =
            [0, text.line_count() - 1].map(|line| text.line(line).unwrap_or_default());
        let is_mark = last
            .iter()
            .all(|token| matches!(token.integer, Some(0 | -1)));
        text.line_count() > 3 && is_mark && first.len() == last.len()
    };
    let has_sizes = best
        .format
        .lists()
        .any(|list| !list.length.fields().is_empty());
    match best.columns.count(0) {
        _ if !best.format.has_cases && texts.iter().all(ends_with_mark) => 5.5,
        1 if !has_sizes && texts[0].line_count() > 2 => 8.5,
        1 => 15.0,
        _ => 21.0,
    }
}

/// Says where `rival` first reads something else, in the names of `format`.
fn difference(format: &Format, mut rival: Format) -> Doubt {
    if rival.has_cases != format.has_cases {
        let reason = match rival.has_cases {
            true => "the first number may count sub-cases".into(),
            false => format!(
                "the samples also fit `{}`, with no sub-cases",
                reading::declarations(&rival, &rival.nodes)
            ),
        };
        return Doubt { node: 0, reason };
    }
    let (ours, theirs) = (format.node_outlines(), rival.node_outlines());
    let same = ours.iter().zip(&theirs).take_while(|(a, b)| a == b).count();
    let node = same.min(ours.len().min(theirs.len()) - 1);
    let are_as_long = ours.len() == theirs.len();
    for (index, pair) in format.nodes.iter().zip(&mut rival.nodes).enumerate() {
        match pair {
            (Node::Value(ours), Node::Value(theirs)) if index < node => {
                rival.fields[*theirs]
                    .name
                    .clone_from(&format.fields[*ours].name);
            }
            (Node::List(ours), Node::List(theirs))
                if ours.item.len() == theirs.item.len() && are_as_long =>
            {
                theirs.name.clone_from(&ours.name)
            }
            _ => {}
        }
    }
    let ends_alike = ours
        .iter()
        .rev()
        .zip(theirs.iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let differing = &rival.nodes[node..(theirs.len() - ends_alike).max(node + 1)];
    let reason = match (
        reading::declarations(&rival, differing).as_str(),
        &differing[0],
    ) {
        ("", Node::List(list)) => format!(
            "the samples also fit `{}` queries of several kinds",
            rival.code(&list.length)
        ),
        (other, _) => format!("the samples also fit `{other}`"),
    };
    Doubt { node, reason }
}

/// The outermost node that holds the field.
fn node_of(format: &Format, field: FieldId) -> usize {
    let places = format.places();
    let holds = |node: &Node| match node {
        Node::Value(value) => *value == field,
        Node::List(list) => places[field]
            .lists
            .first()
            .is_some_and(|outer| std::ptr::eq(*outer, list)),
        Node::Choice { .. } => false,
    };
    format.nodes.iter().position(holds).unwrap_or_default()
}

/// Nine numbers and nothing else read better as one list.
fn gather_long_line(format: &mut Format) {
    let count = format.nodes.len();
    let are_alike = format
        .fields
        .iter()
        .all(|field| field.kind == format.fields[0].kind);
    if count > 8 && are_alike && format.lists().next().is_none() {
        format.fields.truncate(1);
        let (name, length) = (Some("a".into()), Length::Number(count as i128));
        format.nodes = vec![Node::List(List {
            name,
            length,
            item: vec![Node::Value(0)],
        })];
    }
}
