//! Beam search: each turn keeps the best few of all the states that one more action reaches.
//!
//! An action is first only offered, with the score and the key that it would lead to. States are
//! cloned just for the offers that survive, and of offers with equal keys only the best does.
//!
//! ```
//! use cplib::beam::Beam;
//! // Walk down a triangle, left or right at each row, and collect the most.
//! let rows = [vec![9, 1], vec![1, 1, 50], vec![1, 2, 3, 4]];
//! let best = Beam::new(10, rows.len()).maximize(
//!     (0, 0),
//!     |&(column, sum), next| {
//!         for to in [column, column + 1] {
//!             next.offer(to, sum + rows[next.turn()][to], to);
//!         }
//!     },
//!     |(column, sum), &to, turn| (*column, *sum) = (to, *sum + rows[turn][to]),
//! );
//! assert_eq!((best.actions, best.state.1), (vec![1, 2, 3], 55));
//! ```

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash};

use crate::hashing::Folding;

const NONE: u32 = u32::MAX;

/// Keeps `width` states for at most `turns` turns. A turn costs O(its offers) and `width` clones of
/// a state. Only the actions that lead to a kept state stay in memory.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    width: usize,
    turns: usize,
}

/// The best state of the last turn that had any, and the actions that lead to it from the start.
#[derive(Clone, Debug)]
pub struct Found<S, A> {
    pub state: S,
    pub actions: Vec<A>,
}

impl Beam {
    /// Panics unless `width` is in `1..=2^28`.
    #[track_caller]
    pub fn new(width: usize, turns: usize) -> Self {
        assert!(
            (1..=1 << 28).contains(&width),
            "a beam's width is 1 to 2^28"
        );
        Self { width, turns }
    }

    /// `expand` [offers](Offers::offer) the actions that a state has, and `apply` takes one, in the
    /// turn that it is given. The search ends early at a turn in which nothing is offered.
    #[inline]
    pub fn maximize<S: Clone, A, T: Copy + PartialOrd>(
        self,
        start: S,
        expand: impl FnMut(&S, &mut Offers<A, T>),
        apply: impl FnMut(&mut S, &A, usize),
    ) -> Found<S, A> {
        self.search(Ordering::Greater, start, expand, apply)
    }

    /// As [`maximize`](Self::maximize), for the lowest score.
    #[inline]
    pub fn minimize<S: Clone, A, T: Copy + PartialOrd>(
        self,
        start: S,
        expand: impl FnMut(&S, &mut Offers<A, T>),
        apply: impl FnMut(&mut S, &A, usize),
    ) -> Found<S, A> {
        self.search(Ordering::Less, start, expand, apply)
    }

    #[inline(always)]
    fn search<S: Clone, A, T: Copy + PartialOrd>(
        self,
        better: Ordering,
        start: S,
        mut expand: impl FnMut(&S, &mut Offers<A, T>),
        mut apply: impl FnMut(&mut S, &A, usize),
    ) -> Found<S, A> {
        let mut next = Offers {
            offers: Vec::new(),
            slots: Vec::new(),
            cutoff: None,
            hasher: Folding::default(),
            better,
            width: self.width,
            turn: 0,
            parent: 0,
        };
        let mut trail = Trail(Vec::new());
        // Each state has its place in the trail. The best state is the first.
        let (mut states, mut children) = (vec![(start, NONE)], Vec::<(S, u32)>::new());
        let mut prune_at = 16 * self.width;
        for turn in 0..self.turns {
            (next.turn, next.cutoff) = (turn, None);
            for (parent, (state, _)) in (0..).zip(&states) {
                next.parent = parent;
                expand(state, &mut next);
            }
            if next.offers.is_empty() {
                break;
            }
            next.keep_the_best();
            next.offers.select_nth_unstable_by(0, order(better));
            children.truncate(next.offers.len());
            for (index, offer) in next.offers.drain(..).enumerate() {
                let (parent, place) = &states[offer.parent as usize];
                match children.get_mut(index) {
                    Some(child) => child.0.clone_from(parent),
                    None => children.push((parent.clone(), NONE)),
                }
                apply(&mut children[index].0, &offer.action, turn);
                children[index].1 = trail.0.len() as u32;
                trail.0.push((*place, offer.action));
            }
            std::mem::swap(&mut states, &mut children);
            if trail.0.len() > prune_at {
                trail.prune(&mut states);
                prune_at = prune_at.max(4 * trail.0.len());
            }
        }
        states.truncate(1);
        trail.prune(&mut states);
        Found {
            state: states.swap_remove(0).0,
            actions: trail.0.into_iter().map(|(_, action)| action).collect(),
        }
    }
}

struct Offer<A, T> {
    score: T,
    hash: u64,
    parent: u32,
    action: A,
}

/// Puts better offers first.
#[inline]
fn order<A, T: PartialOrd>(better: Ordering) -> impl Fn(&Offer<A, T>, &Offer<A, T>) -> Ordering {
    move |a, b| {
        let (a, b) = if better.is_lt() { (a, b) } else { (b, a) };
        a.score.partial_cmp(&b.score).expect("a score is NaN")
    }
}

/// Collects the actions of one turn.
pub struct Offers<A, T> {
    offers: Vec<Offer<A, T>>,
    /// An open-addressing table of indexes into `offers`.
    slots: Vec<u32>,
    /// The score to beat, once `width` different keys have at least that.
    cutoff: Option<T>,
    hasher: Folding,
    better: Ordering,
    width: usize,
    turn: usize,
    parent: u32,
}

impl<A, T: Copy + PartialOrd> Offers<A, T> {
    /// Offers an action, with the score and the key of the state after it. The key is anything that
    /// tells states apart, such as a tuple or a Zobrist hash; keys are compared by 64 hashed bits.
    /// Amortised O(1). A score must not be NaN.
    #[inline]
    pub fn offer(&mut self, action: A, score: T, key: impl Hash) {
        if self.wants(score) {
            let (hash, parent) = (self.hasher.hash_one(key), self.parent);
            self.offers.push(Offer {
                score,
                hash,
                parent,
                action,
            });
            if self.offers.len() >= 3 * self.width {
                self.keep_the_best();
            }
        }
    }

    /// Whether an offer with this score could still be kept. It can save working out a key.
    #[inline]
    pub fn wants(&self, score: T) -> bool {
        match self.cutoff {
            Some(cutoff) if self.better.is_lt() => score < cutoff,
            Some(cutoff) => score > cutoff,
            None => true,
        }
    }

    /// How many actions the state that is being expanded has taken.
    #[inline]
    pub fn turn(&self) -> usize {
        self.turn
    }

    /// Leaves the best offer of each key, and the best `width` of those.
    fn keep_the_best(&mut self) {
        let (offers, order) = (&mut self.offers, order(self.better));
        let mask = (4 * offers.len()).next_power_of_two() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, NONE);
        let mut kept = 0;
        for index in 0..offers.len() {
            let hash = offers[index].hash;
            let mut slot = hash as usize & mask;
            while self.slots[slot] != NONE && offers[self.slots[slot] as usize].hash != hash {
                slot = (slot + 1) & mask;
            }
            let same_key = self.slots[slot];
            if same_key == NONE {
                self.slots[slot] = kept as u32;
                offers.swap(kept, index);
                kept += 1;
            } else if order(&offers[index], &offers[same_key as usize]).is_lt() {
                offers.swap(same_key as usize, index);
            }
        }
        offers.truncate(kept);
        if kept >= self.width {
            self.cutoff = Some(offers.select_nth_unstable_by(self.width - 1, order).1.score);
            offers.truncate(self.width);
        }
    }
}

/// The actions taken so far, as a tree: each has the place of the one before it, which is earlier.
struct Trail<A>(Vec<(u32, A)>);

impl<A> Trail<A> {
    /// Drops the actions that lead to none of `states`, and corrects all places.
    fn prune<S>(&mut self, states: &mut [(S, u32)]) {
        let mut new_places = vec![NONE; self.0.len()];
        for &(_, mut place) in &*states {
            while place != NONE && new_places[place as usize] == NONE {
                new_places[place as usize] = 0;
                place = self.0[place as usize].0;
            }
        }
        let mut kept = 0;
        for (place, new_place) in new_places.iter_mut().enumerate() {
            if *new_place != NONE {
                *new_place = kept as u32;
                self.0.swap(kept, place);
                kept += 1;
            }
        }
        self.0.truncate(kept);
        let in_trail = self.0.iter_mut().map(|(before, _)| before);
        for place in in_trail.chain(states.iter_mut().map(|(_, place)| place)) {
            *place = new_places.get(*place as usize).copied().unwrap_or(NONE);
        }
    }
}
