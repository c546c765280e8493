//! Finds the sub-case on which a solution fails, and input that it leaves unread.
//!
//! The solution is a black box, so its language and its reader do not matter. It is run again on
//! edited inputs:
//! - With a count of `k` it answers the first `k` sub-cases. That finds the first wrong one, and
//!   cuts the output into answers.
//! - With the input cut short it behaves the same only while it has all that it reads. That finds
//!   where a sub-case starts and ends.
//!
//! Each finding is then tested by other runs, and dropped unless all of them agree with it.

mod answer;
mod crash;
mod input;
mod label;
mod part;
mod probe;
mod search;
mod solution;
mod text;
mod unread;
mod wrong;

pub use part::{Example, Part};
pub use solution::{Run, Solution};
pub use unread::{Unread, unread};

use answer::Answer;
use input::Input;
use label::Label;
use probe::Probe;

/// The first sub-case that crashes the solution, or else the first that it answers wrongly.
///
/// `input` has LF line ends. Gives `None` unless its first line counts two or more sub-cases that
/// do not depend on each other, and whenever the runs leave a doubt.
pub fn failing_part(
    solution: &mut dyn Solution,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Option<Part> {
    let input = Input::parse(input)?;
    let label = answer.map_or_else(Label::default, |text| Label::of(text, input.count));
    let answer = answer.map(|text| label.all_first(text));
    let answer = answer.as_deref().map(Answer::new);
    if answer.as_ref().is_some_and(|all| all.len() < input.count) {
        return None;
    }
    let mut probe = Probe::new(solution, &input, label);
    let whole = probe.first(input.count)?;
    match whole.failure {
        Some(_) => crash::find(&mut probe, &whole, answer.as_ref()),
        None => wrong::find(&mut probe, &whole, &answer?),
    }
}
