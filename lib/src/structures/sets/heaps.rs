//! Heaps that do more than std's. Like it, they give the greatest value first.

use std::collections::BinaryHeap;

/// A heap from which any value can be removed, in an amortised O(log n) for each change.
///
/// ```
/// use std::cmp::Reverse;
/// let mut offers = cplib::structures::RemovableHeap::from_iter([30, 10, 20].map(Reverse));
/// offers.remove(Reverse(10));
/// assert_eq!((offers.pop(), offers.len()), (Some(Reverse(20)), 1));
/// ```
#[derive(Clone, Debug)]
pub struct RemovableHeap<T> {
    values: BinaryHeap<T>,
    /// Those of `values` that count as gone. All are less than its greatest.
    removed: BinaryHeap<T>,
}

impl<T: Ord> RemovableHeap<T> {
    /// An empty one.
    pub fn new() -> Self {
        Self::from_iter([])
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.values.len() - self.removed.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The greatest value, in O(1).
    pub fn peek(&self) -> Option<&T> {
        self.values.peek()
    }

    /// Adds one copy.
    pub fn push(&mut self, value: T) {
        self.values.push(value);
    }

    /// Takes out the greatest value.
    #[track_caller]
    pub fn pop(&mut self) -> Option<T> {
        let greatest = self.values.pop();
        self.settle();
        greatest
    }

    /// Takes out one copy, which must be there. If it is not, a panic follows once all greater
    /// values are gone. [`Multiset`](super::Multiset) can tell at once.
    #[track_caller]
    pub fn remove(&mut self, value: T) {
        self.removed.push(value);
        self.settle();
    }

    #[track_caller]
    fn settle(&mut self) {
        while self
            .removed
            .peek()
            .is_some_and(|gone| Some(gone) >= self.values.peek())
        {
            assert!(
                self.removed.pop() == self.values.pop(),
                "a removed value was not in the heap"
            );
        }
    }
}

impl<T: Ord> Default for RemovableHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for RemovableHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self {
            values: BinaryHeap::from_iter(values),
            removed: BinaryHeap::new(),
        }
    }
}

/// A heap that takes in another in O(1), as a tree DP needs. A pop costs an amortised O(log n).
///
/// ```
/// let [mut mine, mut theirs] = [[3, 9], [7, 1]].map(cplib::structures::MergeableHeap::from_iter);
/// mine.append(&mut theirs);
/// assert_eq!((mine.pop(), mine.peek(), mine.len(), theirs.len()), (Some(9), Some(&7), 3, 0));
/// ```
pub struct MergeableHeap<T> {
    /// A pairing heap.
    root: Link<T>,
    len: usize,
}

type Link<T> = Option<Box<Node<T>>>;

struct Node<T> {
    value: T,
    first_child: Link<T>,
    next_sibling: Link<T>,
}

fn meld<T: Ord>(a: Link<T>, b: Link<T>) -> Link<T> {
    let (mut upper, mut lower) = match (a, b) {
        (Some(a), Some(b)) if a.value < b.value => (b, a),
        (Some(a), Some(b)) => (a, b),
        (None, only) | (only, None) => return only,
    };
    lower.next_sibling = upper.first_child.take();
    upper.first_child = Some(lower);
    Some(upper)
}

/// Takes the first node off a list of siblings.
fn detach<T>(list: &mut Link<T>) -> Link<T> {
    let mut first = list.take()?;
    *list = first.next_sibling.take();
    Some(first)
}

impl<T: Ord> MergeableHeap<T> {
    /// An empty one.
    pub fn new() -> Self {
        Self { root: None, len: 0 }
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The greatest value, in O(1).
    pub fn peek(&self) -> Option<&T> {
        Some(&self.root.as_ref()?.value)
    }

    /// Adds one copy, in O(1).
    pub fn push(&mut self, value: T) {
        let node = Box::new(Node {
            value,
            first_child: None,
            next_sibling: None,
        });
        (self.root, self.len) = (meld(self.root.take(), Some(node)), self.len + 1);
    }

    /// Moves all values of `other` here.
    pub fn append(&mut self, other: &mut Self) {
        self.root = meld(self.root.take(), other.root.take());
        self.len += std::mem::take(&mut other.len);
    }

    /// Takes out the greatest value.
    pub fn pop(&mut self) -> Option<T> {
        let (mut top, mut pairs) = (self.root.take()?, None);
        while let Some(mut pair) = meld(detach(&mut top.first_child), detach(&mut top.first_child))
        {
            pair.next_sibling = pairs;
            pairs = Some(pair);
        }
        while let Some(pair) = detach(&mut pairs) {
            self.root = meld(self.root.take(), Some(pair));
        }
        self.len -= 1;
        Some(top.value)
    }
}

impl<T: Ord> Default for MergeableHeap<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord> FromIterator<T> for MergeableHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut heap = Self::new();
        values.into_iter().for_each(|value| heap.push(value));
        heap
    }
}

/// The derived drop would recurse once for each value.
impl<T> Drop for MergeableHeap<T> {
    fn drop(&mut self) {
        let mut nodes = Vec::from_iter(self.root.take());
        while let Some(node) = nodes.pop() {
            nodes.extend([node.first_child, node.next_sibling].into_iter().flatten());
        }
    }
}
