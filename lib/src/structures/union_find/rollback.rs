//! A union-find whose merges can be undone.

/// Disjoint sets of `0..n` that can return to an earlier state.
///
/// Each question and merge costs O(log n), and panics on an element from `n` up.
///
/// ```
/// let mut sets = cplib::structures::RollbackUnionFind::new(3);
/// sets.merge(0, 1);
/// let before = sets.checkpoint();
/// assert!(sets.merge(1, 2) && sets.size(0) == 3);
/// sets.rollback(before);
/// assert!(sets.same(0, 1) && !sets.same(0, 2) && sets.set_count() == 2);
/// ```
#[derive(Clone, Debug)]
pub struct RollbackUnionFind {
    /// The parent, or at a leader its set's size negated.
    links: Vec<i32>,
    /// Each leader that was merged into another, and its link until then.
    history: Vec<(usize, i32)>,
}

impl RollbackUnionFind {
    /// Each element alone, for `n` below 2^31. O(n).
    pub fn new(n: usize) -> Self {
        let (links, history) = (vec![-1; n], Vec::new());
        Self { links, history }
    }

    /// The element that stands for the set of `a`.
    pub fn leader(&self, mut a: usize) -> usize {
        while self.links[a] >= 0 {
            a = self.links[a] as usize;
        }
        a
    }

    /// `a`, the leader that its set was merged into, the one for that, and so on. Data that is kept for
    /// all of these stays right when merges are undone.
    pub fn leaders(&self, a: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::successors(Some(a), |&a| self.links[a].try_into().ok())
    }

    /// Whether the two are in one set.
    pub fn same(&self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// How many elements the set of `a` has.
    pub fn size(&self, a: usize) -> usize {
        -self.links[self.leader(a)] as usize
    }

    /// How many sets there are, in O(1).
    pub fn set_count(&self) -> usize {
        self.links.len() - self.history.len()
    }

    /// Joins their sets, and says whether those were two.
    pub fn merge(&mut self, a: usize, b: usize) -> bool {
        self.merge_leaders(a, b).is_some()
    }

    /// As [`UnionFind::merge_leaders`](super::UnionFind::merge_leaders).
    #[inline]
    pub fn merge_leaders(&mut self, a: usize, b: usize) -> Option<(usize, usize)> {
        let (mut small, mut large) = (self.leader(a), self.leader(b));
        if small == large {
            return None;
        }
        if self.links[small] < self.links[large] {
            (small, large) = (large, small);
        }
        self.history.push((small, self.links[small]));
        self.links[large] += self.links[small];
        self.links[small] = large as i32;
        Some((large, small))
    }

    /// The present state, for [`rollback`](Self::rollback): how many merges have joined two sets.
    pub fn checkpoint(&self) -> usize {
        self.history.len()
    }

    /// Undoes the merges since `checkpoint`, in O(1) each. Panics if it lies ahead.
    #[track_caller]
    pub fn rollback(&mut self, checkpoint: usize) {
        assert!(checkpoint <= self.checkpoint(), "that checkpoint is undone");
        for (small, link) in self.history.drain(checkpoint..).rev() {
            let large = std::mem::replace(&mut self.links[small], link);
            self.links[large as usize] -= link;
        }
    }
}
