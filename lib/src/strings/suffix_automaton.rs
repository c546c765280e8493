//! The smallest automaton that accepts a text's substrings.

use super::transitions::{Edges, Transitions};

#[derive(Clone, Copy, Debug, Default)]
struct State {
    length: u32,
    link: u32,
    first_end: u32,
    edges: Edges,
}

/// An automaton whose paths from state 0 spell the substrings of a growing text of bytes.
///
/// A state stands for the substrings that end at the same places: the suffixes of its longest that are
/// longer than its link's. There are at most 2n + 1 states, and n may reach 8 million. A step costs
/// O(the state's letters), and adding a letter O(1) steps on average.
///
/// ```
/// let automaton = cplib::strings::SuffixAutomaton::of(b"banana");
/// let state = automaton.find(b"an").unwrap();
/// assert_eq!((automaton.counts()[state], automaton.first_end(state)), (2, 3));
/// // The longest common substring with another text.
/// assert_eq!(automaton.matches(b"canal").map(|(_, length)| length).max(), Some(3));
/// ```
#[derive(Clone, Debug)]
pub struct SuffixAutomaton {
    states: Vec<State>,
    transitions: Transitions,
    last: usize,
    distinct: u64,
}

impl Default for SuffixAutomaton {
    fn default() -> Self {
        Self::of(b"")
    }
}

impl SuffixAutomaton {
    /// The automaton of `text`.
    pub fn of(text: &[u8]) -> Self {
        let mut states = crate::pages::large(2 * text.len() + 1, Vec::with_capacity);
        states.push(State::default());
        let mut automaton = Self {
            states,
            transitions: Transitions::default(),
            last: 0,
            distinct: 0,
        };
        text.iter().for_each(|&letter| _ = automaton.push(letter));
        automaton
    }

    /// Adds a letter to the text, and gives the state of the whole text.
    pub fn push(&mut self, letter: u8) -> usize {
        let (length, new) = (self.states[self.last].length + 1, self.states.len());
        self.states.push(State {
            length,
            first_end: length,
            ..State::default()
        });
        let mut suffix = Some(std::mem::replace(&mut self.last, new));
        while let Some(state) = suffix {
            if let Some(target) = self.next(state, letter) {
                self.states[new].link = self.split(state, letter, target) as u32;
                break;
            }
            self.transitions
                .add(&mut self.states[state].edges, letter, new);
            suffix = self.link(state);
        }
        self.distinct += u64::from(length - self.states[self.states[new].link as usize].length);
        new
    }

    /// The state whose longest substring is that of `from` and `letter`, split off `target` if need be.
    fn split(&mut self, from: usize, letter: u8, target: usize) -> usize {
        let length = self.states[from].length + 1;
        if self.states[target].length == length {
            return target;
        }
        let (clone, edges) = (
            self.states.len(),
            self.transitions.duplicate(self.states[target].edges),
        );
        self.states.push(State {
            length,
            edges,
            ..self.states[target]
        });
        self.states[target].link = clone as u32;
        // State 0 links to itself, where the second try fails.
        let mut state = from;
        while self
            .transitions
            .redirect(self.states[state].edges, letter, target, clone)
        {
            state = self.states[state].link as usize;
        }
        clone
    }

    /// The number of states.
    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// The number of distinct substrings that are not empty. O(1).
    pub fn distinct_substrings(&self) -> u64 {
        self.distinct
    }

    /// Where `letter` leads from `state`.
    #[inline]
    pub fn next(&self, state: usize, letter: u8) -> Option<usize> {
        self.transitions.get(self.states[state].edges, letter)
    }

    /// Each letter that leads on from `state`, with its target, in no particular order.
    pub fn edges(&self, state: usize) -> impl Iterator<Item = (u8, usize)> + Clone + '_ {
        self.transitions.iter(self.states[state].edges)
    }

    /// The state of the longest suffix that ends at more places. State 0 has none.
    #[inline]
    pub fn link(&self, state: usize) -> Option<usize> {
        (state > 0).then(|| self.states[state].link as usize)
    }

    /// The length of the state's longest substring.
    #[inline]
    pub fn length(&self, state: usize) -> usize {
        self.states[state].length as usize
    }

    /// The length of the shortest prefix of the text that ends in the state's substrings.
    pub fn first_end(&self, state: usize) -> usize {
        self.states[state].first_end as usize
    }

    /// The state of `pattern`, if that is a substring. One step for each of its letters.
    pub fn find(&self, pattern: &[u8]) -> Option<usize> {
        pattern
            .iter()
            .try_fold(0, |state, &letter| self.next(state, letter))
    }

    /// For each letter of `other`, the state and the length of the longest substring that ends there in
    /// `other` and occurs in the text. Two steps for each letter, on average.
    pub fn matches<'a>(
        &'a self,
        other: &'a [u8],
    ) -> impl Iterator<Item = (usize, usize)> + Clone + 'a {
        let (mut state, mut length) = (0, 0);
        other.iter().map(move |&letter| loop {
            if let Some(target) = self.next(state, letter) {
                (state, length) = (target, length + 1);
                break (state, length);
            }
            let Some(link) = self.link(state) else {
                break (0, 0);
            };
            (state, length) = (link, self.length(link));
        })
    }

    /// The states from the shortest: each comes after its link, and after all that lead to it.
    /// O(n log n).
    #[inline]
    pub fn by_length(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.states.len());
        order.sort_by_cached_key(|&state| self.states[state].length);
        order
    }

    /// For each state, how often each of its substrings occurs. O(n log n).
    #[inline]
    pub fn counts(&self) -> Vec<usize> {
        let is_prefix = |state: &State| usize::from(state.length == state.first_end);
        let mut counts: Vec<usize> = self.states.iter().map(is_prefix).collect();
        for &state in self.by_length()[1..].iter().rev() {
            counts[self.states[state].link as usize] += counts[state];
        }
        counts
    }
}
