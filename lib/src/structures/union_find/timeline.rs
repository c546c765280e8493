//! Removals turned into undoing, when all questions are known beforehand.

use std::collections::HashMap;
use std::hash::Hash;

use crate::hashing::Folding;

/// What [`Timeline::replay`] asks for next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimelineStep<T, Q> {
    /// Add this item.
    Add(T),
    /// Undo the latest addition that is not yet undone, which was of this item.
    Undo(T),
    /// Just the items that were present at this question are now added.
    Answer(Q),
}

/// Records insertions, removals and questions, then replays them for a structure that can only add
/// and undo. With [`RollbackUnionFind`](super::RollbackUnionFind), that is offline dynamic
/// connectivity.
///
/// Each insertion is added and undone O(log q) times. The q questions are answered in their order.
///
/// ```
/// use cplib::structures::{RollbackUnionFind, Timeline, TimelineStep::*};
/// let mut edges = Timeline::new();
/// edges.insert((0, 1));
/// edges.insert((1, 2));
/// edges.ask((0, 2));
/// edges.remove(&(0, 1));
/// edges.ask((0, 2));
///
/// let (mut sets, mut saved, mut answers) = (RollbackUnionFind::new(3), vec![], vec![]);
/// edges.replay(|step| match step {
///     Add((u, v)) => {
///         saved.push(sets.checkpoint());
///         sets.merge(u, v);
///     }
///     Undo(_) => sets.rollback(saved.pop().unwrap()),
///     Answer((u, v)) => answers.push(sets.same(u, v)),
/// });
/// assert_eq!(answers, [true, false]);
/// ```
#[derive(Clone, Debug)]
pub struct Timeline<T, Q> {
    /// Each insertion's item, and the insertion of an equal item that was present before it.
    items: Vec<(T, Option<u32>)>,
    lives: Vec<Life>,
    /// The latest insertion of each item that is present.
    present: HashMap<T, u32, Folding>,
    questions: Vec<Q>,
}

/// An insertion, and the questions `start..end` that see it.
#[derive(Clone, Copy, Debug)]
struct Life {
    insertion: u32,
    start: u32,
    end: u32,
}

impl<T: Copy + Hash + Eq, Q: Copy> Timeline<T, Q> {
    /// With nothing recorded.
    pub fn new() -> Self {
        Self {
            items: Vec::new(),
            lives: Vec::new(),
            present: HashMap::default(),
            questions: Vec::new(),
        }
    }

    /// Records that one more copy of the item is present.
    pub fn insert(&mut self, item: T) {
        let (insertion, start) = (self.items.len() as u32, self.questions.len() as u32);
        self.items
            .push((item, self.present.insert(item, insertion)));
        self.lives.push(Life {
            insertion,
            start,
            end: u32::MAX,
        });
    }

    /// Records that one copy is gone. Panics if there is none.
    #[track_caller]
    pub fn remove(&mut self, item: &T) {
        let insertion = self.present.remove(item).expect("the item is not present") as usize;
        self.lives[insertion].end = self.questions.len() as u32;
        if let (item, Some(earlier)) = self.items[insertion] {
            self.present.insert(item, earlier);
        }
    }

    /// Records a question, or any other event that needs the items of its time.
    pub fn ask(&mut self, question: Q) {
        self.questions.push(question);
    }

    /// Plays all that was recorded, and undoes each addition by the end.
    pub fn replay(&self, mut step: impl FnMut(TimelineStep<T, Q>)) {
        let mut lives = self.lives.clone();
        lives.retain(|life| life.start < life.end);
        if !self.questions.is_empty() {
            self.play(0, self.questions.len() as u32, &mut lives, 0, &mut step);
        }
    }

    /// Answers the questions `start..end`. `lives[from..]` has those that are not yet added.
    fn play(
        &self,
        start: u32,
        end: u32,
        lives: &mut Vec<Life>,
        from: usize,
        step: &mut impl FnMut(TimelineStep<T, Q>),
    ) {
        let item = |life: Life| self.items[life.insertion as usize].0;
        let covers = |life: Life| life.start <= start && end <= life.end;
        let to = lives.len();
        for index in from..to {
            let life = lives[index];
            if covers(life) {
                step(TimelineStep::Add(item(life)));
            } else if life.start < end && start < life.end {
                lives.push(life);
            }
        }
        if lives.len() == to {
            let questions = &self.questions[start as usize..end as usize];
            questions
                .iter()
                .for_each(|&question| step(TimelineStep::Answer(question)));
        } else {
            let middle = start + (end - start) / 2;
            self.play(start, middle, lives, to, step);
            self.play(middle, end, lives, to, step);
            lives.truncate(to);
        }
        for &life in lives[from..].iter().rev().filter(|&&life| covers(life)) {
            step(TimelineStep::Undo(item(life)));
        }
    }
}

impl<T: Copy + Hash + Eq, Q: Copy> Default for Timeline<T, Q> {
    fn default() -> Self {
        Self::new()
    }
}
