//! The tree of a list's minima.

use std::ops::Range;

/// A binary tree on a list's indexes. Its root is the first least value, and its subtrees are those
/// of the parts on either side. Wrap the values in `Reverse` for the greatest.
///
/// It is made in O(n), for under 2^32 - 1 values. Each method costs O(1), and panics on an index
/// past the last.
///
/// ```
/// let heights = [2, 4, 5, 1, 3];
/// let tree = cplib::tree::CartesianTree::new(&heights);
/// assert_eq!((tree.root(), tree.children(3), tree.parent(2)), (Some(3), [Some(0), Some(4)], Some(1)));
/// // The largest rectangle under the histogram.
/// assert_eq!((0..5).map(|i| heights[i] * tree.span(i).len()).max(), Some(8));
/// ```
#[derive(Clone, Debug)]
pub struct CartesianTree {
    nodes: Vec<Node>,
    root: u32,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    children: [u32; 2],
    span: [u32; 2],
}

const NONE: u32 = u32::MAX;

fn present(index: u32) -> Option<usize> {
    (index != NONE).then_some(index as usize)
}

impl CartesianTree {
    /// For any values that can be compared.
    pub fn new<T: PartialOrd>(values: &[T]) -> Self {
        let mut nodes: Vec<Node> = crate::pages::large(values.len(), Vec::with_capacity);
        let mut root = NONE;
        for (value, index) in values.iter().zip(0_u32..) {
            // The new node climbs the right edge of the tree, and takes what it passes as its left.
            let (mut parent, mut left) = (index.wrapping_sub(1), NONE);
            while parent != NONE && *value < values[parent as usize] {
                nodes[parent as usize].span[1] = index;
                (left, parent) = (parent, nodes[parent as usize].parent);
            }
            if let Some(left) = present(left) {
                nodes[left].parent = index;
            }
            *present(parent).map_or(&mut root, |parent| &mut nodes[parent].children[1]) = index;
            nodes.push(Node {
                parent,
                children: [left, NONE],
                span: [parent.wrapping_add(1), values.len() as u32],
            });
        }
        Self { nodes, root }
    }

    /// `None` for an empty list.
    pub fn root(&self) -> Option<usize> {
        present(self.root)
    }

    /// `None` for the root.
    pub fn parent(&self, index: usize) -> Option<usize> {
        present(self.nodes[index].parent)
    }

    /// The left child and the right.
    pub fn children(&self, index: usize) -> [Option<usize>; 2] {
        self.nodes[index].children.map(present)
    }

    /// The indexes of the subtree: the longest range whose first least value is at `index`.
    pub fn span(&self, index: usize) -> Range<usize> {
        self.nodes[index].span[0] as usize..self.nodes[index].span[1] as usize
    }
}
