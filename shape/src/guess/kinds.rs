//! Whether each field holds integers, reals or words. Words of digits are the hard part.

use std::collections::BTreeSet;

use crate::columns::Columns;
use crate::format::Format;
use crate::length::FieldId;

/// Within these log-odds, digits may be a number as well as a word.
const UNSURE_ODDS: f64 = 1.6;

/// Sets each field's kind, and gives a field of digits whose kind is in doubt.
pub fn settle(format: &mut Format, columns: &Columns) -> Option<FieldId> {
    let scopes = Vec::from_iter(format.places().into_iter().map(|place| place.scope));
    let mut doubtful = None;
    for (field, scope) in scopes.iter().enumerate() {
        let texts = columns.texts(field);
        let length = columns.length_of_word(field, scope);
        let are_digits = texts
            .clone()
            .all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let odds = match are_digits {
            true => odds_of_word(columns, field, length),
            false => f64::NEG_INFINITY,
        };
        let are_integers = columns.integers(field).count() == columns.count(field);
        let is_tag = format.arms_of(field).is_some();
        let kind = if format.is_in_a_length(field) {
            "usize"
        } else if is_tag && are_integers {
            "u8"
        } else if odds > 0.0 && !is_tag {
            "Bytes"
        } else if are_integers
            && columns
                .integers(field)
                .all(|value| i64::try_from(value).is_ok())
        {
            "i64"
        } else if are_integers
            && columns
                .integers(field)
                .all(|value| u64::try_from(value).is_ok())
        {
            "u64"
        } else if !is_tag && !are_integers && texts.clone().all(is_decimal) {
            "f64"
        } else if texts.clone().all(|text| text.chars().count() == 1)
            && !stands_alone(columns, field)
        {
            "char"
        } else if is_tag {
            "String"
        } else if texts.clone().all(str::is_ascii) {
            "Bytes"
        } else {
            "Chars"
        };
        if odds.abs() < UNSURE_ODDS && kind != "usize" && !is_tag {
            doubtful.get_or_insert(field);
        }
        format.fields[field].kind = kind.into();
    }
    doubtful
}

/// `parse` alone would take the words `inf` and `nan`.
fn is_decimal(text: &str) -> bool {
    let is_short = text.contains('.') || text.len() < 20;
    is_short
        && text.parse::<f64>().is_ok()
        && text.ends_with(|c: char| c.is_ascii_digit() || c == '.')
}

fn stands_alone(columns: &Columns, field: FieldId) -> bool {
    columns
        .cells(field)
        .iter()
        .all(|cell| cell.token.starts_line && cell.token.ends_line)
}

/// The log-odds that a field of digits is a word and not a number.
fn odds_of_word(columns: &Columns, field: FieldId, length: Option<FieldId>) -> f64 {
    let texts = BTreeSet::from_iter(columns.texts(field));
    let is_no_number =
        |text: &&str| (text.len() > 1 && text.starts_with('0')) || text.parse::<u64>().is_err();
    if texts.iter().any(is_no_number) {
        return f64::INFINITY;
    }
    let mut odds = if stands_alone(columns, field) {
        -3.5
    } else {
        -7.0
    };
    // Powers of ten are common numbers, and say nothing.
    let telling = texts
        .iter()
        .filter(|text| !text[1..].bytes().all(|digit| digit == b'0'));
    if texts
        .iter()
        .all(|text| text.bytes().all(|digit| digit <= b'1'))
    {
        odds += telling
            .clone()
            .map(|text| 1.3 * (text.len() - 1) as f64)
            .sum::<f64>();
    }
    if length.is_some() && stands_alone(columns, field) {
        let lengths = BTreeSet::from_iter(texts.iter().map(|text| text.len()));
        odds += lengths
            .iter()
            .map(|&length| [0.3, 1.2, 2.2, 3.0][length.min(4) - 1])
            .sum::<f64>();
        odds += 0.8 * telling.filter(|text| text.len() > 2).count() as f64;
    }
    odds
}
