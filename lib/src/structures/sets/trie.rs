//! Words that share their prefixes.

use std::ops::RangeInclusive;

/// A multiset of words, as a tree with a node for each prefix. Node 0 is the empty prefix, and a
/// node's number is above its parent's, so data of your own can sit in a list beside it.
///
/// A method costs O(length), and a node 4 bytes for each letter of the alphabet. Inserting a letter
/// outside the alphabet panics.
///
/// ```
/// let mut words = cplib::structures::Trie::new(b'a'..=b'z');
/// for word in ["to", "tea", "ten", "to"] {
///     words.insert(word);
/// }
/// assert_eq!((words.count("to"), words.count("te"), words.count_starting_with("te")), (2, 0, 2));
/// // The lengths of the common prefixes of "tent" with all words, summed.
/// assert_eq!(words.walk("tent").map(|node| words.words_below(node)).sum::<usize>(), 7);
/// ```
#[derive(Clone, Debug)]
pub struct Trie {
    first_letter: u8,
    letters: usize,
    /// For each node: how many words end there, how many there or below, and a child or 0 for each
    /// letter.
    rows: Vec<u32>,
}

impl Trie {
    /// With no words, for the letters of `alphabet`.
    pub fn new(alphabet: RangeInclusive<u8>) -> Self {
        let (first_letter, letters) = (*alphabet.start(), alphabet.len());
        Self {
            first_letter,
            letters,
            rows: vec![0; 2 + letters],
        }
    }

    /// Adds one copy of a word, and gives its node.
    #[track_caller]
    pub fn insert(&mut self, word: impl AsRef<[u8]>) -> usize {
        let mut node = 0;
        for &letter in word.as_ref() {
            let Some(slot) = self.slot(node, letter) else {
                panic!("{:?} is not in the alphabet", char::from(letter));
            };
            if self.rows[slot] == 0 {
                self.rows[slot] = self.node_count() as u32;
                self.rows.resize(self.rows.len() + 2 + self.letters, 0);
            }
            self.counts(node)[1] += 1;
            node = self.rows[slot] as usize;
        }
        self.counts(node).iter_mut().for_each(|count| *count += 1);
        node
    }

    /// Takes out one copy, and says whether there was one. The nodes stay.
    pub fn remove(&mut self, word: impl AsRef<[u8]>) -> bool {
        let Some(end) = self.find(&word).filter(|&end| self.words_at(end) > 0) else {
            return false;
        };
        for node in Vec::from_iter(self.walk(word.as_ref()).chain([0])) {
            self.counts(node)[1] -= 1;
        }
        self.counts(end)[0] -= 1;
        true
    }

    /// How many copies of the word there are.
    pub fn count(&self, word: impl AsRef<[u8]>) -> usize {
        self.find(word).map_or(0, |node| self.words_at(node))
    }

    /// How many words start with the prefix.
    pub fn count_starting_with(&self, prefix: impl AsRef<[u8]>) -> usize {
        self.find(prefix).map_or(0, |node| self.words_below(node))
    }

    /// The node of a prefix.
    pub fn find(&self, prefix: impl AsRef<[u8]>) -> Option<usize> {
        prefix
            .as_ref()
            .iter()
            .try_fold(0, |node, &letter| self.child(node, letter))
    }

    /// The nodes of the text's first letter, its first two, and so on, for as long as they exist.
    pub fn walk<'a>(
        &'a self,
        text: &'a (impl AsRef<[u8]> + ?Sized),
    ) -> impl Iterator<Item = usize> + Clone + 'a {
        text.as_ref().iter().scan(0, |node, &letter| {
            *node = self.child(*node, letter)?;
            Some(*node)
        })
    }

    /// The node of a prefix with one more letter, in O(1).
    pub fn child(&self, node: usize, letter: u8) -> Option<usize> {
        Some(self.rows[self.slot(node, letter)?] as usize).filter(|&child| child > 0)
    }

    /// How many words end at the node, in O(1).
    pub fn words_at(&self, node: usize) -> usize {
        self.rows[node * (2 + self.letters)] as usize
    }

    /// How many words end at the node or below it, in O(1).
    pub fn words_below(&self, node: usize) -> usize {
        self.rows[node * (2 + self.letters) + 1] as usize
    }

    /// How many nodes there are, in O(1).
    pub fn node_count(&self) -> usize {
        self.rows.len() / (2 + self.letters)
    }

    fn counts(&mut self, node: usize) -> &mut [u32] {
        &mut self.rows[node * (2 + self.letters)..][..2]
    }

    fn slot(&self, node: usize, letter: u8) -> Option<usize> {
        let offset = usize::from(letter.wrapping_sub(self.first_letter));
        (offset < self.letters).then_some(node * (2 + self.letters) + 2 + offset)
    }
}
