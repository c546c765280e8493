//! Adds up the points of a package's subtasks.

use std::collections::HashMap;
use std::fmt;

use cpw_judge::{Judgement, Score, Verdict};
use serde::Serialize;

/// A subtask, or a whole problem.
#[derive(Clone, Default)]
pub struct Group {
    pub name: String,
    pub members: Vec<Member>,
    pub total: Total,
    /// The most that it can earn, if that is known.
    pub most: Option<f64>,
    /// The groups that must pass in full, or else this one earns nothing.
    pub requires: Vec<String>,
    pub counts_if: CountsIf,
    /// Whether the members after the first that fails are left out.
    pub stops_at_failure: bool,
}

#[derive(Clone)]
pub enum Member {
    Case(Worth),
    Group(Group),
}

/// What one case earns.
#[derive(Clone)]
pub struct Worth {
    pub case: String,
    pub if_accepted: f64,
    pub if_rejected: f64,
    /// What each point that a checker awards is worth.
    pub per_point: f64,
}

/// How a group's points follow from its members'.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Total {
    #[default]
    Sum,
    Average,
    Min,
    Max,
    /// The last member's, which leaves out the samples before it.
    Last,
    /// The group's `most` if every case in it is accepted.
    AllOrNothing,
}

/// When a group keeps its points.
#[derive(Clone, Copy, Default)]
pub enum CountsIf {
    #[default]
    Always,
    AnyPasses,
    AllPass,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Points {
    pub earned: f64,
    pub most: Option<f64>,
}

/// The points of a problem and of its subtasks, as far as all their cases were judged.
#[derive(Default)]
pub struct Scoreboard {
    pub total: Option<Points>,
    pub subtasks: HashMap<String, Points>,
}

#[derive(Clone, Copy)]
struct Outcome {
    points: f64,
    /// By the group's rule.
    passes: bool,
    is_all_accepted: bool,
}

impl Worth {
    pub fn new(case: &str, if_accepted: f64) -> Self {
        Self {
            case: case.to_owned(),
            if_accepted,
            if_rejected: 0.0,
            per_point: 1.0,
        }
    }

    fn outcome(&self, judgement: &Judgement) -> Outcome {
        let is_accepted = judgement.verdict == Verdict::Accepted;
        Outcome {
            points: match judgement.score {
                Some(Score::Points(points)) => points * self.per_point,
                Some(Score::Fraction(share)) => share * self.if_accepted,
                None if is_accepted => self.if_accepted,
                None => self.if_rejected,
            },
            passes: is_accepted || judgement.score.is_some(),
            is_all_accepted: is_accepted,
        }
    }
}

impl Group {
    /// `judgements` are by the case's name.
    pub fn scoreboard(&self, judgements: &HashMap<&str, &Judgement>) -> Scoreboard {
        let mut tally = Tally {
            judgements,
            is_passed: HashMap::new(),
            subtasks: HashMap::new(),
        };
        // A group may require one that comes after it, which is known only in a second round.
        tally.add(self);
        tally.add(self);
        Scoreboard {
            total: tally.subtasks.remove(&self.name),
            subtasks: tally.subtasks,
        }
    }
}

struct Tally<'a> {
    judgements: &'a HashMap<&'a str, &'a Judgement>,
    /// Whether each group had all its cases accepted, and so had those that it requires.
    is_passed: HashMap<&'a str, bool>,
    subtasks: HashMap<String, Points>,
}

impl<'a> Tally<'a> {
    /// `None` if a case that matters was not judged.
    fn add(&mut self, group: &'a Group) -> Option<Outcome> {
        let mut outcome_of = |member: &'a Member| match member {
            Member::Case(worth) => Some(worth.outcome(self.judgements.get(&*worth.case)?)),
            Member::Group(inner) => self.add(inner),
        };
        let mut outcomes = Vec::from_iter(group.members.iter().map(&mut outcome_of));
        if group.total == Total::Last {
            outcomes.drain(..outcomes.len().saturating_sub(1));
        }
        let mut outcomes = Option::<Vec<_>>::from_iter(outcomes)?;
        let required = group
            .requires
            .iter()
            .map(|name| self.is_passed.get(&**name).copied());
        let is_allowed = Option::<Vec<_>>::from_iter(required)?
            .iter()
            .all(|&passed| passed);
        let is_all_accepted = is_allowed && outcomes.iter().all(|member| member.is_all_accepted);
        if let Some(failed) = outcomes.iter().position(|member| !member.passes)
            && group.stops_at_failure
        {
            outcomes.truncate(failed + 1);
        }
        let passes = is_allowed
            && match group.counts_if {
                CountsIf::Always => true,
                CountsIf::AnyPasses => outcomes.iter().any(|member| member.passes),
                CountsIf::AllPass => outcomes.iter().all(|member| member.passes),
            };
        let each = outcomes.iter().map(|member| member.points);
        let points = match group.total {
            _ if !passes || outcomes.is_empty() => 0.0,
            Total::Sum | Total::Last => each.sum(),
            Total::Average => each.sum::<f64>() / outcomes.len() as f64,
            Total::Min => each.fold(f64::INFINITY, f64::min),
            Total::Max => each.fold(f64::NEG_INFINITY, f64::max),
            Total::AllOrNothing => group.most.filter(|_| is_all_accepted).unwrap_or(0.0),
        };
        self.is_passed.insert(&group.name, is_all_accepted);
        if group.most != Some(0.0) {
            let points = Points {
                // Sums of thirds must come to a round number.
                earned: (points * 1e6).round() / 1e6,
                most: group.most,
            };
            self.subtasks.insert(group.name.clone(), points);
        }
        Some(Outcome {
            points,
            passes,
            is_all_accepted,
        })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.most {
            Some(most) => write!(
                f,
                "{} of {} points",
                self.earned,
                (most * 1e6).round() / 1e6
            ),
            None => write!(f, "{} points", self.earned),
        }
    }
}
