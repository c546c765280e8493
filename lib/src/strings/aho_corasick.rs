//! Finding many patterns at once.

/// An automaton that follows a text and knows which patterns end at each byte.
///
/// A state is a prefix of some pattern. State 0 is the empty one, and the others are numbered as the
/// patterns bring them. Building takes time and four bytes for each pair of a state and a byte that
/// occurs in the patterns. Patterns may be empty or repeated, and hold under 2^32 bytes in all. A
/// method costs O(1) unless it says otherwise.
///
/// ```
/// let automaton = cplib::strings::AhoCorasick::new(&["he", "she", "hers"]);
/// assert_eq!(automaton.counts("ushers, he said"), [2, 1, 1]);
///
/// let state = b"ush".iter().fold(0, |state, &byte| automaton.next(state, byte));
/// assert!(automaton.matches(automaton.next(state, b'e')).eq([1, 0]));
/// ```
#[derive(Clone, Debug)]
pub struct AhoCorasick {
    /// Each byte's column in `moves`, or `width` and more if no pattern has it.
    columns: [u16; 256],
    width: usize,
    moves: Vec<u32>,
    parents: Vec<u32>,
    links: Vec<u32>,
    /// The states by ascending length.
    order: Vec<u32>,
    /// The state of each pattern.
    ends: Vec<u32>,
    /// The longest pattern that ends each state.
    first_matches: Vec<u32>,
    /// For each pattern, the next that ends wherever it does.
    next_matches: Vec<u32>,
}

const NONE: u32 = u32::MAX;

impl AhoCorasick {
    /// From strings or lists of bytes.
    pub fn new(patterns: &[impl AsRef<[u8]>]) -> Self {
        let (mut columns, mut width) = ([u16::MAX; 256], 0);
        for &byte in patterns.iter().flat_map(AsRef::as_ref) {
            if columns[byte as usize] == u16::MAX {
                (columns[byte as usize], width) = (width as u16, width + 1);
            }
        }
        let (mut moves, mut parents) = (vec![0; width], vec![0]);
        let mut follow = |state: u32, &byte: &u8| {
            let cell = state as usize * width + columns[byte as usize] as usize;
            if moves[cell] == 0 {
                moves[cell] = parents.len() as u32;
                parents.push(state);
                moves.resize(moves.len() + width, 0);
            }
            moves[cell]
        };
        let texts = patterns.iter().map(|pattern| pattern.as_ref().iter());
        let ends: Vec<u32> = texts.map(|bytes| bytes.fold(0, &mut follow)).collect();

        let count = parents.len();
        let (mut links, mut order) = (vec![0; count], vec![0]);
        for done in 0..count {
            let state = order[done] as usize;
            let (row, fallbacks) = (state * width, links[state] as usize * width);
            for column in 0..width {
                let fallback = if state == 0 {
                    0
                } else {
                    moves[fallbacks + column]
                };
                match moves[row + column] {
                    0 => moves[row + column] = fallback,
                    child => {
                        links[child as usize] = fallback;
                        order.push(child);
                    }
                }
            }
        }

        let (mut first_matches, mut next_matches) = (vec![NONE; count], vec![NONE; ends.len()]);
        for (pattern, &end) in ends.iter().enumerate().rev() {
            next_matches[pattern] =
                std::mem::replace(&mut first_matches[end as usize], pattern as u32);
        }
        for &state in &order[1..] {
            let shorter = first_matches[links[state as usize] as usize];
            let mut last = &mut first_matches[state as usize];
            while *last != NONE {
                let pattern = *last as usize;
                last = &mut next_matches[pattern];
            }
            *last = shorter;
        }
        Self {
            columns,
            width,
            moves,
            parents,
            links,
            order,
            ends,
            first_matches,
            next_matches,
        }
    }

    /// The longest state that ends the text of `state` followed by `byte`.
    #[inline]
    pub fn next(&self, state: usize, byte: u8) -> usize {
        let row = &self.moves[state * self.width..][..self.width];
        *row.get(self.columns[byte as usize] as usize).unwrap_or(&0) as usize
    }

    /// The indexes of the patterns that end the text of `state`, longest first. O(1) each.
    pub fn matches(&self, state: usize) -> impl Iterator<Item = usize> + '_ {
        let listed = |pattern: u32| (pattern != NONE).then_some(pattern as usize);
        let first = listed(self.first_matches[state]);
        std::iter::successors(first, move |&pattern| listed(self.next_matches[pattern]))
    }

    /// How often each pattern occurs in `text`, with overlaps. O(text + states + patterns).
    pub fn counts(&self, text: impl AsRef<[u8]>) -> Vec<usize> {
        let (mut visits, mut state) = (vec![0; self.links.len()], 0);
        visits[0] = 1;
        for &byte in text.as_ref() {
            state = self.next(state, byte);
            visits[state] += 1;
        }
        for state in self.states().skip(1).rev() {
            visits[self.link(state)] += visits[state];
        }
        self.ends.iter().map(|&end| visits[end as usize]).collect()
    }

    /// All states by ascending length, so each after its parent and its link.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + '_ {
        self.order.iter().map(|&state| state as usize)
    }

    /// The state whose text is the pattern with this index.
    pub fn state_of(&self, pattern: usize) -> usize {
        self.ends[pattern] as usize
    }

    /// The state without its last byte, and 0 for 0.
    pub fn parent(&self, state: usize) -> usize {
        self.parents[state] as usize
    }

    /// The longest other state that ends this one, and 0 for 0.
    pub fn link(&self, state: usize) -> usize {
        self.links[state] as usize
    }
}
