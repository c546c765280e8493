//! A segment tree whose nodes are shared until they change.

use std::ops::{Range, RangeBounds};

use super::search::LazyNodes;
use crate::ranges::within;
use crate::structures::lists::below;
use crate::structures::Action;

/// A sparse and persistent [`LazySegmentTree`](super::LazySegmentTree): its length may be up to
/// 2^62, and it can keep any of its versions.
///
/// A method costs O(log len), and a change adds as many nodes. None is ever freed.
///
/// # Panics
/// On an index or a range that leaves the list.
///
/// ```
/// use cplib::structures::{RangeSum, SparseSegmentTree};
/// // Version i counts each value among the first i.
/// let mut counts = SparseSegmentTree::filled(1_000_000_001, 0, RangeSum);
/// let mut versions = vec![counts.snapshot()];
/// for value in [70, 1_000_000_000, 5, 70, 600] {
///     counts.set(value, counts.get(value) + 1);
///     versions.push(counts.snapshot());
/// }
/// // The third smallest of the values 1..5.
/// assert_eq!(counts.max_right_of_two(versions[1], versions[5], |a, b| b - a < 3), 600);
/// counts.restore(versions[3]);
/// assert_eq!(counts.fold(..100), 2);
/// ```
#[derive(Clone)]
pub struct SparseSegmentTree<T, A: Action<T>> {
    /// Node 0 stands for all that lies past the end.
    nodes: Vec<Node<T, A::Pending>>,
    /// The nodes before this may be shared, so a change copies them.
    shared: usize,
    root: u32,
    len: usize,
    action: A,
}

#[derive(Clone, Copy)]
struct Node<T, P> {
    fold: T,
    /// The update that the children still lack.
    pending: P,
    children: [u32; 2],
}

/// A state of the [`SparseSegmentTree`] that gave it. It means nothing to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version(u32);

/// What a change does to a node that lies wholly within its range.
#[derive(Clone, Copy)]
enum Change<T, P> {
    Set(T),
    Apply(P),
    /// Becomes the node at the same place in another version, which lacks this update.
    Copy(u32, P),
}

impl<T: Copy, A: Action<T>> SparseSegmentTree<T, A> {
    /// `len` copies of a value, in O(log len).
    #[track_caller]
    pub fn filled(len: usize, value: T, action: A) -> Self {
        let mut tree = Self::blank(len, action);
        // At each height: a node full of copies, and the one that holds the end of the list.
        let (mut full, mut partial) = (tree.add(value, [0; 2]), 0);
        for height in 0..tree.size().ilog2() {
            partial = tree.join(if len >> height & 1 == 1 {
                [full, partial]
            } else {
                [partial, 0]
            });
            if len >> height > 1 {
                full = tree.join([full; 2]);
            }
        }
        tree.root = if len == tree.size() { full } else { partial };
        tree.snapshot();
        tree
    }

    /// From the values, in O(len).
    pub fn new(values: &[T], action: A) -> Self {
        let mut tree = Self::blank(values.len(), action);
        let mut level: Vec<u32> = values
            .iter()
            .map(|&value| tree.add(value, [0; 2]))
            .collect();
        while level.len() > 1 {
            let parent = |pair: &[u32]| tree.join([pair[0], *pair.get(1).unwrap_or(&0)]);
            level = level.chunks(2).map(parent).collect();
        }
        tree.root = level.pop().unwrap_or(0);
        tree
    }

    /// The present state, in O(1). Later changes leave it as it is.
    pub fn snapshot(&mut self) -> Version {
        self.shared = self.nodes.len();
        Version(self.root)
    }

    /// Goes to any snapshot, in O(1). All others stay valid.
    pub fn restore(&mut self, version: Version) {
        self.root = version.0;
    }

    /// One value.
    #[track_caller]
    pub fn get(&self, index: usize) -> T {
        self.fold(below(index, self.len)..=index)
    }

    /// Replaces one value.
    #[track_caller]
    pub fn set(&mut self, index: usize, value: T) {
        self.change(below(index, self.len)..=index, Change::Set(value));
    }

    /// Updates each value of the range.
    #[track_caller]
    pub fn apply(&mut self, range: impl RangeBounds<usize>, update: A::Update) {
        self.change(range, Change::Apply(update.into()));
    }

    /// Gives the range the values that it has in a snapshot.
    #[track_caller]
    pub fn copy_from(&mut self, range: impl RangeBounds<usize>, version: Version) {
        self.change(range, Change::Copy(version.0, self.action.idle()));
    }

    /// The values of the range, combined from left to right. The identity if there are none.
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> T {
        match within(range, self.len) {
            range if range.is_empty() => self.action.identity(),
            range => self.fold_in(self.root, self.size(), range),
        }
    }

    /// As [`SegmentTree::max_right`](super::SegmentTree::max_right).
    #[track_caller]
    pub fn max_right(&self, start: usize, holds: impl FnMut(T) -> bool) -> usize {
        self.search(within(start.., self.len), true, holds)
    }

    /// As [`SegmentTree::min_left`](super::SegmentTree::min_left).
    #[track_caller]
    pub fn min_left(&self, end: usize, holds: impl FnMut(T) -> bool) -> usize {
        self.search(within(..end, self.len), false, holds)
    }

    /// The largest `end` for which `holds` accepts the folds of `..end` in two snapshots, or 0.
    /// Once it fails, it must fail for all longer ranges.
    pub fn max_right_of_two(
        &self,
        a: Version,
        b: Version,
        mut holds: impl FnMut(T, T) -> bool,
    ) -> usize {
        let action = &self.action;
        let (mut end, mut size) = (0, self.size());
        if holds(self.nodes[a.0 as usize].fold, self.nodes[b.0 as usize].fold) {
            return self.len;
        }
        // In each version: a node, the update that it lacks, and the fold of all before it.
        let mut walks = [a.0, b.0].map(|root| (root as usize, action.idle(), action.identity()));
        while size > 1 {
            size /= 2;
            let ways = walks.map(|(node, above, before)| {
                let (_, pending, [left, right]) = self.open(node);
                let above = action.compose(pending, above);
                let longer =
                    action.combine(before, action.apply(self.nodes[left].fold, above, size));
                [(left, above, before), (right, above, longer)]
            });
            let side = usize::from(holds(ways[0][1].2, ways[1][1].2));
            (walks, end) = (ways.map(|way| way[side]), end + side * size);
        }
        end
    }

    #[track_caller]
    fn blank(len: usize, action: A) -> Self {
        assert!(len as u64 <= 1 << 62, "the length {len} is above 2^62");
        let mut tree = Self {
            nodes: Vec::new(),
            shared: 1,
            root: 0,
            len,
            action,
        };
        tree.add(tree.action.identity(), [0; 2]);
        tree
    }

    fn size(&self) -> usize {
        self.len.next_power_of_two()
    }

    fn add(&mut self, fold: T, children: [u32; 2]) -> u32 {
        self.store(
            0,
            Node {
                fold,
                pending: self.action.idle(),
                children,
            },
        )
    }

    fn join(&mut self, children: [u32; 2]) -> u32 {
        self.add(self.combined(children), children)
    }

    fn combined(&self, [left, right]: [u32; 2]) -> T {
        self.action.combine(
            self.nodes[left as usize].fold,
            self.nodes[right as usize].fold,
        )
    }

    /// Overwrites the node at `index` unless it is shared, and says where the new one is.
    #[inline]
    fn store(&mut self, index: u32, node: Node<T, A::Pending>) -> u32 {
        if (index as usize) < self.shared {
            self.nodes.push(node);
            return self.nodes.len() as u32 - 1;
        }
        self.nodes[index as usize] = node;
        index
    }

    #[inline]
    fn updated(&mut self, index: u32, update: A::Pending, size: usize) -> u32 {
        if self.action.is_idle(update) {
            return index;
        }
        let mut node = self.nodes[index as usize];
        node.fold = self.action.apply(node.fold, update, size);
        if size > 1 {
            node.pending = self.action.compose(node.pending, update);
        }
        self.store(index, node)
    }

    #[track_caller]
    fn change(&mut self, range: impl RangeBounds<usize>, change: Change<T, A::Pending>) {
        let range = within(range, self.len);
        if !range.is_empty() {
            self.root = self.changed(self.root, self.size(), self.action.idle(), range, change);
        }
    }

    /// The node after `above`, and then `change` in a range that counts from the node's start.
    fn changed(
        &mut self,
        index: u32,
        size: usize,
        above: A::Pending,
        range: Range<usize>,
        change: Change<T, A::Pending>,
    ) -> u32 {
        let mut node = self.nodes[index as usize];
        if range.len() == size {
            return match change {
                Change::Set(fold) => self.store(index, Node { fold, ..node }),
                Change::Apply(update) => {
                    self.updated(index, self.action.compose(above, update), size)
                }
                Change::Copy(source, lacking) => self.updated(source, lacking, size),
            };
        }
        let (above, half) = (self.action.compose(node.pending, above), size / 2);
        for (side, part) in halves(range, half).into_iter().enumerate() {
            let child = node.children[side];
            node.children[side] = match change {
                _ if part.is_empty() => self.updated(child, above, half),
                Change::Copy(source, lacking) => {
                    let source = self.nodes[source as usize];
                    let lacking = self.action.compose(source.pending, lacking);
                    self.changed(
                        child,
                        half,
                        above,
                        part,
                        Change::Copy(source.children[side], lacking),
                    )
                }
                _ => self.changed(child, half, above, part, change),
            };
        }
        (node.fold, node.pending) = (self.combined(node.children), self.action.idle());
        self.store(index, node)
    }

    fn fold_in(&self, index: u32, size: usize, range: Range<usize>) -> T {
        let (node, len, half) = (&self.nodes[index as usize], range.len(), size / 2);
        if len == size {
            return node.fold;
        }
        let part = |side: usize, range| self.fold_in(node.children[side], half, range);
        let fold = match halves(range, half) {
            [left, right] if right.is_empty() => part(0, left),
            [left, right] if left.is_empty() => part(1, right),
            [left, right] => self.action.combine(part(0, left), part(1, right)),
        };
        self.action.apply(fold, node.pending, len)
    }
}

/// The parts of a range in each child, counted from that child's start.
#[inline]
fn halves(Range { start, end }: Range<usize>, half: usize) -> [Range<usize>; 2] {
    [
        start.min(half)..end.min(half),
        start.saturating_sub(half)..end.saturating_sub(half),
    ]
}

impl<T: Copy, A: Action<T>> LazyNodes<T, A> for SparseSegmentTree<T, A> {
    fn top(&self) -> (&A, usize, usize) {
        (&self.action, self.root as usize, self.size())
    }

    fn open(&self, node: usize) -> (T, A::Pending, [usize; 2]) {
        let node = &self.nodes[node];
        (
            node.fold,
            node.pending,
            node.children.map(|child| child as usize),
        )
    }
}
