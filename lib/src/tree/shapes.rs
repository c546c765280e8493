//! Tree isomorphism.

use std::collections::HashMap;

use super::Tree;
use crate::hashing::Folding;

/// Numbers the shapes of rooted trees from 0, so that two subtrees get one number just if they are
/// isomorphic, even in different trees. It compares exactly, so no collision can mislead it.
///
/// ```
/// use cplib::tree::{Shapes, Tree};
/// let (mut shapes, tree) = (Shapes::new(), Tree::from_parents(&[0, 0, 1, 2]));
/// let ids = shapes.of_subtrees(&tree);
/// assert!(ids[1] == ids[2] && shapes.count() == 3);
/// assert_eq!(shapes.unrooted(&tree), shapes.unrooted(&Tree::from_parents(&[0, 1, 2, 3])));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    /// A trie of the sorted lists of children's shapes: from a list and one more shape to a list.
    /// List 0 is empty.
    longer: HashMap<(u32, u32), u32, Folding>,
    /// The shape of each list that a vertex has had.
    ids: Vec<Option<u32>>,
    count: u32,
}

impl Shapes {
    /// With none seen.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many shapes have been seen.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The shape of each vertex's subtree, in O(n log n).
    pub fn of_subtrees(&mut self, tree: &Tree) -> Vec<usize> {
        let n = tree.vertex_count();
        let (mut shapes, mut children) = (vec![0; n], Vec::new());
        for position in (0..n).rev() {
            children.extend(tree.below(position).map(|child| shapes[child]));
            children.sort_unstable();
            let list = children.drain(..).fold(0, |list, child| {
                let fresh = self.longer.len() as u32 + 1;
                *self.longer.entry((list, child)).or_insert(fresh)
            });
            self.ids.resize(self.longer.len() + 1, None);
            shapes[position] = *self.ids[list as usize].get_or_insert(self.count);
            self.count = self.count.max(shapes[position] + 1);
        }
        (0..n).map(|v| shapes[tree.position(v)] as usize).collect()
    }

    /// A number that two trees share just if they are isomorphic without their roots. O(n log n).
    pub fn unrooted(&mut self, tree: &Tree) -> usize {
        let shape = |root| self.of_subtrees(&tree.with_root(root))[root];
        tree.centroids()
            .into_iter()
            .map(shape)
            .fold(usize::MAX, usize::min)
    }
}
