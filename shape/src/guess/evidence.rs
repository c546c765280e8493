//! What the values and the answers add to a format's cost. A negative cost speaks for it.

use std::collections::BTreeMap;

use crate::answers::has_answer_in_parts;
use crate::columns::Columns;
use crate::format::{Class, Format, List, Node, Place};
use crate::length::FieldId;
use crate::pairs::{Pairs, base_of_parents};
use crate::sample::Text;

pub fn cost(format: &Format, columns: &Columns, texts: &[Text]) -> f64 {
    let places = format.places();
    let of_list = |node: &Node| match node {
        Node::List(list) => cost_of_list(list, format, columns, &places, texts),
        _ => 0.0,
    };
    // Only the best list speaks for the format, or it would pay to cut one list into several.
    let lists = Vec::from_iter(format.nodes.iter().map(of_list));
    cost_of_values(format, columns, &places)
        + lists.iter().map(|cost| cost.max(0.0)).sum::<f64>()
        + lists.iter().copied().fold(0.0, f64::min)
}

pub fn cost_of_cases(has_cases: bool, texts: &[Text]) -> f64 {
    let always_one = texts.iter().all(|text| text.case_count() == Some(1));
    if !has_cases {
        let has_line_each =
            |text: &Text| text.case_count().is_some() && text.case_count() == text.answer_lines;
        // A size is seldom 1 in every sample.
        return match always_one {
            true => 1.0 + texts.len().min(3) as f64,
            false if texts.iter().all(has_line_each) => 2.8,
            false => 0.0,
        };
    }
    let cost = |text: &Text| match text.case_count().zip(text.answer_lines) {
        None => 0.5,
        Some((cases, lines)) if lines == cases => 0.0,
        Some((cases, lines)) if lines < cases => 7.0,
        Some(_) if has_answer_in_parts(text) => 1.2,
        Some(_) => 2.2,
    };
    texts.iter().map(cost).fold(0.0, f64::max) + if always_one { 1.5 } else { 0.0 }
}

fn cost_of_values(format: &Format, columns: &Columns, places: &[Place]) -> f64 {
    let is_word = |field: FieldId| format.fields[field].class() == Some(Class::Word);
    let words = (0..places.len()).filter(|&field| is_word(field));
    let word_lengths =
        Vec::from_iter(words.filter_map(|word| columns.length_of_word(word, &places[word].scope)));
    let mut cost = if word_lengths.is_empty() { 0.0 } else { -1.5 };
    for (field, place) in places.iter().enumerate() {
        let texts = columns.texts(field);
        // Numbers and words seldom take turns in one field.
        let has_number = texts
            .clone()
            .any(|text| text.len() < 4 && text.parse::<i16>().is_ok());
        if is_word(field) && has_number && texts.clone().any(|text| text.parse::<f64>().is_err()) {
            cost += if columns.length_of_word(field, &place.scope).is_some() {
                0.5
            } else {
                3.0
            };
        }
        // A number with a line of its own is usually the size of what follows.
        let is_alone = columns
            .cells(field)
            .first()
            .is_some_and(|cell| cell.token.starts_line && cell.token.ends_line);
        let is_size = format.is_in_a_length(field) || word_lengths.contains(&field);
        if place.lists.is_empty() && is_alone && !is_word(field) && !is_size && places.len() > 1 {
            cost += if field == 0 { 2.5 } else { 1.2 };
        }
    }
    cost
}

fn cost_of_list(
    list: &List,
    format: &Format,
    columns: &Columns,
    places: &[Place],
    texts: &[Text],
) -> f64 {
    let length = list.length.fields();
    if let Some(field) = list.only_field() {
        let width = columns.length_of_word(field, &places[field].scope);
        let is_word = format.fields[field].class() == Some(Class::Word);
        return match width {
            Some(width) if is_word && length.first().is_some_and(|&height| height < width) => -1.5,
            _ if base_of_parents(columns, field, &list.length).is_some() => -1.5,
            _ => 0.0,
        };
    }
    if let [Node::Value(tag), Node::Choice { arms, .. }] = &list.item[..] {
        let are_queries = has_answers_for_some_tags(columns, *tag, texts);
        return 0.4 * arms.len() as f64 + if are_queries { -2.5 } else { 1.8 };
    }
    if let [Node::List(row)] = &list.item[..] {
        // A narrow matrix is rather a list, or a list of tuples, beside a number that is equal by chance.
        let widest = row
            .only_field()
            .and_then(|field| columns.runs(field).map(<[_]>::len).max());
        return [4.0, 4.0, 1.8, 0.5, 0.0][widest.unwrap_or_default().min(4)];
    }
    let Some(pair) = list.leading_pair() else {
        return 0.0;
    };
    let is_tuple = list.item.iter().all(|node| matches!(node, Node::Value(_)));
    let width = match list.item.len() {
        width if is_tuple && !length.is_empty() => [0.0, 0.7, 2.0, 3.5, 4.5, 6.0][width.min(7) - 2],
        _ => 0.0,
    };
    let strength = 0.7 * columns.count(pair[0]) as f64;
    width
        + match Pairs::of(columns, pair, &places[pair[0]]) {
            Some(pairs) if pairs.is_tree => -strength.min(3.0),
            Some(pairs) if !length.is_empty() && !length.contains(&pairs.bound) => {
                -strength.min(3.2)
            }
            _ => 0.0,
        }
}

/// Whether the answers have a line for each row with one tag, or for each row with any other.
pub fn has_answers_for_some_tags(columns: &Columns, tag: FieldId, texts: &[Text]) -> bool {
    let mut counts = BTreeMap::<&str, usize>::new();
    for text in columns.texts(tag) {
        *counts.entry(text).or_default() += 1;
    }
    let lines = answer_lines(texts);
    let explains = |&count: &usize| [count, columns.count(tag) - count].contains(&lines);
    counts.len() > 1 && lines > texts.len() && counts.values().any(explains)
}

pub fn answer_lines(texts: &[Text]) -> usize {
    texts.iter().filter_map(|text| text.answer_lines).sum()
}
