//! The eertree, for a text that changes at both ends.
//!
//! It follows Wang, Yang and Zhang's double-ended palindromic tree. A palindrome in the text is maximal
//! if no longer one starts or ends at the same place. Each letter records the maximal palindromes that
//! start and end there. The longest prefix and suffix are always among those.

use std::collections::VecDeque;

use super::transitions::{Edges, Transitions};

const FRONT: usize = 0;
const BACK: usize = 1;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The length plus one, so that the odd root has 0.
    span: u32,
    parent: u32,
    link: u32,
    /// The longest suffix palindrome that follows another letter than the link does.
    quick_link: u32,
    /// At how many places it is the longest palindrome that ends there. It occurs just if that is not 0.
    longest_at: u32,
    edges: Edges,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    letter: u8,
    /// The maximal palindromes whose front and whose back is here, or the even root.
    maximal: [u32; 2],
}

/// A node for each distinct palindrome in a text of bytes, which may grow and shrink at both ends.
///
/// Nodes 0 and 1 are the roots, [`ODD`](Self::ODD) and [`EVEN`](Self::EVEN). The others are numbered as
/// they first occur, up to 2^24, and stay when they no longer occur. A push costs O(log n + the alphabet),
/// and all else O(1).
///
/// ```
/// let mut tree = cplib::strings::PalindromicTree::new();
/// let lengths = b"abba".map(|letter| {
///     let node = tree.push_back(letter);
///     tree.length(node)
/// });
/// assert_eq!((lengths, tree.distinct()), ([1, 1, 2, 4], 4));
/// tree.pop_front();
/// assert_eq!((tree.length(tree.longest_prefix()), tree.distinct()), (2, 3));
/// ```
#[derive(Clone, Debug)]
pub struct PalindromicTree {
    nodes: Vec<Node>,
    transitions: Transitions,
    text: VecDeque<Place>,
    distinct: usize,
}

impl Default for PalindromicTree {
    fn default() -> Self {
        Self::new()
    }
}

impl PalindromicTree {
    /// The parent of the single letters.
    pub const ODD: usize = 0;
    /// The empty palindrome.
    pub const EVEN: usize = 1;

    /// The tree of the empty text.
    pub fn new() -> Self {
        let nodes = [0, 1]
            .map(|span| Node {
                span,
                ..Node::default()
            })
            .to_vec();
        Self {
            nodes,
            transitions: Transitions::default(),
            text: VecDeque::new(),
            distinct: 0,
        }
    }

    /// Adds a letter at the end, and gives the longest palindrome that ends there.
    pub fn push_back(&mut self, letter: u8) -> usize {
        self.push::<BACK>(letter)
    }

    /// Adds a letter at the start, and gives the longest palindrome that starts there.
    pub fn push_front(&mut self, letter: u8) -> usize {
        self.push::<FRONT>(letter)
    }

    /// Removes the last letter, if there is one.
    pub fn pop_back(&mut self) -> Option<u8> {
        self.forget::<BACK>();
        Some(self.text.pop_back()?.letter)
    }

    /// Removes the first letter, if there is one.
    pub fn pop_front(&mut self) -> Option<u8> {
        self.forget::<FRONT>();
        Some(self.text.pop_front()?.letter)
    }

    /// The longest palindrome that starts the text.
    pub fn longest_prefix(&self) -> usize {
        self.longest::<FRONT>()
    }

    /// The longest palindrome that ends the text.
    pub fn longest_suffix(&self) -> usize {
        self.longest::<BACK>()
    }

    /// How many distinct palindromes occur now, without the empty one.
    pub fn distinct(&self) -> usize {
        self.distinct
    }

    /// The number of nodes, with the two roots.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The palindrome's length, or 0 for a root.
    #[inline]
    pub fn length(&self, node: usize) -> usize {
        self.nodes[node].span.saturating_sub(1) as usize
    }

    /// The palindrome without its first and last letter, or `ODD` for a root.
    pub fn parent(&self, node: usize) -> usize {
        self.nodes[node].parent as usize
    }

    /// The longest shorter palindrome that ends this one, or `ODD` for a root.
    #[inline]
    pub fn link(&self, node: usize) -> usize {
        self.nodes[node].link as usize
    }

    /// The palindrome with `letter` on both sides, if it has ever occurred.
    #[inline]
    pub fn next(&self, node: usize, letter: u8) -> Option<usize> {
        self.transitions.get(self.nodes[node].edges, letter)
    }

    /// How often each node's palindrome occurs now, and 0 for the roots. O(nodes).
    pub fn counts(&self) -> Vec<usize> {
        let mut counts: Vec<usize> = self
            .nodes
            .iter()
            .map(|node| node.longest_at as usize)
            .collect();
        for node in (2..counts.len()).rev() {
            counts[self.link(node)] += counts[node];
        }
        counts[..2].fill(0);
        counts
    }

    fn longest<const END: usize>(&self) -> usize {
        self.inward::<END>(0)
            .map_or(Self::EVEN, |place| place.maximal[END] as usize)
    }

    /// The index that lies `depth` letters in from an end.
    fn index<const END: usize>(&self, depth: usize) -> usize {
        if END == FRONT {
            depth
        } else {
            self.text.len().wrapping_sub(depth + 1)
        }
    }

    fn inward<const END: usize>(&self, depth: usize) -> Option<&Place> {
        self.text.get(self.index::<END>(depth))
    }

    /// The letter on the inner side of a palindrome that lies next to the newest letter.
    fn letter_past<const END: usize>(&self, node: usize) -> Option<u8> {
        Some(self.inward::<END>(self.nodes[node].span as usize)?.letter)
    }

    /// The first of `node` and its links that the newest letter extends. The odd root always does.
    fn extensible<const END: usize>(&self, mut node: usize, letter: u8) -> usize {
        while self.letter_past::<END>(node) != Some(letter) {
            if self.letter_past::<END>(self.link(node)) == Some(letter) {
                return self.link(node);
            }
            node = self.nodes[node].quick_link as usize;
        }
        node
    }

    fn push<const END: usize>(&mut self, letter: u8) -> usize {
        let longest = self.longest::<END>();
        let place = Place {
            letter,
            maximal: [Self::EVEN as u32; 2],
        };
        if END == FRONT {
            self.text.push_front(place)
        } else {
            self.text.push_back(place)
        }
        let parent = self.extensible::<END>(longest, letter);
        let node = self
            .next(parent, letter)
            .unwrap_or_else(|| self.add_node::<END>(parent, letter));
        self.distinct += usize::from(self.nodes[node].longest_at == 0);
        self.nodes[node].longest_at += 1;

        // The link at the palindrome's inner end is no longer maximal.
        let (length, link) = (self.length(node), self.link(node));
        let [outer, inner, link_end] =
            [0, length - 1, length - self.length(link)].map(|depth| self.index::<END>(depth));
        self.text[outer].maximal[END] = node as u32;
        self.text[inner].maximal[1 - END] = node as u32;
        if link != Self::EVEN && self.text[link_end].maximal[END] == link as u32 {
            self.text[link_end].maximal[END] = Self::EVEN as u32;
        }
        node
    }

    fn add_node<const END: usize>(&mut self, parent: usize, letter: u8) -> usize {
        let link = match parent {
            Self::ODD => Self::EVEN,
            _ => self
                .next(self.extensible::<END>(self.link(parent), letter), letter)
                .expect("it also starts the palindrome"),
        };
        let letter_before = |node| {
            self.inward::<END>(self.length(node))
                .map(|place| place.letter)
        };
        let quick_link = match letter_before(link) == letter_before(self.link(link)) {
            true => self.nodes[link].quick_link,
            false => self.nodes[link].link,
        };
        let (span, node) = (self.nodes[parent].span + 2, self.nodes.len());
        self.nodes.push(Node {
            span,
            parent: parent as u32,
            link: link as u32,
            quick_link,
            ..Node::default()
        });
        self.transitions
            .add(&mut self.nodes[parent].edges, letter, node);
        node
    }

    /// Removes the longest palindrome at an end, whose last letter is about to go.
    fn forget<const END: usize>(&mut self) {
        let node = self.longest::<END>();
        if node == Self::EVEN {
            return;
        }
        self.nodes[node].longest_at -= 1;
        self.distinct -= usize::from(self.nodes[node].longest_at == 0);

        let (length, link) = (self.length(node), self.link(node));
        let [inner, link_end] =
            [length - 1, length - self.length(link)].map(|depth| self.index::<END>(depth));
        let mut heir = Self::EVEN;
        if link != Self::EVEN
            && self.length(self.text[link_end].maximal[END] as usize) < self.length(link)
        {
            self.text[link_end].maximal[END] = link as u32;
            heir = link;
        }
        self.text[inner].maximal[1 - END] = heir as u32;
    }
}
