//! Plans each field by itself: its range, or its length and alphabet.
//!
//! A narrow range keeps inputs valid but may hide a bug, so a bound that the samples could meet by
//! chance is assumed only once enough values meet it.

use std::collections::BTreeSet;

use super::plan::{Draw, End, Plan, indexes};
use crate::columns::Columns;
use crate::format::{Arm, Class, Place};
use crate::length::{FieldId, Operator};

const LOWER_CASE: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";
/// The smaller of the two usual moduli.
const MODULUS: i128 = 998_244_353;
const MAX_CHOICES: usize = 6;

pub struct Values<'a> {
    pub columns: &'a Columns<'a>,
    pub places: &'a [Place<'a>],
    /// The first index, where a field's own values do not show it.
    pub base: i128,
}

impl Values<'_> {
    pub fn class(&self, plan: &Plan, field: FieldId) -> Class {
        let are_integers = self.columns.integers(field).count() == self.columns.count(field);
        let are_numbers = self
            .columns
            .texts(field)
            .all(|text| text.parse::<f64>().is_ok());
        plan.format.fields[field]
            .class()
            .unwrap_or(match (are_integers, are_numbers) {
                (true, _) => Class::Integer,
                (_, true) => Class::Real,
                _ => Class::Word,
            })
    }

    pub fn draw(&self, plan: &mut Plan, field: FieldId) -> Draw {
        let class = self.class(plan, field);
        if let Some(arms) = plan.format.arms_of(field) {
            return self.tag(arms, field, class);
        }
        match class {
            Class::Integer if plan.sizes.contains(&field) => self.size(plan, field),
            Class::Integer => self.integer(plan, field),
            Class::Word => self.word(plan, field),
            Class::Real => {
                plan.limits.insert(field, plan.scale.pick(10, 1000));
                let is_signed = self.columns.texts(field).any(|text| text.starts_with('-'));
                Draw::Real {
                    low: if is_signed {
                        End::MinusLimit(field)
                    } else {
                        End::Number(0)
                    },
                }
            }
        }
    }

    fn tag(&self, arms: &[Arm], field: FieldId, class: Class) -> Draw {
        let named = arms.iter().flat_map(|arm| &arm.tags).map(String::as_str);
        let mut tags = BTreeSet::from_iter(named.clone());
        let is_unnamed = |text: &&str| !named.clone().any(|tag| tag == *text);
        tags.extend(self.columns.texts(field).filter(is_unnamed).take(1000));
        let lacks_other = arms.iter().any(|arm| arm.tags.is_empty()) && named.count() == tags.len();
        if class == Class::Word {
            tags.extend(lacks_other.then_some("other"));
            return Draw::Keyword(tags.into_iter().map(String::from).collect());
        }
        let mut numbers =
            BTreeSet::from_iter(tags.iter().filter_map(|tag| tag.parse::<i32>().ok()));
        numbers.extend(lacks_other.then_some(numbers.last().map_or(1, |last| last + 1)));
        match (numbers.first(), numbers.last()) {
            (Some(&low), Some(&high)) if high.abs_diff(low) as usize + 1 == numbers.len() => {
                Draw::Integer {
                    low: End::Number(low.into()),
                    high: End::Number(high.into()),
                }
            }
            _ => Draw::OneOf(numbers.into_iter().collect()),
        }
    }

    fn size(&self, plan: &mut Plan, field: FieldId) -> Draw {
        let (count, place) = (self.columns.count(field), &self.places[field]);
        // Samples with many sub-cases usually show the smallest one.
        let low = End::Number(match self.columns.integers(field).min() {
            Some(0) => 0,
            Some(2) if count >= 4 => 2,
            _ => 1,
        });
        let lengths = Vec::from_iter(plan.format.lists().map(|list| &list.length));
        let is_after = |operator| {
            lengths
                .iter()
                .any(|length| length.fields_after(operator).contains(&field))
        };
        let is_bound = |&other: &FieldId| {
            let is_subtracted = lengths.iter().any(|length| {
                length.fields().contains(&other)
                    && length.fields_after(Operator::Minus).contains(&field)
            });
            plan.sizes.contains(&other)
                && (is_subtracted || count >= 5)
                && self.columns.is_within(field, other)
        };
        if let Some(bound) = place.scope.iter().copied().find(is_bound) {
            return Draw::Integer {
                low,
                high: End::Field(bound, 0),
            };
        }
        let is_factor = lengths.iter().any(|length| {
            length.fields().len() > 1
                && length.fields().contains(&field)
                && !length.fields_after(Operator::Times).is_empty()
        });
        let (small, large) = if is_after(Operator::Shift) {
            (3, 17)
        } else if !place.lists.is_empty() {
            (4, 5)
        } else if is_factor || self.is_side_of_grid(plan, field) {
            (4, 500)
        } else {
            (8, 200_000)
        };
        plan.limits.insert(field, plan.scale.pick(small, large));
        Draw::Integer {
            low,
            high: End::Limit(field, 0),
        }
    }

    /// Whether some field is repeated by this size and by another, or twice by this one.
    fn is_side_of_grid(&self, plan: &Plan, size: FieldId) -> bool {
        self.places.iter().enumerate().any(|(field, place)| {
            let lengths = place
                .lists
                .iter()
                .filter_map(|list| list.length.fields().first().copied());
            let mut sides =
                Vec::from_iter(lengths.filter(|&side| self.places[side].lists.is_empty()));
            sides.extend(self.length_of_word(plan, field));
            sides.len() > 1 && sides.contains(&size)
        })
    }

    fn integer(&self, plan: &mut Plan, field: FieldId) -> Draw {
        let declared = &plan.format.fields[field];
        let (count, values) = (self.columns.count(field), self.columns.integers(field));
        let (least, most) = (values.clone().min().unwrap_or(1), values.max().unwrap_or(1));
        let is_byte = matches!(declared.kind.as_str(), "u8" | "i8");
        let is_category = (is_byte && count > 1 && most <= 9)
            || (count
                >= if self.places[field].lists.is_empty() {
                    10
                } else {
                    6
                }
                && least >= -1
                && most <= 2);
        if is_category && least < most && !declared.counts_from_one() {
            return Draw::Integer {
                low: End::Number(least.min(1)),
                high: End::Number(most),
            };
        }
        if let Some(bound) = self.bound(plan, field) {
            let reaches = self
                .columns
                .ever(field, bound, |value, bound| value == bound);
            return match (least == 0, reaches) {
                _ if declared.counts_from_one() => indexes(bound, 1),
                (true, true) => Draw::Integer {
                    low: End::Number(0),
                    high: End::Field(bound, 0),
                },
                (true, false) => indexes(bound, 0),
                (false, true) => indexes(bound, 1),
                (false, false) => indexes(bound, self.base),
            };
        }
        let magnitude = least.unsigned_abs().max(most.unsigned_abs());
        let large = match declared.kind.as_str() {
            "u8" | "i8" => 100,
            "u16" | "i16" => 10_000,
            _ if declared.class().is_none() => MODULUS - 1,
            _ if magnitude > 1 << 32 => 10_i128.pow(18),
            _ => 10_i128.pow(9),
        };
        plan.limits.insert(field, plan.scale.pick(10, large));
        let low = if least < 0 {
            End::MinusLimit(field)
        } else {
            End::Number(least.min(1))
        };
        Draw::Integer {
            low,
            high: End::Limit(field, 0),
        }
    }

    /// The earliest field that seems to bound this one.
    pub fn bound(&self, plan: &Plan, field: FieldId) -> Option<FieldId> {
        let (declared, place, count) = (
            &plan.format.fields[field],
            &self.places[field],
            self.columns.count(field),
        );
        let is_alone = place
            .lists
            .last()
            .is_some_and(|list| list.only_field().is_some());
        let is_bound = |&other: &FieldId| {
            let is_size = plan.sizes.contains(&other);
            let is_reached = self
                .columns
                .ever(field, other, |value, bound| value >= bound - 1);
            let is_told = match declared.kind.as_str() {
                "Usize1" | "Isize1" => true,
                "usize"
                    if is_size
                        || (plan.format.fields[other].kind == "usize"
                            && !place.lists.is_empty()) =>
                {
                    count >= if is_alone { 3 } else { 1 }
                }
                // As in `1 ≤ k ≤ n`.
                _ if is_size && place.lists.is_empty() => count >= 2,
                _ => is_reached && count >= if place.lists.is_empty() { 4 } else { 10 },
            };
            let is_plain =
                plan.format.arms_of(other).is_none() && self.class(plan, other) == Class::Integer;
            is_told
                && is_plain
                && self.places[other].lists.is_empty()
                && self.columns.is_within(field, other)
        };
        place.scope.iter().copied().find(is_bound)
    }

    pub fn length_of_word(&self, plan: &Plan, field: FieldId) -> Option<FieldId> {
        let (declared, place) = (&plan.format.fields[field], &self.places[field]);
        if self.class(plan, field) != Class::Word
            || declared.is_letter()
            || plan.format.arms_of(field).is_some()
        {
            return None;
        }
        let is_usize = |other: &FieldId| plan.format.fields[*other].kind == "usize";
        // With no sample, `n: usize, s: Bytes` is taken as it is usually meant.
        let unseen = || {
            place
                .scope
                .iter()
                .copied()
                .rfind(is_usize)
                .filter(|_| self.columns.count(field) == 0)
        };
        let length = self
            .columns
            .length_of_word(field, &place.scope)
            .or_else(unseen)?;
        (self.class(plan, length) == Class::Integer).then_some(length)
    }

    fn word(&self, plan: &mut Plan, field: FieldId) -> Draw {
        let (count, words) = (
            self.columns.count(field),
            BTreeSet::from_iter(self.columns.texts(field)),
        );
        let length = self
            .length_of_word(plan, field)
            .map(|length| End::Field(length, 0));
        let is_letter = plan.format.fields[field].is_letter();
        let are_keywords = length.is_none()
            && count >= 2 * words.len()
            && words.iter().all(|word| word.len() <= 20);
        if (is_letter || are_keywords) && (1..=MAX_CHOICES).contains(&words.len()) {
            return Draw::Keyword(words.into_iter().map(String::from).collect());
        }
        let lengths = BTreeSet::from_iter(words.iter().map(|word| word.chars().count()));
        let fixed = match lengths.first() {
            _ if is_letter => Some(1),
            Some(&length) if lengths.len() == 1 && count >= 3 => Some(length as i128),
            _ => None,
        };
        let length = length.or(fixed.map(End::Number));
        if length.is_none() {
            let (small, large) = if self.places[field].lists.is_empty() {
                (8, 200_000)
            } else {
                (4, 5)
            };
            plan.limits.insert(field, plan.scale.pick(small, large));
        }
        let letters = BTreeSet::from_iter(words.iter().flat_map(|word| word.chars()));
        Draw::Word {
            length,
            alphabet: alphabet(&letters, plan.scale.pick(3, 26)),
        }
    }
}

/// A few letters are meant as they are. Many stand for their whole class, of which a small input
/// takes `kept`, so that its words repeat letters.
fn alphabet(letters: &BTreeSet<char>, kept: usize) -> String {
    let mut letters = letters.clone();
    if letters.is_empty() {
        letters.extend(LOWER_CASE.chars());
    }
    for (class, kept) in [
        (LOWER_CASE, kept),
        (&LOWER_CASE.to_uppercase(), kept),
        (DIGITS, DIGITS.len()),
    ] {
        if letters
            .iter()
            .filter(|&&letter| class.contains(letter))
            .count()
            > 4
        {
            letters.retain(|&letter| !class.contains(letter));
            letters.extend(class.chars().take(kept));
        }
    }
    letters.into_iter().take(100).collect()
}
