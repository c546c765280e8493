//! Numbers ordered by their XOR with another.

/// A multiset of `u64`s that orders them by their XOR with any number.
///
/// A method takes at most 64 steps, and about log n on random numbers. There are two nodes for each
/// distinct number, and room for under 2^31 numbers.
///
/// ```
/// let mut prefixes: cplib::structures::XorTrie = [0b000, 0b101, 0b110].into_iter().collect();
/// assert_eq!((prefixes.min_xor(0b100), prefixes.max_xor(0b001)), (Some(0b001), Some(0b111)));
/// assert!(prefixes.remove(0b101));
/// assert_eq!(prefixes.count_xor_below(0b100, 0b100), 1);
/// ```
#[derive(Clone, Debug, Default)]
pub struct XorTrie {
    /// The root first. Siblings are neighbors, with the one whose bit is 0 first.
    nodes: Vec<Node>,
    /// The first nodes of pairs that are out of use.
    free: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// A leaf's number. Otherwise the bits that all numbers below share, then a 1 in the place where
    /// they differ, then zeros.
    key: u64,
    /// The first child, or 0 at a leaf.
    children: u32,
    count: u32,
}

impl Node {
    /// The bit that tells the children apart.
    #[inline]
    fn bit(self) -> u64 {
        self.key & self.key.wrapping_neg()
    }

    /// Whether the number starts with the bits that all below share.
    #[inline]
    fn admits(self, number: u64) -> bool {
        match self.children {
            0 => self.key == number,
            _ => self.key ^ number <= self.key ^ (self.key - 1),
        }
    }

    /// The child that agrees with the number, and the other.
    #[inline]
    fn ways(self, number: u64) -> (usize, usize) {
        let side = usize::from(number & self.bit() != 0);
        (
            self.children as usize + side,
            self.children as usize + 1 - side,
        )
    }
}

impl XorTrie {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many numbers there are, with repeats, in O(1).
    pub fn len(&self) -> usize {
        self.nodes.first().map_or(0, |root| root.count as usize)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Adds one copy.
    pub fn insert(&mut self, number: u64) {
        let (leaf, mut at) = (
            Node {
                key: number,
                children: 0,
                count: 1,
            },
            0,
        );
        if self.is_empty() {
            return self.nodes.push(leaf);
        }
        while self.nodes[at].admits(number) {
            self.nodes[at].count += 1;
            if self.nodes[at].children == 0 {
                return;
            }
            at = self.nodes[at].ways(number).0;
        }
        let children = self.free.pop().unwrap_or_else(|| {
            self.nodes.extend([leaf; 2]);
            self.nodes.len() as u32 - 2
        });
        let old = self.nodes[at];
        let place = (old.key ^ number).ilog2();
        let fork = Node {
            key: (number >> place | 1) << place,
            children,
            count: old.count + 1,
        };
        let (same, other) = fork.ways(number);
        (self.nodes[at], self.nodes[same], self.nodes[other]) = (fork, leaf, old);
    }

    /// Takes out one copy, and says whether there was one.
    pub fn remove(&mut self, number: u64) -> bool {
        if !self.contains(number) {
            return false;
        } else if self.len() == 1 {
            *self = Self::new();
            return true;
        }
        let mut at = 0;
        loop {
            self.nodes[at].count -= 1;
            let node = self.nodes[at];
            if node.children == 0 {
                return true;
            }
            let (same, other) = node.ways(number);
            if self.nodes[same].count == 1 {
                self.nodes[at] = self.nodes[other];
                self.free.push(node.children);
                return true;
            }
            at = same;
        }
    }

    /// Whether there is a copy.
    pub fn contains(&self, number: u64) -> bool {
        self.min_xor(number) == Some(0)
    }

    /// The least XOR of `x` with a member.
    pub fn min_xor(&self, x: u64) -> Option<u64> {
        let mut node = *self.nodes.first()?;
        while node.children > 0 {
            node = self.nodes[node.ways(x).0];
        }
        Some(node.key ^ x)
    }

    /// The greatest XOR of `x` with a member.
    pub fn max_xor(&self, x: u64) -> Option<u64> {
        Some(!self.min_xor(!x)?)
    }

    /// The XOR of `x` with a member that has this rank among all, where the least has rank 0.
    pub fn nth_xor(&self, x: u64, mut rank: usize) -> Option<u64> {
        let mut node = *self.nodes.first().filter(|_| rank < self.len())?;
        while node.children > 0 {
            let (same, other) = node.ways(x);
            (node, rank) = match rank.checked_sub(self.nodes[same].count as usize) {
                None => (self.nodes[same], rank),
                Some(rest) => (self.nodes[other], rest),
            };
        }
        Some(node.key ^ x)
    }

    /// How many members have an XOR with `x` that is below `limit`.
    pub fn count_xor_below(&self, x: u64, limit: u64) -> usize {
        let Some(mut node) = self.nodes.first().copied() else {
            return 0;
        };
        let mut count = 0;
        while node.children > 0 && node.admits(x ^ limit) {
            let (same, other) = node.ways(x ^ limit);
            count += self.nodes[other].count * u32::from(limit & node.bit() != 0);
            node = self.nodes[same];
        }
        (count + node.count * u32::from(node.key ^ x < limit)) as usize
    }
}

impl FromIterator<u64> for XorTrie {
    fn from_iter<I: IntoIterator<Item = u64>>(numbers: I) -> Self {
        let mut trie = Self::new();
        numbers.into_iter().for_each(|number| trie.insert(number));
        trie
    }
}
