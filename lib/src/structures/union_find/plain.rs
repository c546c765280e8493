//! Disjoint sets.

/// Disjoint sets of `0..n`. Each question and merge costs an amortised O(α(n)), and panics on an
/// element from `n` up.
///
/// ```
/// let mut friends = cplib::structures::UnionFind::new(4);
/// assert!(friends.merge(0, 2) && friends.merge(3, 0) && !friends.merge(2, 3));
/// assert_eq!((friends.same(0, 1), friends.size(3), friends.set_count()), (false, 3, 2));
/// assert_eq!(friends.groups(), [vec![0, 2, 3], vec![1]]);
/// ```
#[derive(Clone, Debug)]
pub struct UnionFind {
    /// The parent, or at a leader its set's size negated.
    links: Vec<i32>,
    set_count: usize,
}

impl UnionFind {
    /// Each element alone, for `n` below 2^31. O(n).
    #[track_caller]
    pub fn new(n: usize) -> Self {
        assert!(n < 1 << 31, "{n} elements are too many");
        Self {
            links: vec![-1; n],
            set_count: n,
        }
    }

    /// The element that stands for the set of `a`.
    #[inline]
    #[track_caller]
    pub fn leader(&mut self, mut a: usize) -> usize {
        // A negative link, as an index, lies outside the list.
        while let Some(&next) = self.links.get(self.links[a] as usize) {
            if next < 0 {
                return self.links[a] as usize;
            }
            self.links[a] = next;
            a = next as usize;
        }
        a
    }

    /// Whether the two are in one set.
    #[inline]
    #[track_caller]
    pub fn same(&mut self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// Joins their sets, and says whether those were two.
    #[inline]
    #[track_caller]
    pub fn merge(&mut self, a: usize, b: usize) -> bool {
        self.merge_leaders(a, b).is_some()
    }

    /// Joins their sets. If those were two, gives the leader that stays and then that of the set
    /// that was no larger, so that data kept by leader can follow.
    #[inline]
    #[track_caller]
    pub fn merge_leaders(&mut self, a: usize, b: usize) -> Option<(usize, usize)> {
        let (a, b) = (self.leader(a), self.leader(b));
        if a == b {
            return None;
        }
        let (large, small) = if self.links[a] <= self.links[b] {
            (a, b)
        } else {
            (b, a)
        };
        self.links[large] += self.links[small];
        self.links[small] = large as i32;
        self.set_count -= 1;
        Some((large, small))
    }

    /// How many elements the set of `a` has.
    #[track_caller]
    pub fn size(&mut self, a: usize) -> usize {
        let leader = self.leader(a);
        -self.links[leader] as usize
    }

    /// How many sets there are, in O(1).
    pub fn set_count(&self) -> usize {
        self.set_count
    }

    /// The sets, each ascending, in the order of their least elements. O(n).
    pub fn groups(&mut self) -> Vec<Vec<usize>> {
        let (mut places, mut groups) = (vec![usize::MAX; self.links.len()], Vec::new());
        for a in 0..self.links.len() {
            let place = &mut places[self.leader(a)];
            if *place == usize::MAX {
                *place = groups.len();
                groups.push(Vec::with_capacity(self.size(a)));
            }
            groups[*place].push(a);
        }
        groups
    }
}
