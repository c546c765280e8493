//! The states that a search may visit.

use std::collections::HashMap;
use std::hash::Hash;

use crate::hashing::Folding;
use crate::structures::lists::below;

/// The states of a search, each with an index.
///
/// A `usize` stands for the numbers below it, and a tuple of two to four for the tuples that are
/// below it in each place. [`hashed()`] stands for any states.
pub trait Space {
    /// What the search's moves take and give.
    type State;

    /// How many states have an index so far.
    fn count(&self) -> usize;

    /// The index of a state, if it has one yet. Panics on a state outside the space.
    #[track_caller]
    fn find(&self, state: Self::State) -> Option<usize>;

    /// The index of a state. If it had none, it gets the next.
    #[inline]
    #[track_caller]
    fn enter(&mut self, state: Self::State) -> usize {
        self.find(state).expect("each state has an index")
    }

    /// The state with an index.
    fn state(&self, index: usize) -> Self::State;
}

impl Space for usize {
    type State = usize;
    fn count(&self) -> usize {
        *self
    }
    #[inline]
    fn find(&self, state: usize) -> Option<usize> {
        Some(below(state, *self))
    }
    #[inline]
    fn state(&self, index: usize) -> usize {
        index
    }
}

macro_rules! tuples {
    ($($tuple:ty: [$($place:tt)*] [$($back:tt)*],)*) => {$(
        impl Space for $tuple {
            type State = Self;
            fn count(&self) -> usize {
                self.0$(.saturating_mul(self.$place))*
            }
            #[inline]
            fn find(&self, state: Self) -> Option<usize> {
                let index = below(state.0, self.0);
                $(let index = index * self.$place + below(state.$place, self.$place);)*
                Some(index)
            }
            #[inline]
            fn state(&self, index: usize) -> Self {
                let (mut state, mut rest) = (*self, index as u32);
                $((state.$back, rest) = ((rest % self.$back as u32) as usize, rest / self.$back as u32);)*
                state.0 = rest as usize;
                state
            }
        }
    )*};
}
tuples! {
    (usize, usize): [1] [1],
    (usize, usize, usize): [1 2] [2 1],
    (usize, usize, usize, usize): [1 2 3] [3 2 1],
}

/// The [`Space`] of any states that can be hashed. Only those that a search reaches take memory.
///
/// ```
/// use cplib::graph::{bfs, hashed};
/// // Sort pancakes by flipping the top ones.
/// let flips = |stack: [u8; 3]| [[stack[1], stack[0], stack[2]], [stack[2], stack[1], stack[0]]];
/// assert_eq!(bfs(hashed(), [[1, 3, 2]], flips).distance([1, 2, 3]), Some(3));
/// ```
pub fn hashed<T>() -> Hashed<T> {
    Hashed {
        indexes: HashMap::default(),
        states: Vec::new(),
    }
}

/// What [`hashed`] gives.
#[derive(Clone, Debug)]
pub struct Hashed<T> {
    indexes: HashMap<T, u32, Folding>,
    states: Vec<T>,
}

impl<T: Clone + Hash + Eq> Space for Hashed<T> {
    type State = T;

    fn count(&self) -> usize {
        self.states.len()
    }

    fn find(&self, state: T) -> Option<usize> {
        Some(*self.indexes.get(&state)? as usize)
    }

    fn enter(&mut self, state: T) -> usize {
        *self.indexes.entry(state).or_insert_with_key(|state| {
            self.states.push(state.clone());
            self.states.len() as u32 - 1
        }) as usize
    }

    fn state(&self, index: usize) -> T {
        self.states[index].clone()
    }
}
